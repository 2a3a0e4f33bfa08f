import type { Usage } from './model.js';
import { ModelError } from './model-error.js';

export function aborted(): ModelError {
  return new ModelError('aborted', 'The model call was stopped before it finished.');
}

export function timedOut(who: string, timeoutMs: number): ModelError {
  const message = `No answer came from ${who} within ${timeoutMs / 1000} s; raise timeout_s if the model is slow.`;
  return new ModelError('timeout', message);
}

export function cutOff(usage: Usage | undefined): ModelError {
  const message = 'The reply was cut off at the output limit; raise max_output_tokens or set suppress_thinking.';
  return new ModelError('cut-off', message, { usage });
}

export function refused(usage: Usage | undefined): ModelError {
  return new ModelError('refused', 'The model refused to answer; try another model.', { usage });
}

export function overflow(usage?: Usage): ModelError {
  const message = "The prompt does not fit the model's context; set context_tokens to the size that the model has.";
  return new ModelError('overflow', message, { usage });
}
