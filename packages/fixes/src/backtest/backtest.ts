import { Guard } from '../guard/guard.js';
import type { GuardRule, Place, ToolCall } from '../guard/guard-rule.js';
import type { Incident } from './incident.js';
import { callsAbout, callsQuoted, turnsOf } from './read-incidents.js';
import type { PastSession } from './turns.js';

export interface Example {
  readonly session: string;
  readonly at?: string;
  /** The command or path. For a missed incident that has neither, its title. */
  readonly text: string;
  readonly finding?: string;
  /** The key of its event, where that is known. */
  readonly key?: string;
}

/** What a guard or check would have done, had it always been there. */
export interface Backtest {
  /** Of the problem's incidents. */
  readonly caught: number;
  readonly missed: number;
  /** Calls, or ends of turns, that it would have stopped besides. */
  readonly otherMatches: number;
  readonly examples: Readonly<Record<'caught' | 'missed' | 'otherMatches', readonly Example[]>>;
  readonly sessions: number;
  readonly calls: number;
  /** Incidents that were tested on their stored excerpts, for want of a log. */
  readonly fromExcerpts: number;
}

export interface BacktestOptions {
  readonly incidents: readonly Incident[];
  readonly sessions: Iterable<PastSession>;
  /** Whether an event is a fork's copy of one that the person had forgotten. */
  readonly isForgotten?: (key: string) => Promise<boolean>;
  /** Makes the matcher that the hook will run, if that is not `Guard`. */
  readonly guardAt?: (place: Place) => Pick<Guard, 'call' | 'endTurn'>;
}

const OTHER_EXAMPLES = 10;
const textOf = (call: ToolCall): string => (call.action === 'command' ? call.command : call.paths.join(', '));

/** Replays past sessions through the matcher that the hook runs. A call that forks share counts once. */
export async function backtest(rules: readonly GuardRule[], options: BacktestOptions): Promise<Backtest> {
  const { incidents, sessions, isForgotten, guardAt = (place) => new Guard(rules, place) } = options;
  const caught = new Map<Incident, string>();
  const replayed = new Set<Incident>();
  const [seen, claimed, ids] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const stopped = new Map<string, Example>();

  for (const session of sessions) {
    ids.add(session.id);
    const guard = guardAt(session.place);
    for await (const turn of turnsOf(session)) {
      for (const { key } of turn.calls) seen.add(key);
      const hits = turn.calls.flatMap((step) => {
        const rule = guard.call(step.call, step.place);
        return rule ? [{ step, text: textOf(step.call), ofTurn: rule.type === 'required' }] : [];
      });
      const edit = turn.calls.findLast(({ call }) => call.action === 'edit');
      if (guard.endTurn() && edit)
        hits.push({ step: edit, text: `The turn that edited ${textOf(edit.call)}`, ofTurn: true });
      for (const { step, text } of hits)
        if (!stopped.has(step.key)) stopped.set(step.key, { session: session.id, at: step.at, text });

      for (const incident of incidents) {
        const { finding } = incident;
        const acted = turn.keys.has(finding.act.key);
        if (acted) replayed.add(incident);
        if (hits.length === 0) continue;
        const [quoted, about] = [callsQuoted(finding, turn), callsAbout(finding, turn)];
        const named = hits.filter(({ step }) => quoted.includes(step));
        const own =
          named.length > 0
            ? named
            : hits.filter(({ step, ofTurn }) => about.includes(step) || (acted && ofTurn)).slice(-1);
        for (const { step } of own) claimed.add(step.key);
        if (own[0]) caught.set(incident, own[0].text);
      }
    }
  }

  const unlogged = incidents.filter((incident) => !replayed.has(incident) && !caught.has(incident));
  for (const incident of unlogged) {
    const guard = guardAt(incident.place);
    // Excerpts cannot show that a command was never run.
    const hit = incident.calls.find((call) => ![undefined, 'required'].includes(guard.call(call)?.type));
    if (hit) caught.set(incident, textOf(hit));
  }

  const others: Example[] = [];
  for (const [key, example] of stopped) if (!claimed.has(key) && !(await isForgotten?.(key))) others.push(example);
  const exampleOf = (incident: Incident): Example => {
    const { finding, calls } = incident;
    const text = caught.get(incident) ?? (calls.length === 1 && calls[0] ? textOf(calls[0]) : finding.title);
    return { session: finding.session, at: finding.at, text, finding: finding.id };
  };
  return {
    caught: caught.size,
    missed: incidents.length - caught.size,
    otherMatches: others.length,
    examples: {
      caught: incidents.filter((incident) => caught.has(incident)).map(exampleOf),
      missed: incidents.filter((incident) => !caught.has(incident)).map(exampleOf),
      otherMatches: others.sort((a, b) => (b.at ?? '').localeCompare(a.at ?? '')).slice(0, OTHER_EXAMPLES),
    },
    sessions: ids.size,
    calls: seen.size,
    fromExcerpts: unlogged.length,
  };
}
