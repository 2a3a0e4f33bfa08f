import { keyOf, NO_KEY, type Profile } from './profile.js';

// These bounds keep the work for each finding constant, however many groups there are.
const GROUPS_PER_KEY = 48;
const TERMS_PER_FINDING = 12;
const KEYS_PER_FINDING = TERMS_PER_FINDING + 6;
const MOST_VOTES = 128;
const LENGTH = 6;
/** Of the leading group's votes. */
const LEAST_SHARE = 0.4;
const LEAST_TERM_WEIGHT = 0.12;

/** An index from what a finding holds to the few groups that are worth comparing it with. Groups are numbers. */
export class Shortlist {
  /** The groups that last took in a finding with a key: `#counts[key]` of them, from `#starts[key]` on. */
  readonly #groups: Int32Array;
  readonly #starts: Int32Array;
  readonly #counts: Uint8Array;
  readonly #votes: Float64Array;
  readonly #voted = new Int32Array(MOST_VOTES + GROUPS_PER_KEY);
  /** The keys of the finding at hand, and what a vote through each weighs. */
  readonly #keys = new Int32Array(KEYS_PER_FINDING);
  readonly #weights = new Float64Array(KEYS_PER_FINDING);
  #keyCount = 0;
  readonly #order = new Int32Array(KEYS_PER_FINDING);

  /** Takes every profile that it will be asked about, to give each key just the room that it needs. */
  constructor(profiles: readonly Profile[]) {
    let room = new Uint8Array(0);
    for (const profile of profiles) {
      this.#takeKeys(profile);
      for (let at = 0; at < this.#keyCount; at++) {
        const key = this.#keys[at] as number;
        if (key >= room.length) {
          const wider = new Uint8Array(key * 2 + 1);
          wider.set(room);
          room = wider;
        }
        room[key] = Math.min((room[key] as number) + 1, GROUPS_PER_KEY);
      }
    }
    this.#starts = new Int32Array(room.length);
    let total = 0;
    for (let key = 0; key < room.length; key++) {
      this.#starts[key] = total;
      total += room[key] as number;
    }
    this.#groups = new Int32Array(total);
    this.#counts = room.fill(0);
    this.#votes = new Float64Array(profiles.length);
  }

  /** The likeliest first. */
  for(profile: Profile): number[] {
    this.#takeKeys(profile);
    const count = this.#vote();
    const votes = this.#votes;
    const voted = this.#voted;
    let most = 0;
    for (let index = 0; index < count; index++) {
      const own = votes[voted[index] as number] as number;
      if (own > most) most = own;
    }
    const best: number[] = [];
    for (let index = 0; index < count; index++) {
      const group = voted[index] as number;
      const own = votes[group] as number;
      if (own < most * LEAST_SHARE) continue;
      let at = best.length;
      for (; at > 0 && (votes[best[at - 1] as number] as number) < own; at--)
        if (at < LENGTH) best[at] = best[at - 1] as number;
      if (at < LENGTH) best[at] = group;
    }
    for (let index = 0; index < count; index++) votes[voted[index] as number] = 0;
    return best;
  }

  /** Notes the group that took in the finding that was last asked about. */
  joined(group: number): void {
    const groups = this.#groups;
    for (let index = 0; index < this.#keyCount; index++) {
      const key = this.#keys[index] as number;
      const start = this.#starts[key] as number;
      const end = start + (this.#counts[key] as number);
      let at = start;
      while (at < end && groups[at] !== group) at++;
      if (at < end) continue;
      if (end - start < GROUPS_PER_KEY) this.#counts[key] = end - start + 1;
      else groups.copyWithin(start, start + 1, at--);
      groups[at] = group;
    }
  }

  #takeKeys({ vector, start, end, title, fix, culprit, cause, cited, paths }: Profile): void {
    this.#keyCount = 0;
    for (let at = start; at < end && this.#keyCount < TERMS_PER_FINDING; at += 3) {
      const weight = vector[at + 1] as number;
      if (weight >= LEAST_TERM_WEIGHT) this.#take(keyOf('term', vector[at] as number), weight);
    }
    this.#take(title, 1);
    this.#take(fix, 0.5);
    if (culprit) this.#take(culprit.key, culprit.hazard ? 2 : 0.3);
    if (cause !== NO_KEY) this.#take(cause, 2);
    if (cited !== NO_KEY) this.#take(cited, 0.5);
    if (paths.length > 0) this.#take(paths[0] as number, 0.5);
  }

  #take(key: number, weight: number): void {
    this.#keys[this.#keyCount] = key;
    this.#weights[this.#keyCount++] = weight;
  }

  /** Fills `#votes` and `#voted`, and returns how many groups got a vote. */
  #vote(): number {
    const keys = this.#keys;
    const counts = this.#counts;
    const order = this.#order;
    // A key that few groups have tells the most, and costs the least.
    for (let index = 0; index < this.#keyCount; index++) {
      const own = counts[keys[index] as number] as number;
      let at = index;
      for (; at > 0 && (counts[keys[order[at - 1] as number] as number] as number) > own; at--)
        order[at] = order[at - 1] as number;
      order[at] = index;
    }
    const votes = this.#votes;
    const voted = this.#voted;
    const groups = this.#groups;
    let count = 0;
    for (let place = 0, left = MOST_VOTES; place < this.#keyCount && left > 0; place++) {
      const index = order[place] as number;
      const key = keys[index] as number;
      const weight = this.#weights[index] as number;
      const start = this.#starts[key] as number;
      const end = start + (counts[key] as number);
      left -= end - start;
      for (let at = start; at < end; at++) {
        const group = groups[at] as number;
        if (votes[group] === 0) voted[count++] = group;
        votes[group] = (votes[group] as number) + weight;
      }
    }
    return count;
  }
}
