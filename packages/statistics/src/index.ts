export type { Share } from './compare-shares.js';
export { differenceInterval, fisherTest } from './compare-shares.js';
export { type Confusion, type ConfusionCounts, confusion } from './confusion.js';
export { kappa } from './kappa.js';
export { type Interval, type Measure, type Proportion, proportion, wilsonInterval } from './proportion.js';
