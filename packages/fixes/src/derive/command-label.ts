import type { Command, Invocation } from '@touchstone/shell';
import { hasSubcommands, ON_FILES, programOf, spellOut } from '@touchstone/shell';

const quoted = (words: readonly string[]): string => words.map((word) => `\`${word}\``).join(' and ');

/** Names a pattern in the words and order of the command that it came from. What is not next in line is set apart. */
export function commandLabel(pattern: Command, command: Invocation, mentions: readonly string[] = []): string {
  const [name = '', ...rest] = command.words;
  if (hasSubcommands(pattern.program) && !pattern.subcommand && pattern.flags.length > 0)
    return `\`${pattern.program}\` with ${quoted([...pattern.flags, ...pattern.operands, ...mentions])}`;
  const head = [pattern.spelling?.split(' ')[0] ?? programOf(name)];
  const [flags, operands] = [new Set(pattern.flags), new Set(pattern.operands)];
  const onFiles = flags.delete(ON_FILES);
  let inLine = true;
  for (const [index, word] of rest.entries()) {
    const spelt = spellOut(word, command);
    if (word === '--') {
      if (operands.has(rest[index + 1] ?? '')) head.push(word);
    } else if (word.startsWith('-')) {
      const named = spelt.filter((flag) => flags.delete(flag));
      head.push(...(named.length === spelt.length && /^[a-z-]+$/i.test(word) ? [word] : named));
    } else if (command.operands.includes(word) || (word.includes(':') && word !== command.subcommand)) {
      if (inLine && operands.delete(word)) head.push(word);
      else inLine = false;
    } else if (pattern.subcommand && (word === 'run' || spelt[0] === pattern.subcommand)) head.push(word);
  }
  const apart = [...operands, ...mentions];
  const joint = command.program === 'git' && command.subcommand === 'push' ? 'to' : 'with';
  const tail = apart.length > 0 ? ` ${joint} ${quoted(apart)}` : '';
  return `\`${[...head, ...flags].join(' ')}\`${onFiles ? ' on files' : ''}${tail}`;
}
