import type { JudgedSession } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { fisherTest, type Proportion, proportion } from '@touchstone/statistics';
import type { Grouping, ProblemStore } from './grouping.js';
import type { Problem } from './problem.js';
import type { ProblemScope } from './rank-problems.js';
import type { Outline } from './words/outline.js';

/** How far a problem reaches, and where it is heading. */
export interface Spread {
  /** Its sessions, out of all that were judged. */
  readonly share: Proportion;
  /** Its sessions in the earlier and the later half of its projects' own. It is `unclear` unless they differ beyond chance. */
  readonly trend: {
    readonly direction: 'rising' | 'falling' | 'unclear';
    readonly earlier: number;
    readonly later: number;
  };
}

export type RateKey = 'agent' | 'version' | 'model' | 'person';

/** The sessions of one agent, version, model or person. */
export interface GroupRates {
  readonly name: string;
  /** Those with any finding. */
  readonly withFindings: Proportion;
  /** Those with each of the most pressing recurring problems. */
  readonly problems: readonly { readonly id: string; readonly share: Proportion }[];
}

const MOST_COMPARED = 5;
/** Looser than is usual, since a trend only says where to look. */
const TREND_CHANCE = 0.1;

const NAMES: Record<RateKey, (session: JudgedSession, ownName: string) => string | null> = {
  agent: ({ agent }) => agent,
  version: ({ agent, agentVersion }) => agentVersion && `${agent} ${agentVersion}`,
  model: ({ agentModel }) => agentModel,
  // The user's exports from another machine are theirs too.
  person: ({ person }, ownName) => (!person || person.toLowerCase() === ownName.toLowerCase() ? ownName : person),
};

const sessionsOf = ({ findings }: Problem<Outline>): Set<string> => new Set(findings.map(({ session }) => session));

/** The judged sessions in a scope, against which problems are counted. */
export class Sessions {
  /** Oldest first. */
  readonly #all: readonly JudgedSession[];
  /** For each set of projects, how many sessions it has, and which are in the later half. */
  readonly #halves = new Map<string, { total: number; later: Set<string> }>();

  constructor(sessions: readonly JudgedSession[]) {
    const timeOf = ({ startedAt }: JudgedSession): number => Date.parse(startedAt ?? '') || 0;
    this.#all = sessions.toSorted((a, b) => timeOf(a) - timeOf(b));
  }

  static async read(store: ProblemStore, grouping: Grouping, { projectIds, since }: ProblemScope): Promise<Sessions> {
    const from = since ? Date.parse(since) : undefined;
    const active = new Set(
      from === undefined ? [] : grouping.findings.flatMap((one) => (one.time >= from ? one.session : [])),
    );
    const sessions = (await store.logs.judgedSessions({ team: true })).filter(
      ({ id, projectId, startedAt }) =>
        (projectIds?.includes(projectId) ?? true) &&
        (from === undefined || active.has(id) || Date.parse(startedAt ?? '') >= from),
    );
    return new Sessions(sessions);
  }

  spreadOf(problem: Problem<Outline>): Spread {
    const own = sessionsOf(problem);
    const { total, later: half } = this.#halvesOf(problem.projects.map(({ id }) => id).sort());
    const later = [...own].filter((id) => half.has(id)).length;
    const earlier = own.size - later;
    const differs =
      own.size > 1 && fisherTest([earlier, Math.max(earlier, total - half.size)], [later, half.size]) < TREND_CHANCE;
    return {
      share: proportion(own.size, Math.max(own.size, this.#all.length)),
      trend: { direction: !differs ? 'unclear' : later > earlier ? 'rising' : 'falling', earlier, later },
    };
  }

  /** The group with the most sessions first. `problems` are all those in the scope, ranked. */
  ratesBy(key: RateKey, problems: readonly Problem<Outline>[], redactor: Redactor, ownName = 'you'): GroupRates[] {
    const groups = new Map<string, string[]>();
    for (const session of this.#all) {
      const name = NAMES[key](session, ownName) ?? 'unknown';
      if (!groups.get(name)?.push(session.id)) groups.set(name, [session.id]);
    }
    const troubled = new Set(problems.flatMap((problem) => [...sessionsOf(problem)]));
    const top = problems.filter(({ sessions }) => sessions > 1).slice(0, MOST_COMPARED);
    return Array.from(groups, ([name, ids]) => {
      const among = (set: ReadonlySet<string>): Proportion =>
        proportion(ids.filter((id) => set.has(id)).length, ids.length);
      return {
        name: redactor.redact(name),
        withFindings: among(troubled),
        problems: top.map((problem) => ({ id: problem.id, share: among(sessionsOf(problem)) })),
      };
    }).sort((a, b) => b.withFindings.of - a.withFindings.of || a.name.localeCompare(b.name));
  }

  #halvesOf(projectIds: readonly string[]): { total: number; later: Set<string> } {
    let halves = this.#halves.get(projectIds.join());
    if (!halves) {
      const ids = this.#all.flatMap(({ id, projectId }) => (projectIds.includes(projectId) ? id : []));
      halves = { total: ids.length, later: new Set(ids.slice(Math.ceil(ids.length / 2))) };
      this.#halves.set(projectIds.join(), halves);
    }
    return halves;
  }
}
