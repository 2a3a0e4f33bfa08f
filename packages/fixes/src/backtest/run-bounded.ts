import { createContext, Script } from 'node:vm';
import { type Check, failedExamples } from '@touchstone/checks';
import { InputError } from '@touchstone/host';
import type { History } from './project-history.js';
import { type ChecksRun, runChecks, verdictsAt } from './run-checks.js';
import type { PastSession } from './turns.js';

export interface BoundedRun extends ChecksRun {
  /** For each check, its own examples that do not come out as they say. */
  readonly failures: readonly (readonly string[])[];
  /** Whether time ran out. The last session that was read may then have been cut short. */
  readonly outOfTime: boolean;
}

/** A glob can take years over one path. Only a script's timeout can stop code that never yields. */
function stopwatch(timeout: number): <Result>(work: () => Result) => Result {
  const [script, context] = [new Script('work()'), createContext()];
  return (work) => {
    try {
      return script.runInContext(Object.assign(context, { work }), { timeout });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      throw new InputError(
        'A check took too long over one step, as it would in a hook: simplify its globs and patterns.',
      );
    }
  };
}

/** Runs checks that nobody has vetted over the newest logs, for as long as `ms` allows. One step may take a quarter of that. */
export async function runBounded(
  checks: readonly Check[],
  { logs }: History,
  { ms, signal }: { readonly ms: number; readonly signal?: AbortSignal },
): Promise<BoundedRun> {
  const deadline = performance.now() + ms;
  const timed = stopwatch(Math.ceil(ms / 4));
  const failures = timed(() => checks.map(failedExamples));
  let outOfTime = false;
  const mustStop = (): boolean => {
    signal?.throwIfAborted();
    outOfTime ||= performance.now() > deadline;
    return outOfTime;
  };
  async function* inTime<Event>(events: AsyncIterable<Event> | Iterable<Event>): AsyncIterable<Event> {
    for await (const event of events) {
      if (mustStop()) return;
      yield event;
    }
  }
  function* sessions(): Iterable<PastSession> {
    for (const log of logs.toReversed()) {
      if (mustStop()) return;
      const session = log.open();
      yield { ...session, events: inTime(session.events), asHooks: session.asHooks && inTime(session.asHooks) };
    }
  }
  const run = await runChecks(checks, sessions(), {
    // A turn that was cut off has not ended.
    evaluate: (step, evaluator) => (outOfTime ? [] : timed(() => verdictsAt(step, evaluator))),
  });
  return { ...run, failures, outOfTime };
}
