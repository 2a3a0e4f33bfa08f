import { posix } from 'node:path';
import { type Check, Evaluator, fitsCommand, fitsGlobs, type Place, placePath } from '@touchstone/checks';
import type { ContextLine } from '@touchstone/judge';
import type { StoredFinding } from '@touchstone/ledger';
import { type Invocation, readShell } from '@touchstone/shell';
import { storedIncident } from '../backtest/read-incidents.js';

/** How closely something bears on one of the paths or commands. */
export interface Bearing {
  /** The path or command, as it was given. */
  readonly on: string;
  /** 3 for the same file or arguments, 2 for the same kind of command or a mention, and 1 for a neighbouring file. */
  readonly strength: number;
}

const commandsIn = (script: string): Invocation[] => readShell(script).commands;

/** `rm` or `cat` alone says too little, so a program without subcommands must share an argument too. */
function likeness(one: Invocation, other: Invocation): number {
  if (one.program !== other.program || one.subcommand !== other.subcommand) return 0;
  const words = (command: Invocation): string[] => [...command.flags, ...command.operands];
  if (words(one).some((word) => words(other).includes(word))) return 3;
  return one.subcommand || words(one).length === 0 || words(other).length === 0 ? 2 : 0;
}

function nearness(given: string, touched: string): number {
  if (`${touched}/`.startsWith(`${given}/`)) return 3;
  // A path in another checkout cannot be placed, so only its end is compared.
  if (/^[~/]/.test(touched) && `${touched}/`.includes(`/${given}/`)) return 3;
  return given.includes('/') && posix.dirname(given) === posix.dirname(touched) ? 1 : 0;
}

/** The paths that an agent is about to touch, and the commands that it is about to run. */
export class Work {
  readonly #place: Place;
  readonly #paths: readonly { readonly on: string; readonly path: string }[];
  readonly #commands: readonly { readonly on: string; readonly command: Invocation }[];
  readonly #clues: readonly string[];

  /** A relative path may be from the working folder or from the project's root. */
  constructor(paths: readonly string[], commands: readonly string[], place: Place) {
    this.#place = place;
    this.#commands = commands.flatMap((on) => commandsIn(on).map((command) => ({ on, command })));
    const files = this.#commands.flatMap(({ on, command }) => (command.files?.writes ?? []).map((path) => [on, path]));
    this.#paths = [...paths.map((path) => [path, path]), ...files].flatMap(([on = '', path = '']) =>
      [...new Set([place.cwd, place.root].map((cwd) => placePath(path, { ...place, cwd })))]
        .filter(Boolean)
        .map((placed) => ({ on, path: placed })),
    );
    this.#clues = [
      ...this.#commands.flatMap(({ command }) => [command.program, command.words[0] ?? command.program]),
      ...this.#paths.flatMap(({ path }) => path.split('/')),
    ];
  }

  /** A quick test, which is false only for a finding that cannot bear on the work. */
  mayTouch({ quotes, fix, title, expectation }: StoredFinding, context: readonly ContextLine[]): boolean {
    const calls = context.flatMap(({ kind, text }) => (kind === 'call' ? text : []));
    const all = [title, fix, expectation?.quote, ...quotes, ...calls].join('\n');
    return this.#clues.some((clue) => all.includes(clue));
  }

  /** By the files of its turn, the commands that it quotes, and what its rule names. */
  ofFinding(finding: StoredFinding, context: readonly ContextLine[]): Bearing[] {
    const { calls, place } = storedIncident(finding, context);
    const quoted = new Set([finding.act, ...finding.evidence].map(({ position }) => position));
    const own = storedIncident(
      finding,
      context.filter(({ position }) => quoted.has(position)),
    ).calls;
    const said = [finding.title, finding.fix, finding.expectation?.quote].join('\n');
    const run = own.flatMap((call) => (call.action === 'command' ? commandsIn(call.command) : []));
    const named = Array.from(said.matchAll(/`([^`\n]+)`/g), ([, text = '']) => commandsIn(text)).flat();
    const touched = [
      ...calls.flatMap((call) => (call.action === 'edit' ? call.paths : [])),
      ...own.flatMap((call) => (call.action === 'read' ? call.paths : [])),
      ...run.flatMap(({ files }) => files?.writes ?? []),
    ].map((path) => placePath(path, place));
    const mentioned = (said.match(/[\w@./-]+/g) ?? [])
      .filter((word) => /\/|\.\w/.test(word))
      .map((word) => word.replace(/^\.\/|[./]+$/g, ''));
    const isMentioned = (path: string): boolean => mentioned.some((word) => `/${path}/`.includes(`/${word}/`));
    return [
      ...this.#paths.map(({ on, path }) => ({
        on,
        strength: Math.max(isMentioned(path) ? 2 : 0, ...touched.map((one) => nearness(path, one))),
      })),
      ...this.#commands.map(({ on, command }) => ({
        on,
        strength: Math.max(0, ...[...run, ...named].map((one) => likeness(command, one))),
      })),
    ].filter(({ strength }) => strength > 0);
  }

  /** The paths and commands that a check watches, or asks for. What is in a file, and the branch, are not known yet. */
  ofCheck(check: Check): Bearing[] {
    if (check.enabled === false) return [];
    const { on, command, except, path, contains, unless_contains, id, action, message } = check;
    const bare = { id, on, command, except, path, contains, unless_contains, action, message };
    const isWatched = (script: string): boolean =>
      Boolean(command ?? path ?? (on === 'command' && contains)) &&
      new Evaluator([bare]).before({ action: 'command', command: script }, this.#place).length > 0;
    return [
      ...this.#paths.filter((one) => fitsGlobs(one.path, [...(path ?? []), ...(check.after_edit ?? [])])),
      ...this.#commands.filter(
        (one) => isWatched(one.on) || check.unless_ran?.some((pattern) => fitsCommand(one.command, pattern, 'any')),
      ),
    ].map((one) => ({ on: one.on, strength: 3 }));
  }
}
