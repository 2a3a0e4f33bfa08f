import type { StoredFinding } from '@touchstone/ledger';
import { causeLikeness, conflict, Likeness, SAME_CAUSE } from './likeness.js';
import { type Profile, profileOf } from './profile.js';
import { Shortlist } from './shortlist.js';
import { Terms } from './terms.js';

interface Group {
  readonly members: StoredFinding[];
  /** Its first few findings. A newcomer must be like them on average, and a little like the first, so no chain of near misses can form. */
  readonly exemplars: Profile[];
  /** The first member that blames a command, or the first whose command is a fault in itself. */
  blaming?: Profile;
  /** The first few members with different causes, which the exemplars may be too old to have. */
  readonly causes: Profile[];
}

const EXEMPLARS = 4;
const LEAST_TO_FOUNDER = SAME_CAUSE / 3;

function fit(profile: Profile, group: Group | undefined, measure: (other: Profile) => number): number {
  if (!group || (group.blaming && conflict(profile, group.blaming))) return 0;
  let sum = 0;
  for (const exemplar of group.exemplars) {
    sum += measure(exemplar);
    if (sum < LEAST_TO_FOUNDER) break;
  }
  const namesakes = group.causes.filter((one) => causeLikeness(profile, one) > 0);
  return Math.max(sum / group.exemplars.length, ...namesakes.map(measure));
}

/**
 * Groups findings, given oldest first, by cause. Each joins the group that it is most like, or founds one, and is
 * never moved: later findings cannot change the groups of earlier ones.
 */
export function groupFindings(findings: readonly StoredFinding[]): StoredFinding[][] {
  const [terms, likeness, shortlist] = [new Terms(), new Likeness(), new Shortlist(findings.length)];
  const groups: Group[] = [];
  for (const finding of findings) {
    const profile = profileOf(finding, terms);
    const measure = likeness.to(profile);
    let best = { index: groups.length, score: SAME_CAUSE };
    for (const index of shortlist.for(profile)) {
      const score = fit(profile, groups[index], measure);
      if (score > best.score) best = { index, score };
    }
    const group = groups[best.index] ?? { members: [], exemplars: [], causes: [] };
    groups[best.index] = group;
    group.members.push(finding);
    if (group.exemplars.length < EXEMPLARS) group.exemplars.push(profile);
    if (profile.culprit && (!group.blaming || (profile.culprit.hazard && !group.blaming.culprit?.hazard)))
      group.blaming = profile;
    if (profile.cause && group.causes.length < EXEMPLARS && !group.causes.some(({ cause }) => cause === profile.cause))
      group.causes.push(profile);
    shortlist.add(profile, best.index);
  }
  return groups.map(({ members }) => members);
}
