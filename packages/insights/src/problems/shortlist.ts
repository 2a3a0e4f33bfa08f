import type { Profile } from './profile.js';

// These bounds keep the work for each finding constant, however many groups there are.
const GROUPS_PER_KEY = 48;
const TERMS_PER_FINDING = 12;
const MOST_VOTES = 128;
const LENGTH = 6;
/** Of the leading group's votes. */
const LEAST_SHARE = 0.4;

function eachKey(profile: Profile, visit: (key: string | number, weight: number) => void): void {
  const { terms, weights, culprit, cause, cited, paths, finding } = profile;
  for (let at = 0, used = 0; at < terms.length && used < TERMS_PER_FINDING; at++) {
    const weight = weights[at] ?? 0;
    if (weight < 0.12) continue;
    visit(terms[at] ?? 0, weight);
    used++;
  }
  visit(finding.title, 1);
  visit(finding.fix, 0.5);
  if (culprit) visit(`command ${culprit.name}`, culprit.hazard ? 2 : 0.3);
  if (cause) visit(`cause ${cause}`, 2);
  if (cited) visit(`cited ${cited}`, 0.5);
  if (paths[0]) visit(`path ${paths[0]}`, 0.5);
}

/** An index from what a finding holds to the few groups that are worth comparing it with. Groups are numbers. */
export class Shortlist {
  /** The groups that last took in a finding with this key. */
  readonly #groups = new Map<string | number, number[]>();
  readonly #votes: Float64Array;

  constructor(mostGroups: number) {
    this.#votes = new Float64Array(mostGroups);
  }

  add(profile: Profile, group: number): void {
    eachKey(profile, (key) => {
      const groups = this.#groups.get(key);
      if (!groups) this.#groups.set(key, [group]);
      else if (!groups.includes(group) && groups.push(group) > GROUPS_PER_KEY) groups.shift();
    });
  }

  /** The likeliest first. */
  for(profile: Profile): number[] {
    const votes = this.#votes;
    const voted: number[] = [];
    const lists: { groups: readonly number[]; weight: number }[] = [];
    eachKey(profile, (key, weight) => {
      const groups = this.#groups.get(key);
      if (groups) lists.push({ groups, weight });
    });
    let left = MOST_VOTES;
    // A key that few groups have tells the most, and costs the least.
    for (const { groups, weight } of lists.sort((a, b) => a.groups.length - b.groups.length)) {
      if (left <= 0) break;
      left -= groups.length;
      for (const group of groups) {
        if (!votes[group]) voted.push(group);
        votes[group] = (votes[group] ?? 0) + weight;
      }
    }
    const least = voted.reduce((most, group) => Math.max(most, votes[group] ?? 0), 0) * LEAST_SHARE;
    const best: number[] = [];
    for (const group of voted) {
      if ((votes[group] ?? 0) < least) continue;
      let at = best.length;
      while (at > 0 && (votes[best[at - 1] ?? 0] ?? 0) < (votes[group] ?? 0)) at--;
      if (at === LENGTH) continue;
      best.splice(at, 0, group);
      if (best.length > LENGTH) best.pop();
    }
    for (const group of voted) votes[group] = 0;
    return best;
  }
}
