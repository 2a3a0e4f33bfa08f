export { type Confusion, type ConfusionCounts, confusion, kappa } from './agreement.js';
export {
  differenceInterval,
  fisherTest,
  type Interval,
  type Measure,
  type Proportion,
  proportion,
  type Share,
  wilsonInterval,
} from './proportion.js';
