import { forEachChild, parse, type Command as ShellCommand, type SyntaxNode } from 'unbash';
import type { Command, Invocation } from './parse-command.js';
import { parseCommand } from './parse-command.js';
import { isShell, unwrap } from './unwrap.js';

/** What a script would do, as far as its text shows. Paths are from the folder in which it starts. */
export interface Effects {
  readonly commands: Invocation[];
  readonly reads: string[];
  readonly writes: string[];
  /** Those of the writes that take a file away. */
  readonly deletes: string[];
}

const MAX_DEPTH = 16;
const DELETERS = ['rm', 'rmdir', 'unlink', 'shred'];
const WRITERS = ['mv', 'tee', 'touch', 'truncate'];
const COPIERS = ['cp', 'ln', 'install', 'rsync'];
const READERS = [
  'cat',
  'head',
  'tail',
  'less',
  'more',
  'bat',
  'source',
  '.',
  'base64',
  'strings',
  'xxd',
  'cut',
  'sort',
];
/** Their first operand is a pattern or a program. */
const FILTERS = ['grep', 'rg', 'sed', 'awk', 'jq'];

function filesOf({ program, subcommand, flags, operands }: Command): Partial<Omit<Effects, 'commands'>> {
  const inPlace = flags.includes('--in-place') || (program === 'perl' && flags.includes('-i'));
  if (inPlace) return { writes: operands.slice(1) };
  const action = program === 'git' ? (subcommand ?? '') : program;
  if (DELETERS.includes(action)) return { writes: [...operands], deletes: [...operands] };
  if (WRITERS.includes(action)) return { writes: [...operands] };
  if (COPIERS.includes(program)) return { reads: operands.slice(0, -1), writes: operands.slice(-1) };
  if (FILTERS.includes(program)) return { reads: operands.slice(1) };
  return READERS.includes(program) ? { reads: [...operands] } : {};
}

function scriptOnInput({ redirects }: ShellCommand): string | undefined {
  const input = redirects.findLast(({ type }) => type !== 'Redirect');
  return input?.type === 'HereDoc' ? input.body.text : input?.target?.value;
}

/** Finds every command in a script: in lists, pipes, subshells, substitutions, wrappers and `sh -c`. It runs nothing. */
export function readShell(script: string): Effects {
  const effects: Effects = { commands: [], reads: [], writes: [], deletes: [] };
  let folder = '.';
  const located = (path: string): string =>
    /^(?:[/~]|[A-Za-z]:[\\/]|\$\{?HOME\b|\$env:USERPROFILE\b)/.test(path) ? path : `${folder}/${path}`;

  function run(words: readonly string[], depth: number, input?: string, wrapper?: Invocation): void {
    if (words.length === 0 || depth > MAX_DEPTH) return;
    const command = { ...parseCommand(words), words, wrapper };
    const { reads = [], writes = [], deletes = [] } = filesOf(command);
    effects.commands.push(command);
    for (const path of reads) effects.reads.push(located(path));
    for (const path of writes) effects.writes.push(located(path));
    for (const path of deletes) effects.deletes.push(located(path));
    if (['cd', 'pushd'].includes(command.program)) folder = located(command.operands[0] ?? '~');
    const inner = unwrap(words) ?? (isShell(command.program) && command.operands.length === 0 ? input : undefined);
    if (typeof inner === 'string') visit(parse(inner), depth + 1);
    else if (inner) run(inner, depth + 1, input, command);
  }

  function visit(node: SyntaxNode, depth: number): void {
    const outer = folder;
    if (node.type === 'Redirect' && node.target && !node.operator.endsWith('&'))
      effects[node.operator === '<' ? 'reads' : 'writes'].push(located(node.target.value));
    forEachChild(node, (child) => visit(child, depth));
    if (node.type === 'Command' && node.name) {
      const words = [node.name, ...node.args].map((word) => (word.type === 'Word' ? word.value : word.text));
      run(words, depth, scriptOnInput(node));
    }
    if (node.type === 'Subshell' || node.type === 'Script') folder = outer;
  }

  visit(parse(script), 0);
  return effects;
}
