import { type AndOr, forEachChild, type Pipeline, parse, type Command as ShellCommand, type SyntaxNode } from 'unbash';
import type { Command, Invocation } from './parse-command.js';
import { hasSubcommands, parseCommand } from './parse-command.js';
import { translate } from './powershell/cmdlets.js';
import { type Pipeline as PowerShellPipeline, pipelinesOf } from './powershell/pipelines.js';
import type { Dialect } from './shell-tools.js';
import { dialectOf, isWrapper, unwrap } from './unwrap.js';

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
const READERS = 'cat head tail less more bat source . base64 strings xxd od hexdump cut sort nl tac diff'.split(' ');
/** Their first operand is a pattern or a program. */
const FILTERS = ['grep', 'egrep', 'rg', 'ag', 'sed', 'awk', 'jq', 'yq'];

/** Whether a word is known here as the name of a program. */
export function isKnownProgram(program: string): boolean {
  const lists = [DELETERS, WRITERS, COPIERS, READERS, FILTERS];
  return hasSubcommands(program) || isWrapper(program) || lists.some((list) => list.includes(program));
}

function filesOf({ program, subcommand, flags, operands }: Command): Partial<Omit<Effects, 'commands'>> {
  if (flags.includes('--dry-run')) return {};
  const inPlace = flags.includes('--in-place') || (program === 'perl' && flags.includes('-i'));
  if (inPlace) return { writes: operands.slice(1) };
  if (program === 'find' && flags.includes('-delete'))
    return { writes: operands.slice(0, 1), deletes: operands.slice(0, 1) };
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
  readonly dialect: Dialect;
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
export function readShell(script: string, dialect: Dialect = 'bash'): Effects {
  const effects: Effects = { commands: [], reads: [], writes: [], deletes: [] };
  let folder = '.';
  const located = (path: string): string =>
    /^(?:[/~]|[A-Za-z]:[\\/]|\$\{?HOME\b|\$env:USERPROFILE\b)/.test(path) ? path : `${folder}/${path}`;

  function use(way: 'reads' | 'writes' | 'deletes', path: string, by: Invocation | undefined): void {
    effects[way].push(path);
    by?.files?.[way].push(path);
  }

  function run(
    words: readonly string[],
    setting: Setting,
    input?: string,
    wrapper?: Invocation,
  ): Invocation | undefined {
    const { depth, pipeline, after } = setting;
    if (words.length === 0 || depth > MAX_DEPTH) return undefined;
    const files = { reads: [], writes: [], deletes: [] };
    const parsed = parseCommand(words);
    const options = parsed.program === 'git' ? words.slice(0, words.indexOf(parsed.subcommand ?? '')) : [];
    const where = options.includes('-C') ? located(options[options.indexOf('-C') + 1] ?? '') : folder;
    const command = { ...parsed, words, wrapper, pipeline, after, files, folder: where === '.' ? undefined : where };
    const used = filesOf(command);
    effects.commands.push(command);
    for (const way of ['reads', 'writes', 'deletes'] as const)
      for (const path of used[way] ?? []) use(way, located(path), command);
    if (['cd', 'pushd'].includes(command.program)) folder = located(command.operands[0] ?? '~');
    const shell = dialectOf(command.program);
    const inner = unwrap(words) ?? (shell && command.operands.length === 0 ? input : undefined);
    if (typeof inner === 'string') read({ source: inner, depth: depth + 1, after, dialect: shell ?? setting.dialect });
    else if (inner) run(inner, { ...setting, depth: depth + 1 }, input, command);
    return command;
  }

  function read(setting: Setting): void {
    const outer = folder;
    if (setting.dialect === 'bash') visit(parse(setting.source), setting);
    else visitPowerShell(pipelinesOf(setting.source), setting);
    folder = outer;
  }

  /** A cmdlet counts as a wrapper of the Unix command that does its work, so that a rule on either holds. */
  function visitPowerShell(pipelines: readonly PowerShellPipeline[], given: Setting): void {
    let [after, isFallback] = [given.after ?? [], false];
    for (const { stages, text, joint } of pipelines) {
      const [from, setting] = [effects.commands.length, { ...given, pipeline: text, after }];
      let listed: readonly string[] | undefined;
      for (const stage of stages) {
        for (const block of stage.inner) visitPowerShell(block, setting);
        const writes = stage.writes.filter((path) => !/^(?:\$null|nul)$/i.test(path));
        if (stage.isValue && writes.length === 0) continue;
        let command: Invocation | undefined;
        const forms = translate(stage.isValue ? [':'] : stage.words, listed);
        for (const words of forms) command = run(words, setting, undefined, command);
        if (forms.length > 1) listed = command?.program === 'ls' ? command.operands : undefined;
        for (const path of writes) use('writes', located(path), command);
      }
      const sure = isFallback ? after : [...after, ...effects.commands.slice(from)].slice(-MAX_CHAIN);
      [after, isFallback] = [joint === '&&' ? sure : (given.after ?? []), joint === '||'];
    }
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

  read({ source: script, depth: 0, dialect });
  return effects;
}
