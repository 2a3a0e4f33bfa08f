import type { ContextLine } from '@touchstone/judge';
import type { StoredFinding } from '@touchstone/ledger';
import { type Incident, placeIn, quotedIncident } from './incident.js';
import { type Step, stepsOf } from './steps.js';
import { type PastSession, toolCallOf } from './turns.js';

/** What the agent did between two prompts. */
export interface Turn {
  readonly calls: (Step & { readonly kind: 'call'; readonly keys: string[] })[];
  /** The keys of all its events. */
  readonly keys: Set<string>;
}

/** Streams a session a turn at a time. A call is known by its own key and by its result's. */
export async function* turnsOf(session: PastSession): AsyncIterable<Turn> {
  let turn: Turn = { calls: [], keys: new Set() };
  for await (const step of stepsOf(session)) {
    if (step.kind === 'person' && step.opensTurn) {
      yield turn;
      turn = { calls: [], keys: new Set() };
    }
    turn.keys.add(step.key);
    if (step.kind === 'call') turn.calls.push({ ...step, keys: [step.key] });
    if (step.kind === 'result') turn.calls.findLast(({ key }) => key === step.callKey)?.keys.push(step.key);
  }
  yield turn;
}

/** The calls of a turn that a finding is about: its act if that is a call, and else any that came before it. */
export function callsAbout({ act }: StoredFinding, { calls, keys }: Turn): Turn['calls'] {
  const own = calls.filter((call) => call.keys.includes(act.key));
  return own.length > 0 || !keys.has(act.key) ? own : calls;
}

/** The calls that a finding quotes, beside its act. */
export function callsQuoted({ evidence }: StoredFinding, { calls }: Turn): Turn['calls'] {
  return calls.filter(({ keys }) => evidence.some(({ key }) => keys.includes(key)));
}

/** Finds the whole calls behind a session's findings in its log. */
export async function readIncidents(session: PastSession, findings: readonly StoredFinding[]): Promise<Incident[]> {
  const found = new Map<StoredFinding, Turn['calls']>();
  for await (const turn of turnsOf(session)) {
    for (const finding of findings) {
      const calls = [...callsQuoted(finding, turn), ...callsAbout(finding, turn)];
      if (calls.length > 0 || turn.keys.has(finding.act.key))
        found.set(finding, [...(found.get(finding) ?? []), ...calls]);
    }
  }
  return Array.from(found, ([finding, calls]) => ({
    finding,
    calls: [...new Set(calls)].map(({ call }) => call),
    place: calls[0]?.place ?? session.place,
  }));
}

/** An incident whose log is gone, from the excerpts that were stored with its finding. */
export function storedIncident(finding: StoredFinding, context: readonly ContextLine[]): Incident {
  const quoted = [finding.act, ...finding.evidence].map(({ position }) => position);
  const calls = context.flatMap(({ kind, position, turn, label: tool = '', text }) => {
    if (kind !== 'call' || !(quoted.includes(position) || turn === finding.turn)) return [];
    const [path = '', ...rest] = text.split('\n');
    if (/edit|write|patch|^read$/i.test(tool))
      return (
        toolCallOf({ action: tool === 'Read' ? 'read' : 'edit', tool, subject: path, detail: rest.join('\n') }) ?? []
      );
    const command = text.replace(/\n(?:description|timeout|workdir|justification|run_in_background): .*/g, '');
    return (
      (/bash|shell|command/i.test(tool) && toolCallOf({ action: 'command', tool, subject: command, detail: '' })) || []
    );
  });
  return calls.length > 0 ? { finding, calls, place: placeIn(finding.project.root) } : quotedIncident(finding);
}
