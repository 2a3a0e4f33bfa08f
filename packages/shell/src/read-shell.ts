import { type AndOr, forEachChild, type Pipeline, parse, type Command as ShellCommand, type SyntaxNode } from 'unbash';
import type { Command, Invocation } from './parse-command.js';
import { parseCommand } from './parse-command.js';
import type { Dialect } from './shell-tools.js';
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
const MAX_CHAIN = 64;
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

/** Where a node stands. */
interface Setting extends Pick<Invocation, 'pipeline' | 'after'> {
  readonly source: string;
  readonly depth: number;
}

function pipelineText(node: Pipeline | ShellCommand, source: string): string {
  const documents = (node.type === 'Pipeline' ? node.commands : [node]).flatMap((one) =>
    one.type === 'Command'
      ? one.redirects.flatMap((to) => (to.type === 'HereDoc' && to.body.pos >= node.end ? to.body.text : []))
      : [],
  );
  return [source.slice(node.pos, node.end), ...documents].join('\n');
}

/** Finds every command in a script: in lists, pipes, subshells, substitutions, wrappers and `sh -c`. It runs nothing. */
export function readShell(script: string, _dialect: Dialect = 'bash'): Effects {
  const effects: Effects = { commands: [], reads: [], writes: [], deletes: [] };
  let folder = '.';
  const located = (path: string): string =>
    /^(?:[/~]|[A-Za-z]:[\\/]|\$\{?HOME\b|\$env:USERPROFILE\b)/.test(path) ? path : `${folder}/${path}`;

  function use(way: 'reads' | 'writes' | 'deletes', path: string, by: Invocation | undefined): void {
    effects[way].push(path);
    by?.files?.[way].push(path);
  }

  function run(words: readonly string[], setting: Setting, input?: string, wrapper?: Invocation): void {
    const { depth, pipeline, after } = setting;
    if (words.length === 0 || depth > MAX_DEPTH) return;
    const files = { reads: [], writes: [], deletes: [] };
    const command = { ...parseCommand(words), words, wrapper, pipeline, after, files };
    const used = filesOf(command);
    effects.commands.push(command);
    for (const way of ['reads', 'writes', 'deletes'] as const)
      for (const path of used[way] ?? []) use(way, located(path), command);
    if (['cd', 'pushd'].includes(command.program)) folder = located(command.operands[0] ?? '~');
    const inner = unwrap(words) ?? (isShell(command.program) && command.operands.length === 0 ? input : undefined);
    if (typeof inner === 'string') visit(parse(inner), { source: inner, depth: depth + 1, after });
    else if (inner) run(inner, { ...setting, depth: depth + 1 }, input, command);
  }

  function visitChain({ commands, operators }: AndOr, setting: Setting): void {
    let after = setting.after ?? [];
    for (const [index, link] of commands.entries()) {
      const from = effects.commands.length;
      const isFallback = operators[index - 1] === '||';
      if (isFallback) after = setting.after ?? [];
      visit(link, { ...setting, after });
      if (!isFallback) after = [...after, ...effects.commands.slice(from)].slice(-MAX_CHAIN);
    }
  }

  function visit(node: SyntaxNode, given: Setting): void {
    const outer = folder;
    let setting = given;
    if (node.type === 'Script') setting = { ...given, source: node.source ?? given.source, pipeline: undefined };
    else if (node.type === 'Pipeline' || node.type === 'Command')
      setting = { ...given, pipeline: given.pipeline ?? pipelineText(node, given.source) };
    const redirected = ('redirects' in node ? node.redirects : []).flatMap((to) =>
      to.type === 'Redirect' && to.target && !to.operator.endsWith('&')
        ? { way: to.operator === '<' ? ('reads' as const) : ('writes' as const), path: located(to.target.value) }
        : [],
    );
    if (node.type === 'AndOr') visitChain(node, setting);
    else forEachChild(node, (child) => visit(child, setting));
    if (node.type === 'Command' && (node.name || redirected.length > 0)) {
      const words = [node.name ?? [], node.args].flat().map((word) => (word.type === 'Word' ? word.value : word.text));
      run(node.name ? words : [':'], setting, scriptOnInput(node));
    }
    for (const { way, path } of redirected) use(way, path, effects.commands.at(-1));
    if (node.type === 'Subshell' || node.type === 'Script') folder = outer;
  }

  visit(parse(script), { source: script, depth: 0 });
  return effects;
}
