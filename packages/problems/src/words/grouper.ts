import { causeLikeness, conflict, Likeness, SAME_CAUSE } from './likeness.js';
import type { Profiled } from './outline.js';
import { NO_KEY, type Profile } from './profile.js';
import { Shortlist } from './shortlist.js';

interface Group {
  readonly members: Profiled[];
  /** Its first few findings. A newcomer must be like them on average, and a little like the first, so no chain of near misses can form. */
  readonly exemplars: Profile[];
  /** The first member that blames a command, or the first whose command is a fault in itself. */
  blaming: Profile | undefined;
  /** The first few members with different causes, which the exemplars may be too old to have. */
  readonly causes: Profile[];
}

const EXEMPLARS = 4;
const LEAST_TO_FOUNDER = SAME_CAUSE / 3;

export const byId = (a: { id: string }, b: { id: string }): number => Number(a.id > b.id) - Number(a.id < b.id);

function fit(profile: Profile, group: Group, likeness: Likeness): number {
  if (group.blaming && conflict(profile, group.blaming)) return 0;
  let sum = 0;
  let ofNamesake = 0;
  let measured = 0;
  const { exemplars, causes } = group;
  // An exemplar is often among the causes too, and is measured once for both.
  for (const exemplar of exemplars) {
    const own = likeness.between(profile, exemplar);
    if (exemplar === causes[measured]) {
      measured++;
      if (own > SAME_CAUSE && causeLikeness(profile, exemplar) > 0) ofNamesake = Math.max(ofNamesake, own);
    }
    sum += own;
    if (sum < LEAST_TO_FOUNDER) break;
  }
  for (; measured < causes.length; measured++) {
    const other = causes[measured] as Profile;
    if (causeLikeness(profile, other) > 0) ofNamesake = Math.max(ofNamesake, likeness.between(profile, other));
  }
  return Math.max(sum / exemplars.length, ofNamesake);
}

function found(founder: Profiled): Group {
  const { profile } = founder;
  const causes = profile.cause === NO_KEY ? [] : [profile];
  return { members: [founder], exemplars: [profile], blaming: profile.culprit && profile, causes };
}

function join(group: Group, member: Profiled): void {
  const { profile } = member;
  const { members, exemplars, blaming, causes } = group;
  members.push(member);
  if (exemplars.length < EXEMPLARS) exemplars.push(profile);
  if (profile.culprit && (!blaming || (profile.culprit.hazard && !blaming.culprit?.hazard))) group.blaming = profile;
  if (profile.cause !== NO_KEY && causes.length < EXEMPLARS && !causes.some(({ cause }) => cause === profile.cause))
    causes.push(profile);
}

/**
 * Groups findings by cause, oldest first. Each joins the group that it is most like, or founds one, and is never
 * moved: later findings cannot change the groups of earlier ones.
 */
export class Grouper {
  /** Newest first. */
  readonly #waiting: Profiled[];
  readonly #groups: Group[] = [];
  readonly #likeness = new Likeness();
  readonly #shortlist: Shortlist;

  constructor(findings: readonly Profiled[]) {
    this.#waiting = findings.toSorted((a, b) => b.time - a.time || byId(b, a));
    this.#shortlist = new Shortlist(findings.map(({ profile }) => profile));
  }

  /** Places some more findings, for a caller that has other work to do in between. False once none is left. */
  advance(count: number): boolean {
    for (let left = Math.min(count, this.#waiting.length); left > 0; left--)
      this.#place(this.#waiting.pop() as Profiled);
    return this.#waiting.length > 0;
  }

  /** Places the rest, and gives each group's findings, oldest first. */
  finish(): Profiled[][] {
    this.advance(this.#waiting.length);
    return this.#groups.map(({ members }) => members);
  }

  #place(finding: Profiled): void {
    const groups = this.#groups;
    let best = groups.length;
    let bestScore = SAME_CAUSE;
    for (const index of this.#shortlist.for(finding.profile)) {
      const score = fit(finding.profile, groups[index] as Group, this.#likeness);
      if (score <= bestScore) continue;
      best = index;
      bestScore = score;
    }
    if (best === groups.length) groups.push(found(finding));
    else join(groups[best] as Group, finding);
    this.#shortlist.joined(best);
  }
}
