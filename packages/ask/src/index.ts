export { type AskOptions, type AskPlan, planAsking } from './plan-asking.js';
export { type AskOutcome, runAsking } from './run-asking.js';
export {
  type AnswerCounts,
  type AnsweredQuestion,
  type AnswerGroup,
  type AnswerKey,
  type SessionAnswer,
  storedQuestions,
  summariseAsking,
} from './summary.js';
