import type { Place, ToolCall } from '../evaluate/call.js';
import { Evaluator, type SessionState, type Verdict } from '../evaluate/evaluator.js';
import { CHECKS_FILE, type Check, describeRuns } from '../language/check.js';
import type { Answer, HookEvent } from './adapter.js';
import { OWN_CHECKS } from './own-checks.js';

/** All that is kept of a session. */
export interface Session {
  state: SessionState;
  /** The id of a check for each time running that it has blocked. */
  blocks: string[];
  /** What waits for the next result of a call. */
  reminder?: string;
  /** The commands that are still running. */
  jobs?: { readonly id: string; readonly call: ToolCall }[];
}

export interface Setting {
  readonly checks: readonly Check[];
  readonly place: Place;
  readonly canAsk: boolean;
  readonly remindsLate?: boolean;
}

const MOST_BLOCKS = 3;
const MOST_JOBS = 8;
const ASK_YOURSELF = 'Stop, and ask the person how to go on. Do not work round it.';

const lines = (texts: readonly string[]): string | undefined => [...new Set(texts)].join('\n') || undefined;

function said({ check: { id, message }, missing, edited }: Verdict): string {
  const since = edited ? `since ${edited} was edited` : 'in this session';
  const owed = missing.length > 0 ? `\nNot yet run with success ${since}: ${describeRuns(missing)}.` : '';
  return `${id ? `Check ${id}` : 'Touchstone'}: ${message.trim()}${owed}`;
}

const handOver = ({ check: { id } }: Verdict): string =>
  `The check ${id} has blocked the agent three times running, so it is now for you to decide. To switch it off, run \`touchstone checks off ${id}\`, or give it \`enabled: false\` in ${CHECKS_FILE}.`;

/** Counts the blocks among these verdicts, and sorts those that fired by what is now to be done. */
function sort(verdicts: readonly Verdict[], session: Session): Record<Check['action'] | 'spent', Verdict[]> {
  const sorted: ReturnType<typeof sort> = { block: [], ask: [], remind: [], spent: [] };
  for (const verdict of verdicts) {
    const { id, action } = verdict.check;
    const others = session.blocks.filter((one) => one !== id);
    if (!verdict.fired) session.blocks = others;
    else
      sorted[session.blocks.length - others.length >= MOST_BLOCKS && action === 'block' ? 'spent' : action].push(
        verdict,
      );
  }
  session.blocks.push(...sorted.block.map(({ check }) => check.id));
  return sorted;
}

function beforeCall(verdicts: readonly Verdict[], session: Session, { canAsk, remindsLate }: Setting): Answer {
  const { block, ask, remind, spent } = sort(verdicts, session);
  const message = lines([...block, ...spent, ...ask, ...remind].map(said));
  const warning = lines(spent.map(handOver));
  if (block.length > 0) return { action: 'block', message, warning };
  if (ask.length + spent.length === 0) {
    if (!remindsLate) return message ? { action: 'remind', message } : {};
    if (message && !session.reminder?.includes(message))
      session.reminder = lines([session.reminder ?? [], message].flat());
    return {};
  }
  const question = [message, warning].filter(Boolean).join('\n');
  if (canAsk) return { action: 'ask', message: question };
  return { action: 'block', message: `${message}\n${ASK_YOURSELF}`, warning: question };
}

/** A command that is still running has not yet succeeded. */
function afterCall(
  { call, job, outcome }: HookEvent & { kind: 'after' },
  evaluator: Evaluator,
  session: Session,
  place: Place,
): Answer {
  const { jobs = [], reminder } = session;
  const isRunning = job?.hasEnded === false;
  const made = call ?? (isRunning ? undefined : jobs.find(({ id }) => id === job?.id)?.call);
  if (made) evaluator.after(made, place, isRunning ? { failed: true, output: '' } : outcome());
  if (made && job)
    session.jobs = [
      ...jobs.filter(({ id }) => id !== job.id),
      ...(isRunning ? [{ id: job.id, call: made }] : []),
    ].slice(-MOST_JOBS);
  session.reminder = undefined;
  return reminder ? { action: 'remind', message: reminder } : {};
}

/** The person is about to have the word, so a check that hands over only tells them. */
function atStop(verdicts: readonly Verdict[], session: Session): Answer {
  const { block, ask, remind, spent } = sort(verdicts, session);
  const message = lines([...[...block, ...ask, ...remind].map(said), ...ask.map(() => ASK_YOURSELF)]);
  const warning = lines([...[...ask, ...spent].map(said), ...spent.map(handOver)]);
  return message ? { action: block.length + ask.length > 0 ? 'block' : 'remind', message, warning } : { warning };
}

/** A session that is first met after its start. The checks that need its past are silent until it has some. */
export const unknownSession = (): Session => ({ state: { memories: {}, stopped: [] }, blocks: [] });

/** What to tell the agent about an event. It brings `session` up to date. */
export function answerTo(event: HookEvent, session: Session, setting: Setting): Answer {
  const { checks, place } = setting;
  const evaluator = new Evaluator([...checks, ...OWN_CHECKS], session.state);
  const endsTurn = (id: string): boolean => checks.some((check) => check.id === id && check.on === 'stop');
  if (event.kind === 'before') return beforeCall(evaluator.before(event.call, place), session, setting);
  if (event.kind === 'after') return afterCall(event, evaluator, session, place);
  if (event.kind === 'stop') {
    if (event.again === false) evaluator.prompt();
    // Some agents' messages are slow to come by.
    const isRead = checks.some((check) => check.on === 'stop' && (check.contains ?? check.unless_contains));
    const message = isRead ? event.message() : '';
    const unmet = new Evaluator(checks, { ...session.state, stopped: [] }).stop(message, place);
    session.blocks = session.blocks.filter(
      (id) => !endsTurn(id) || unmet.some(({ check, fired }) => fired && check.id === id),
    );
    return atStop(evaluator.stop(message, place), session);
  }
  if (event.kind === 'start')
    session.state.memories = { ...new Evaluator(checks).state.memories, ...session.state.memories };
  // Some agents hand a check's words back as a prompt, which is not the person's.
  else if (!checks.some(({ id }) => event.text.startsWith(`Check ${id}: `))) {
    evaluator.prompt();
    session.blocks = session.blocks.filter(endsTurn);
    session.reminder = undefined;
  }
  return {};
}
