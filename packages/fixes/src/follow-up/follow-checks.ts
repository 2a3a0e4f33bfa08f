import { type Check, Evaluator } from '@touchstone/checks';
import type { History } from '../backtest/project-history.js';
import { verdictsAt } from '../backtest/run-checks.js';
import { ends, type Step, stepsOf } from '../backtest/steps.js';

/**
 * What followed a firing, in the same turn: the agent ran what was asked, took another way, tried the same again, went
 * ahead all the same, or ended its turn; the person stepped in; or the log ends there.
 */
export const SEQUELS = ['ran', 'otherWay', 'retried', 'wentAhead', 'stopped', 'person', 'unknown'] as const;
export type Sequel = (typeof SEQUELS)[number];

export interface LoggedFiring {
  readonly session: string;
  readonly at?: string;
  /** The command, the path or the message. */
  readonly text: string;
  readonly next: Sequel;
}

/** What an installed check has done. */
export interface FollowedCheck extends Pick<Check, 'id' | 'action'> {
  readonly fired: number;
  /** The sessions in which it fired. */
  readonly sessions: number;
  readonly next: Readonly<Record<Sequel, number>>;
  /** The moments at which it should have fired, and the log shows no word of it. */
  readonly silent: number;
  /** Newest first. */
  readonly examples: readonly LoggedFiring[];
}

export interface FollowedChecks {
  readonly since: string;
  /** The sessions that have been active since then. */
  readonly sessions: number;
  readonly checks: readonly FollowedCheck[];
}

/** A call, or the end of a turn. */
type Moment = Step & { kind: 'call' | 'message' | 'stop' };

/** A moment at which a check fired, or should have. */
interface Episode {
  readonly moment: Moment;
  /** The log shows the hook's words. */
  heard: boolean;
  /** The call was made. */
  through?: boolean;
  /** Some later call has succeeded. */
  busy?: boolean;
  next?: Sequel;
}

const EXAMPLES = 5;

/** Follows one check through one session. The log says whether it fired, and the evaluator what became of its cause. */
class Follower {
  readonly episodes = new Map<string, Episode>();
  readonly #check: Check;
  readonly #mark: string;
  readonly #evaluator: Evaluator;
  readonly #open = new Set<Episode>();
  /** The calls that still await their results, and the latest moment of all. */
  readonly #calls = new Map<string, Moment>();
  #latest?: Moment;

  constructor(check: Check, mark: string) {
    this.#check = check;
    this.#mark = mark;
    this.#evaluator = new Evaluator([{ ...check, enabled: true }]);
  }

  take(step: Step): void {
    // Whether the cause is still there does not depend on whether the check has spoken in this turn.
    if (step.kind === 'stop') this.#evaluator.prompt();
    const [verdict] = verdictsAt(step, this.#evaluator);
    if (step.kind === 'person') this.#close(({ through }) => (through && step.opensTurn ? 'wentAhead' : 'person'));
    else if (step.kind === 'result') this.#result(step);
    else if (step.kind === 'other' && step.said?.includes(this.#mark)) this.#hear();
    else if (step.kind === 'call' || step.kind === 'stop') {
      const isAgain =
        step.kind === 'stop' && [...this.#open].some(({ heard, moment }) => heard && moment.kind === 'stop');
      if (verdict && !verdict.fired) this.#close(() => 'ran');
      if (step.kind === 'stop')
        this.#close(({ through, busy, moment }) =>
          through || verdict?.fired ? 'wentAhead' : busy || moment.kind === 'stop' ? 'otherWay' : 'stopped',
        );
      else this.#calls.set(step.key, step);
      if (verdict?.fired && !isAgain) this.#begin(step);
      if ((step.kind === 'stop') === (this.#check.on === 'stop')) this.#latest = step;
    }
  }

  #begin(moment: Moment): Episode {
    const episode = { moment, heard: false };
    this.episodes.set(moment.key, episode);
    this.#open.add(episode);
    return episode;
  }

  /** Words that name no call belong to the first that awaits them, and an agent may log them twice. */
  #hear(moment?: Moment): void {
    const awaiting = [...this.#open].find((one) => !one.heard && this.#calls.has(one.moment.key))?.moment;
    const late = [...this.#open].findLast((one) => !one.heard)?.moment;
    const at = moment ?? awaiting ?? late ?? this.#latest;
    if (at) (this.episodes.get(at.key) ?? this.#begin(at)).heard = true;
  }

  #result({ callKey, failed, refused, output }: Step & { kind: 'result' }): void {
    // Some versions give a hook's reason with nothing to show that it is one.
    const isBlocked = (refused && output.includes(this.#mark)) || (failed && output.startsWith(this.#mark));
    if (isBlocked) this.#hear(this.#calls.get(callKey));
    this.#calls.delete(callKey);
    const own = this.episodes.get(callKey);
    if (own) own.through = !isBlocked && !refused;
    const earlier = [...this.#open].filter(({ moment }) => moment.key !== callKey && !this.#calls.has(moment.key));
    for (const episode of earlier) {
      episode.busy ||= !failed;
      if (own) this.#settle(episode, own.through || episode.through ? 'wentAhead' : 'retried');
      else if (!failed && this.#isMet(episode)) this.#settle(episode, 'ran');
    }
  }

  /** Whether all that the check wanted has now been run. */
  #isMet({ moment }: Episode): boolean {
    const probe = new Evaluator([{ ...this.#check, enabled: true }], { ...this.#evaluator.state, stopped: [] });
    return verdictsAt(moment, probe).some(({ fired }) => !fired);
  }

  #settle(episode: Episode, next: Sequel): void {
    episode.next = next;
    this.#open.delete(episode);
  }

  #close(sequelOf: (episode: Episode) => Sequel): void {
    for (const episode of this.#open) this.#settle(episode, sequelOf(episode));
  }
}

function textOf(moment: Moment): string {
  if (moment.kind !== 'call') return moment.text;
  const { call, place } = moment;
  return call.action === 'command' ? call.command : call.paths.join(', ').replaceAll(`${place.root}/`, '');
}

/**
 * Says from the logs how often each check has fired since it was applied, and what happened next. `markOf` gives the
 * words by which the hook's message is known.
 */
export async function followChecks(
  checks: readonly Check[],
  { logs }: Pick<History, 'logs'>,
  appliedAt: string,
  markOf: (check: Check) => string = ({ id }) => `Check ${id}: `,
): Promise<FollowedChecks> {
  const isBefore = (at: string | undefined): boolean => Date.parse(at ?? '') < Date.parse(appliedAt);
  const active = logs.filter(({ info }) => !isBefore(info.lastActiveAt));
  // By key, since a fork repeats its parent's events.
  const tallies = checks.map((check) => ({
    check,
    firings: new Map<string, LoggedFiring>(),
    silent: new Set<string>(),
  }));
  for (const log of active) {
    const followed = tallies.map((tally) => ({ ...tally, follower: new Follower(tally.check, markOf(tally.check)) }));
    for await (const step of stepsOf(log.open())) for (const { follower } of followed) follower.take(step);
    for (const { check, firings, silent, follower } of followed) {
      for (const [key, { moment, heard, through, busy, next }] of follower.episodes) {
        if (isBefore(moment.at) || (firings.get(key)?.next ?? 'unknown') !== 'unknown') continue;
        if (heard) {
          const sequel = next ?? (through ? 'wentAhead' : busy ? 'otherWay' : 'unknown');
          firings.set(key, { session: log.session, at: moment.at, text: ends(textOf(moment), 200, 100), next: sequel });
        } else if (check.enabled !== false && (through || moment.kind === 'stop')) silent.add(key);
      }
    }
  }
  return {
    since: appliedAt,
    sessions: new Set(active.map(({ session }) => session)).size,
    checks: tallies.map(({ check: { id, action }, firings, silent }) => {
      const all = [...firings.values()].sort((a, b) => (b.at ?? '').localeCompare(a.at ?? ''));
      const next = Object.fromEntries(SEQUELS.map((one) => [one, all.filter((firing) => firing.next === one).length]));
      return {
        id,
        action,
        fired: all.length,
        sessions: new Set(all.map(({ session }) => session)).size,
        next: next as FollowedCheck['next'],
        silent: [...silent].filter((key) => !firings.has(key)).length,
        examples: all.slice(0, EXAMPLES),
      };
    }),
  };
}
