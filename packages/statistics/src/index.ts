export { type Confusion, type ConfusionCounts, confusion } from './confusion.js';
export { kappa } from './kappa.js';
export { type Measure, type Proportion, proportion } from './proportion.js';
export { type Interval, wilsonInterval } from './wilson-interval.js';
