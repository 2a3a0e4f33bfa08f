export { type Confusion, type ConfusionCounts, confusion, kappa } from './agreement.js';
export { differenceInterval, fisherTest, type Share } from './compare-shares.js';
export { type Interval, type Measure, type Proportion, proportion, wilsonInterval } from './proportion.js';
