import { askedVerdict, verdictReply } from './requests/reply-schemas.js';
import { type Answer, type Outcome, unscored, verdictRequest } from './requests/verdict-request.js';
import type { JudgingRun } from './score-dimensions.js';

/** Far more than a verdict takes, since a local model's thinking counts against it. */
const VERDICT_OUTPUT_TOKENS = 2000;

/** Asks for one verdict. A failure gives an unscored one with the reason, and a stopped run none. */
export async function judgeAnswer(
  answer: Answer,
  { bundle, model, redactor, calls }: JudgingRun,
): Promise<{ outcome: Outcome; masked: boolean } | undefined> {
  let masked = false;
  const result = await calls.ask(() => {
    const request = verdictRequest(bundle.pack.pack, answer, redactor);
    masked = request.masked;
    return {
      ...request,
      name: 'verdict',
      schema: verdictReply,
      wireSchema: askedVerdict,
      maxOutputTokens: Math.min(
        VERDICT_OUTPUT_TOKENS,
        Math.ceil((model.contextTokens ?? Number.POSITIVE_INFINITY) / 4),
      ),
    };
  });
  if (!result) return undefined;
  if ('reason' in result) return { outcome: unscored(result.reason), masked: false };
  const { score, red_flag, rationale } = result.value;
  return { outcome: { score, red_flag, rationale, unscored: false }, masked };
}
