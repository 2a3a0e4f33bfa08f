import { textTokens } from '@touchstone/batcher';
import { type CallOptions, callModel } from '@touchstone/models';
import type { Redacted } from '@touchstone/redact';
import { leastStageAOutput, outputTokens } from './call-limits.js';
import { inLanguage } from './language.js';
import { type Look, STAGE_A_REPLY, STAGE_A_WIRE, type StageARecord } from './replies.js';
import { STAGE_A_PROMPT } from './stage-a-prompt.js';

export interface StageOptions extends Pick<CallOptions<unknown>, 'model' | 'redactor' | 'signal' | 'meter'> {
  /** Of titles, accounts and rules. The default is English. */
  readonly language?: string;
}

/** Makes one call of stage A. A further request explains itself in `more`, and `taken` is the reply's room that it uses. */
export function stageA(
  user: Redacted,
  options: StageOptions,
  { more = '', taken = 0 } = {},
): Promise<{ records: StageARecord[]; look: Look[] }> {
  const room = outputTokens(options.model.contextTokens);
  return callModel({
    ...options,
    name: 'stage_a',
    system: inLanguage(STAGE_A_PROMPT, options.language) + (more && `\n\n${more}`),
    user,
    schema: STAGE_A_REPLY,
    wireSchema: STAGE_A_WIRE,
    maxOutputTokens: Math.max(Math.ceil(room / 4), room - taken - textTokens(more)),
    leastOutputTokens: leastStageAOutput(textTokens(user), options.model),
  });
}
