import { redactFinding, type StoredFinding, UnknownIdError } from '@touchstone/ledger';
import { Grouping } from '@touchstone/problems';
import { unreadableReason } from '@touchstone/transcripts';
import { PAGE_OF, type SessionFinding, type SessionPage, type SessionStep, searchWords } from '@touchstone/views';
import { withBacktest } from './backtest-session.js';
import { titleOf } from './conversation.js';
import { describeEvent } from './describe-event.js';
import { fold } from './fold.js';
import { type Outline, outlineOf, readSteps } from './outline.js';
import type { Shelf, Shelved } from './shelf.js';

export interface ReadSessionOptions {
  /** How many steps to pass over. The default is the start of the page that holds `at`, or the first that is found. */
  readonly offset?: number;
  /** How many steps to give: 100 by default, and all of them with `onPage`. */
  readonly limit?: number;
  /** A finding's id or the start of that, or a step's number or key. */
  readonly at?: string;
  /** A passage of that step, to be marked as a finding's quote is. */
  readonly quote?: string;
  /** Words to find in the steps, in any letter case. They are never folded away. */
  readonly search?: string;
  /** Folds output to about this many lines, and what was said to four times as many. Quotes are never folded away. */
  readonly fold?: number;
  /** False leaves out each finding's problem, which takes seconds to work out in a store of tens of thousands. */
  readonly problems?: boolean;
  /** Also marks where the project's checks of today would have fired. With any, it takes a slower pass over the log. */
  readonly backtest?: boolean;
  /** Takes the steps a page at a time in place of the result, at least once. False stops. */
  readonly onPage?: (page: SessionPage) => boolean | Promise<boolean>;
}

const NO_OUTLINE: Outline = { numbers: new Map(), stops: [], firings: [], callOf: new Map(), matches: [] };
const SPOKEN: readonly SessionStep['kind'][] = ['person', 'message', 'plan'];
const GONE =
  'The log of this session is gone: it was deleted or moved after it was judged. Its findings keep their quotes.';

/** The session that an id stands for. A finding's id stands for its session, and the place in it. */
async function locate(shelf: Shelf, id: string): Promise<{ session: Shelved; at?: string }> {
  const session = shelf.find(id);
  if (session) return { session };
  const finding = await shelf.ledger.findings.get(id).catch((error: unknown) => {
    if (!(error instanceof UnknownIdError)) throw error;
  });
  const own = finding && shelf.find(finding.session);
  if (own) return { session: own, at: finding.id };
  throw new UnknownIdError(
    `There is no session "${id}" to show: its log is somewhere else, it was forgotten, or its project is excluded. \`touchstone sessions\` lists those that there are.`,
  );
}

async function outlineOrWhyNot(shelf: Shelf, session: Shelved, words: readonly string[]): Promise<Outline | string> {
  const { log, person } = session.row;
  if (log === 'gone') return GONE;
  if (log === 'imported')
    return `This session was imported from ${person}. An export holds findings and their quotes, and the log stays on their machine.`;
  try {
    return await outlineOf(shelf, session, words);
  } catch (error) {
    const reason = unreadableReason(error, shelf.redactor);
    return reason === undefined ? GONE : `The log of this session cannot be read. ${reason}`;
  }
}

async function problemsOf(
  { ledger, redactor }: Shelf,
  findings: readonly StoredFinding[],
): Promise<Map<string, SessionFinding['problem']>> {
  const ids = new Set(findings.map(({ id }) => id));
  const problems = ids.size > 0 ? (await Grouping.read(ledger)).problems() : [];
  return new Map(
    problems.flatMap(({ id, title, findings: own }) =>
      own.flatMap((finding) =>
        ids.has(finding.id) ? [[finding.id, { id, title: redactor.redact(title) }] as const] : [],
      ),
    ),
  );
}

/** Reads a stretch of one session, redacted by today's rules, with its findings placed by the keys of their events. */
export async function readSession(shelf: Shelf, id: string, options: ReadSessionOptions = {}): Promise<SessionPage> {
  const { onPage, limit = onPage ? Number.POSITIVE_INFINITY : PAGE_OF.steps } = options;
  const { session, at: implied } = await locate(shelf, id);
  const words = searchWords({ q: options.search });
  const outlined = await outlineOrWhyNot(shelf, session, words);
  const outline = typeof outlined === 'string' ? NO_OUTLINE : outlined;
  const { numbers, callOf, matches } = outline;
  const firings = options.backtest ? await withBacktest(shelf, session, outline) : outline.firings;

  const stored = (await shelf.ledger.findings.list({ session: session.row.id, team: true, dismissed: true })).map(
    (finding) => redactFinding(finding, shelf.redactor),
  );
  const problems = await problemsOf(shelf, options.problems === false ? [] : stored);
  const findings = stored
    .map(({ id, title, dimension, diverged, fix, quotes, mark, act, evidence }): SessionFinding => {
      const step = [act, ...evidence].map(({ key }) => numbers.get(key)).find(Boolean) ?? null;
      return { id, title, dimension, diverged, fix, quotes, mark, step, problem: problems.get(id) };
    })
    .reverse()
    .sort((a, b) => (a.step ?? 0) - (b.step ?? 0));
  const evidence = stored.flatMap((finding) => (finding.mark === 'dismissed' ? [] : finding.evidence));

  const at = (options.at || implied)?.trim().toLowerCase();
  const numbered = /^[1-9]\d*$/.test(at ?? '') && Number(at) <= numbers.size ? Number(at) : undefined;
  const asked =
    at && (numbers.get(at) ?? numbered ?? findings.find((one) => at.length >= 4 && one.id.startsWith(at))?.step);
  const focus = asked || matches[0] || null;
  const size = Math.min(limit, PAGE_OF.steps);
  const { offset = focus && !onPage ? Math.floor((focus - 1) / size) * size : 0 } = options;
  const lost = at && !asked ? 'The log, as it is now, does not hold the step that was asked for.' : null;
  const page = {
    session: { ...session.row, title: await titleOf(shelf, session), model: session.model },
    notice: typeof outlined === 'string' ? outlined : lost,
    ...{ total: numbers.size, offset, focus, ...(words.length > 0 && { matches }), findings, firings },
  };

  const steps: SessionStep[] = [];
  const last = Math.min(numbers.size, offset + limit);
  for await (const [event, number] of readSteps(shelf, session, outline, [offset + 1, last])) {
    const step = describeEvent(event);
    const quotes = evidence.flatMap(({ key, text }) => (key === event.key ? text : []));
    if (options.quote && number === focus) quotes.push(options.quote);
    const lines = options.fold && options.fold * (SPOKEN.includes(step.kind) ? 4 : 1);
    if (onPage && steps.length === PAGE_OF.steps && !(await onPage({ ...page, steps: steps.splice(0) })))
      return { ...page, steps };
    steps.push({
      ...{ number, ...step, quotes },
      ...(callOf.has(number) && { label: `of step ${callOf.get(number)}` }),
      ...(lines && fold(step.text, lines, [...quotes, ...words])),
      findings: findings.flatMap((finding) => (finding.step === number ? finding.id : [])),
      firings: firings.filter((firing) => firing.step === number),
    });
  }
  await onPage?.({ ...page, steps: steps.splice(0) });
  return { ...page, steps };
}
