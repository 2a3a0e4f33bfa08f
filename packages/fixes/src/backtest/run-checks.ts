import { type Check, describeRuns, Evaluator, holds, type Verdict } from '@touchstone/checks';
import type { StoredFinding } from '@touchstone/ledger';
import { ends, type Step, stepLine, stepsOf } from './steps.js';
import type { PastSession } from './turns.js';

/** A moment at which a check would have acted. */
export interface Firing {
  /** The event's. It is the same in every fork. */
  readonly key: string;
  readonly session: string;
  readonly at?: string;
  /** The command, the path or the message. */
  readonly text: string;
  /** Of a message, the line that `contains` matches. */
  readonly line?: string;
  /** What it had remembered, for a check that depends on that. */
  readonly why?: string;
  /** The person's last words, and the steps that led here. */
  readonly context: readonly string[];
  /** The ids of the known incidents that it would have stopped. */
  readonly findings: string[];
}

/** What a check would have done, had it always been there. */
export interface CheckRun {
  readonly check: Check;
  readonly applied: number;
  /** Oldest session first. */
  readonly firings: Firing[];
}

export interface ChecksRun {
  /** In the order of the checks. */
  readonly runs: readonly CheckRun[];
  readonly sessions: number;
  readonly calls: number;
  /** The ids of the incidents that were in the logs. */
  readonly replayed: ReadonlySet<string>;
}

export interface RunOptions {
  readonly incidents?: readonly StoredFinding[];
  /** Whether a check is held against a session. */
  readonly covers?: (check: Check, session: PastSession) => boolean;
  /** An ISO time. What came before it is remembered, and not counted. */
  readonly since?: string;
  readonly signal?: AbortSignal;
  /** Stands in for `verdictsAt`. */
  readonly evaluate?: typeof verdictsAt;
}

const CONTEXT_LINES = 14;

function whyOf({ edited, missing }: Verdict): string | undefined {
  const parts = [
    edited && `Edited ${edited}.`,
    missing.length > 0 && `Not run with success${edited ? ' since' : ''}: ${describeRuns(missing)}.`,
  ];
  return parts.filter(Boolean).join(' ') || undefined;
}

function matchedLine({ check: { contains }, subject }: Verdict): string | undefined {
  const line = contains && subject.split('\n').find((one) => holds(one, contains));
  return line ? ends(line, 700, 500) : undefined;
}

/** The events that make up a finding's mistake: its act, and what it quotes of the agent until the person reacts. */
export function mistakeKeys({ act, evidence }: StoredFinding): string[] {
  const later = evidence.filter(({ position }) => position > act.position);
  const reaction = Math.min(...later.flatMap(({ speaker, position }) => (speaker === 'person' ? position : [])));
  return [act, ...later.filter(({ speaker, position }) => speaker === 'agent' && position < reaction)].map(
    ({ key }) => key,
  );
}

/** One turn's firings, and the events that tell whether they are about a known incident. */
class TurnRecord {
  /** Each event's key, with that of its call if it is one or a result. */
  readonly keys = new Map<string, string | undefined>();
  readonly firings: { readonly firing: Firing; readonly isOfTurn: boolean }[] = [];

  /**
   * A firing stops an incident if it is at a step that the finding quotes. One elsewhere in the turn does too, unless
   * the mistake was a call and the check is only about another call.
   */
  claim(finding: StoredFinding): void {
    const own = mistakeKeys(finding).filter((key) => this.keys.has(key));
    const quoted = new Set([finding.act, ...finding.evidence].map(({ key }) => this.keys.get(key) ?? key));
    const isMessage = own.some((key) => this.keys.get(key) === undefined);
    for (const { firing, isOfTurn } of this.firings)
      if (
        !firing.findings.includes(finding.id) &&
        (quoted.has(firing.key) || isMessage || (isOfTurn && own.length > 0))
      )
        firing.findings.push(finding.id);
  }
}

/** Shows the evaluator one step. */
export function verdictsAt(step: Step, evaluator: Evaluator): Verdict[] {
  if (step.kind === 'call') return evaluator.before(step.call, step.place);
  if (step.kind === 'stop') return evaluator.stop(step.text, step.place);
  if (step.kind === 'result' && !step.refused) evaluator.after(step.call, step.place, step);
  if (step.kind === 'person' && step.opensTurn) evaluator.prompt();
  return [];
}

/** Replays past sessions through the evaluator that the hooks run. An event that forks share counts once. */
export async function runChecks(
  checks: readonly Check[],
  sessions: Iterable<PastSession>,
  { incidents = [], covers, since, signal, evaluate = verdictsAt }: RunOptions = {},
): Promise<ChecksRun> {
  // Several checks may have one id here, as when they are proposed for different problems.
  const runs = new Map(
    checks.map((check, index) => [
      `${index}`,
      { check, applied: new Set<string>(), firings: new Map<string, Firing>() },
    ]),
  );
  const [ids, calls, replayed] = [new Set<string>(), new Set<string>(), new Set<string>()];

  for (const session of sessions) {
    signal?.throwIfAborted();
    ids.add(session.id);
    const evaluator = new Evaluator(
      [...runs].flatMap(([id, { check }]) => ((covers?.(check, session) ?? true) ? { ...check, id } : [])),
    );
    let [turn, prompt, lines] = [new TurnRecord(), [] as string[], [] as string[]];
    const endTurn = (): void => {
      for (const incident of incidents) {
        if (turn.keys.has(incident.act.key)) replayed.add(incident.id);
        if (turn.firings.length > 0) turn.claim(incident);
      }
      turn = new TurnRecord();
    };
    for await (const step of stepsOf(session)) {
      const { key, at } = step;
      const opensTurn = step.kind === 'person' && step.opensTurn;
      if (opensTurn) endTurn();
      turn.keys.set(key, step.kind === 'call' ? key : step.kind === 'result' ? step.callKey : undefined);
      const counts = !(since && at && Date.parse(at) < Date.parse(since));
      if (counts && step.kind === 'call') calls.add(key);
      for (const verdict of evaluate(step, evaluator)) {
        const run = counts ? runs.get(verdict.check.id) : undefined;
        run?.applied.add(key);
        if (!run || !verdict.fired) continue;
        const why = whyOf(verdict);
        const context = [...prompt, ...(step.kind === 'stop' ? lines.slice(0, -1) : lines)];
        const firing = run.firings.get(key) ?? {
          key,
          session: session.id,
          at,
          text: ends(verdict.subject, 700, 500),
          ...(step.kind === 'stop' && { line: matchedLine(verdict) }),
          why,
          context,
          findings: [],
        };
        run.firings.set(key, firing);
        turn.firings.push({ firing, isOfTurn: why !== undefined || step.kind === 'stop' });
      }
      const line = stepLine(step);
      if (line && opensTurn) [prompt, lines] = [[...lines.slice(-3), line], []];
      else if (line) lines = [...lines.slice(1 - CONTEXT_LINES), line];
    }
    endTurn();
  }
  return {
    runs: Array.from(runs.values(), ({ check, applied, firings }) => ({
      check,
      applied: applied.size,
      firings: [...firings.values()],
    })),
    sessions: ids.size,
    calls: calls.size,
    replayed,
  };
}
