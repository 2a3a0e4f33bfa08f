import type { Profile } from './profile.js';

// These bounds keep the work for each finding constant, however many groups there are.
const GROUPS_PER_KEY = 24;
const TERMS_PER_FINDING = 12;
const LENGTH = 6;

function eachKey(profile: Profile, visit: (key: string | number, weight: number) => void): void {
  const { terms, weights, culprit, cause, cited, paths, finding } = profile;
  for (let at = 0, used = 0; at < terms.length && used < TERMS_PER_FINDING; at++) {
    const weight = weights[at] ?? 0;
    if (weight < 0.12) continue;
    visit(terms[at] ?? 0, weight);
    used++;
  }
  visit(`title ${finding.title}`, 1);
  visit(`rule ${finding.fix}`, 0.5);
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
    eachKey(profile, (key, weight) => {
      for (const group of this.#groups.get(key) ?? []) {
        if (!votes[group]) voted.push(group);
        votes[group] = (votes[group] ?? 0) + weight;
      }
    });
    const best: number[] = [];
    for (const group of voted) {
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
