import { type Command, ON_FILES } from './parse-command.js';

/** The branch that is checked out after a command. */
export function branchAfter(
  { program, subcommand, flags, operands }: Command,
  branch: string | undefined,
): string | undefined {
  const switches =
    program === 'git' && (subcommand === 'switch' || (subcommand === 'checkout' && !flags.includes(ON_FILES)));
  return switches ? operands[0] : branch;
}

const CURRENT = /^(?:HEAD|@|(?:\$?\(|`)git (?:branch --show-current|rev-parse --abbrev-ref HEAD)[)`])$/;

/** A `git push` with the remote and the branch that it leaves unsaid. Any other command is as it was. */
export function onBranch<One extends Command>(command: One, branch: () => string | undefined): One {
  if (command.program !== 'git' || command.subcommand !== 'push') return command;
  const [remote = 'origin', ...named] = command.operands;
  const refs = named.length > 0 || command.flags.includes('--tags') ? named : ['HEAD'];
  const current = refs.some((ref) => CURRENT.test(ref)) ? branch() : undefined;
  return current ? { ...command, operands: [remote, ...named, current] } : command;
}
