export { RULE } from './marker-judge.js';
