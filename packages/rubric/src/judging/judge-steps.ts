import type { Model } from '@touchstone/models';
import type { Redactor } from '@touchstone/redact';
import type { Bundle } from '../bundle/open-bundle.js';
import type { Report } from '../bundle/rows.js';
import type { JudgeCalls } from './judge-calls.js';
import { failedReport, type JudgingStore } from './judging-store.js';
import { isCurrent, isSameSource, type PlannedGroup } from './plan/plan-judging.js';
import { dimensionOutputTokens, dimensionRequest } from './requests/dimension-request.js';
import { askedDimensions, askedVerdict, dimensionsReply, type Rating, verdictReply } from './requests/reply-schemas.js';
import { type Answer, type Outcome, unscored, verdictRequest } from './requests/verdict-request.js';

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
      maxOutputTokens: Math.min(VERDICT_OUTPUT_TOKENS, Math.ceil((model.contextTokens ?? Infinity) / 4)),
    };
  });
  if (!result) return undefined;
  if ('reason' in result) return { outcome: unscored(result.reason), masked: false };
  const { score, red_flag, rationale } = result.value;
  return { outcome: { score, red_flag, rationale, unscored: false }, masked };
}

/** What the steps of a run share. */
export interface JudgingRun {
  readonly bundle: Bundle;
  readonly model: Model;
  readonly redactor: Redactor;
  readonly calls: JudgeCalls;
  readonly store: JudgingStore;
}

function ratingsOf({ dim_scores, dim_rationales }: Report): [string, Rating][] {
  return Object.entries(dim_scores).map(([id, score]) => [id, { score, rationale: dim_rationales[id] ?? '' }]);
}

/** Scores a group's dimensions unless its report is current. Returns the reason if the judge left any unscored. */
export async function scoreDimensions(group: PlannedGroup, run: JudgingRun): Promise<string | undefined> {
  const { bundle, model, redactor, calls, store } = run;
  const { report: earlier, basis } = store.reportOf(group);
  if (isCurrent(earlier, basis, bundle, model.name)) return undefined;
  const scored = store.scoredVerdicts(group);
  if (scored.length === 0) {
    store.addReport(group, failedReport(group, 'No answer has a score, so the dimensions have nothing to rest on.'));
    return undefined;
  }

  const { pack } = bundle.pack;
  const ids = pack.dimensions.map(({ id }) => id);
  const given = new Map<string, Rating>();
  const result = await calls.ask(() => ({
    ...dimensionRequest(pack, scored, { redactor, contextTokens: model.contextTokens }),
    name: 'dimensions',
    schema: dimensionsReply(ids),
    wireSchema: askedDimensions(ids),
    maxOutputTokens: dimensionOutputTokens(pack),
    validate(ratings) {
      for (const [id, rating] of ratings) given.set(id, rating);
      const missing = ids.filter((id) => !given.has(id));
      return missing.length > 0 ? `it gives no score from 1 to 5 for ${missing.join(', ')}` : undefined;
    },
  }));
  if (!result) return undefined;

  const reason = 'reason' in result ? result.reason : undefined;
  const before = earlier ? ratingsOf(earlier) : [];
  const stillHolds = isSameSource(basis, bundle, model.name);
  if (reason !== undefined && before.length > 0 && !stillHolds && !store.begun) {
    // A judge that has never replied may be a slip in the config, which should not cost the earlier scores.
    calls.fail(reason);
    return reason;
  }
  const ratings = new Map([...(stillHolds ? before : []), ...given]);
  const rows = ids.flatMap((id) => [...ratings].filter(([rated]) => rated === id));
  const error = rows.length < ids.length ? reason : undefined;
  store.addReport(group, {
    model: group.model,
    variant: group.variant,
    dim_scores: Object.fromEntries(rows.map(([id, { score }]) => [id, score])),
    dim_rationales: {
      ...Object.fromEntries(rows.map(([id, { rationale }]) => [id, rationale])),
      ...(error !== undefined && { _error: error }),
    },
  });
  return error;
}
