import { branchAfter, type Invocation, onBranch, readShell } from '@touchstone/shell';
import { type Check, needsState, type Pattern } from '../language/check.js';
import { type Place, placePath, type ToolCall } from './call.js';
import { fitsCommand, fitsGlobs, holds, holdsGlobs, type Spelling } from './match.js';

/** What one check remembers of a session. */
export interface Memory {
  /** The last file that was edited, of those that `after_edit` names. */
  readonly edited?: string;
  /** The places in `unless_ran` of the patterns that have succeeded since. */
  readonly ran: readonly number[];
  /** Those that have been run since, in a log that does not say how they ended. */
  readonly tried?: readonly number[];
}

/** What a session's checks remember, as JSON. It stays small however long the session is. */
export interface SessionState {
  /** By `memoryKey`. A check that needs a memory and has none stays silent. */
  memories: Record<string, Memory>;
  /** The ids of the `stop` checks that have acted in this turn. */
  stopped: string[];
}

/** A check that has applied. It has fired too, unless all that it wants had been run. */
export interface Verdict {
  readonly check: Check;
  readonly fired: boolean;
  /** The pipeline, the path or the message that it matched. */
  readonly subject: string;
  readonly edited?: string;
  /** What has not been run. */
  readonly missing: readonly Pattern[];
}

export interface Outcome {
  readonly failed: boolean;
  readonly output: string;
  /** Nothing says how the call ended. A check that turns on that is neither kept nor broken. */
  readonly unknown?: boolean;
}

/** One thing that a call does: a command of a script, or the whole work of a file tool. */
interface Act extends Record<'reads' | 'writes' | 'deletes', readonly string[]> {
  readonly command?: Invocation;
  readonly added: string;
  readonly removed: string;
}

const WAYS = { edit: 'writes', read: 'reads', delete: 'deletes' } as const;

/** A memory holds for as long as the conditions that it was kept for. */
const memoryKey = ({ after_edit, unless_ran, failed_if }: Check): string =>
  JSON.stringify([after_edit, unless_ran, failed_if]);

/** A tool is given unchanged lines around its edit, which a log leaves out. */
function linesOnlyIn(text: string, other: string): string {
  const known = new Set(other.split('\n'));
  return text
    .split('\n')
    .filter((line) => !known.has(line))
    .join('\n');
}

function actsOf(call: ToolCall, place: Place): Act[] {
  const placed = (paths: readonly string[] = []): string[] => paths.map((path) => placePath(path, place));
  const blank = { reads: [], writes: [], deletes: [], added: '', removed: '' };
  if (call.action === 'read') return [{ ...blank, reads: placed(call.paths) }];
  if (call.action === 'edit') {
    const [added, removed] = [linesOnlyIn(call.added, call.removed), linesOnlyIn(call.removed, call.added)];
    return [{ reads: [], writes: placed(call.paths), deletes: placed(call.deleted), added, removed }];
  }
  return readShell(call.command, call.shell).commands.map((command) => {
    const { reads, writes, deletes } = command.files ?? {};
    return {
      command,
      reads: placed(reads),
      writes: placed(writes),
      deletes: placed(deletes),
      added: command.pipeline ?? '',
      removed: '',
    };
  });
}

export { branchAfter };

const fitsAny = (command: Invocation | undefined, patterns: readonly Pattern[], names?: Spelling): boolean =>
  command !== undefined && patterns.some((pattern) => fitsCommand(command, pattern, names));
const wraps = (outer: Invocation, inner: Invocation | undefined): boolean =>
  inner !== undefined && (inner === outer || wraps(outer, inner.wrapper));

/** An exception that is itself a form or a wrapper of the command excuses only that one. Any other excuses the call. */
function isExcused(
  { command: patterns = [], except = [] }: Check,
  own: Invocation | undefined,
  acts: readonly Act[],
): boolean {
  const commands = acts.flatMap(({ command }) => command ?? []);
  const isKin = (one: Invocation, other: Invocation | undefined): boolean =>
    other !== undefined && (wraps(one, other) || wraps(other, one));
  return commands.some(
    (one) =>
      fitsAny(one, except, 'exact') &&
      (isKin(one, own) ||
        (patterns.length > 0 && !commands.some((other) => isKin(one, other) && fitsAny(other, patterns)))),
  );
}

function fitsText({ contains, unless_contains }: Check, text: string): boolean {
  return (!contains || holds(text, contains)) && !(unless_contains && holds(text, unless_contains));
}

const fitsBranch = ({ branch: globs }: Check, branch: string | undefined): boolean =>
  !globs ||
  (branch !== undefined && globs.some((glob) => glob === branch || (glob.includes('*') && fitsGlobs(branch, [glob]))));

/** What a check's conditions on one act match, if they do. */
function subjectOf(check: Check, act: Act, place: Place): string | undefined {
  const { on, command: patterns, path: globs, removes } = check;
  const { command } = act;
  if (on === 'stop' || (on === 'command' && !command) || (patterns && !fitsAny(command, patterns))) return undefined;
  const named = (): string[] => [
    ...act.reads,
    ...act.writes,
    ...(command?.operands ?? []).map((word) => placePath(word, place)),
  ];
  const path = (on === 'command' ? (globs ? named() : ['']) : act[WAYS[on]]).find(
    // The shell's `.env*` takes in `.env`.
    (one) =>
      !globs ||
      fitsGlobs(one, globs) ||
      fitsGlobs(one.replaceAll('*', ''), globs) ||
      (act.deletes.includes(one) && holdsGlobs(one, globs)),
  );
  if (path === undefined || !fitsText(check, act.added) || (removes && !holds(act.removed, removes))) return undefined;
  return command?.pipeline ?? path;
}

/** A memory after an act. `succeeded` says whether a command of it counts as run, unless nothing can tell. */
function remember(
  check: Check,
  memory: Memory,
  { command, writes }: Act,
  succeeded: () => boolean | undefined,
): Memory {
  const { after_edit: globs, unless_ran: patterns = [] } = check;
  const edited = globs && writes.findLast((path) => fitsGlobs(path, globs));
  const { ran, tried = [] }: Memory = edited === undefined ? memory : { ran: [] };
  const more = patterns.flatMap((pattern, index) =>
    !ran.includes(index) && fitsAny(command, [pattern], 'any') ? index : [],
  );
  const success = more.length > 0 && succeeded();
  const unsure = success === undefined ? [...new Set([...tried, ...more])] : tried;
  return {
    edited: edited ?? memory.edited,
    ran: success ? [...ran, ...more] : ran,
    ...(unsure.length > 0 && { tried: unsure }),
  };
}

function verdictOf(check: Check, subject: string, memory: Memory | undefined): Verdict | undefined {
  if ((needsState(check) && !memory) || (check.after_edit && memory?.edited === undefined)) return undefined;
  const unproven = check.unless_ran?.some((_, index) => !memory?.ran.includes(index));
  const missing = check.unless_ran?.filter(
    (_, index) => !memory?.ran.includes(index) && !memory?.tried?.includes(index),
  );
  if (unproven && missing?.length === 0) return undefined;
  return { check, subject, fired: missing?.length !== 0, edited: memory?.edited, missing: missing ?? [] };
}

/** Holds one session against checks. Hooks, backtests and examples all decide through it. */
export class Evaluator {
  readonly state: SessionState;
  readonly #checks: readonly Check[];

  /** Without a state, the session is taken to begin here. */
  constructor(checks: readonly Check[], state?: SessionState) {
    this.#checks = checks.filter(({ enabled }) => enabled !== false);
    this.state = state ?? { memories: {}, stopped: [] };
    if (!state) this.#update((_, memory) => memory);
  }

  /** The checks that apply to a call that is about to be made. It changes no state. */
  before(call: ToolCall, place: Place): Verdict[] {
    const acts = actsOf(call, place);
    return this.#checks.flatMap((check) => {
      let { branch } = place;
      const verdicts = acts.flatMap((act, index) => {
        const command = act.command && onBranch(act.command, () => (act.command?.folder ? undefined : branch));
        const subject = fitsBranch(check, branch) ? subjectOf(check, { ...act, command }, place) : undefined;
        if (act.command) branch = branchAfter(act.command, branch);
        if (subject === undefined || (check.except && isExcused(check, act.command, acts))) return [];
        // What comes earlier in the same call counts as run only if this would not run without it.
        const isSure = (earlier: Act): boolean => act.command?.after?.includes(earlier.command as Invocation) === true;
        const known = this.state.memories[memoryKey(check)];
        const memory =
          known &&
          acts.slice(0, index).reduce((so, earlier) => remember(check, so, earlier, () => isSure(earlier)), known);
        return verdictOf(check, subject, memory) ?? [];
      });
      return verdicts.find(({ fired }) => fired) ?? verdicts[0] ?? [];
    });
  }

  /** Takes in a call that has been made. */
  after(call: ToolCall, place: Place, { failed, output, unknown }: Outcome): void {
    if (!this.#checks.some(needsState)) return;
    // A script that failed may have written files first, but a file tool that failed changed nothing.
    const acts = failed && call.action !== 'command' ? [] : actsOf(call, place);
    this.#update((check, memory) => {
      const succeeded = (): boolean | undefined =>
        unknown ? undefined : !failed && !(check.failed_if && holds(output, check.failed_if));
      return acts.reduce((so, act) => remember(check, so, act, succeeded), memory);
    });
  }

  /** The checks that apply when the agent ends its turn with this message. Each fires at most once a turn. */
  stop(message: string, { branch }: Place): Verdict[] {
    const { memories, stopped } = this.state;
    const verdicts = this.#checks.flatMap((check) =>
      check.on === 'stop' && !stopped.includes(check.id) && fitsBranch(check, branch) && fitsText(check, message)
        ? (verdictOf(check, message, memories[memoryKey(check)]) ?? [])
        : [],
    );
    for (const { check, fired } of verdicts) if (fired) stopped.push(check.id);
    return verdicts;
  }

  /** The person has spoken, so a new turn begins. */
  prompt(): void {
    this.state.stopped = [];
  }

  #update(change: (check: Check, memory: Memory) => Memory): void {
    const { memories } = this.state;
    const entries = this.#checks
      .filter(needsState)
      .map((check) => [memoryKey(check), change(check, memories[memoryKey(check)] ?? { ran: [] })]);
    this.state.memories = Object.fromEntries(entries);
  }
}
