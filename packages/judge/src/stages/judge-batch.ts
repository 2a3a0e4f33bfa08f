import { createHash } from 'node:crypto';
import { type Reading, renderPacket } from '@touchstone/batcher';
import { type CallMeter, callModel, isModelError } from '@touchstone/models';
import { SendCheckError } from '@touchstone/redact';
import { closerLooks, lookCloser } from '../closer/look-closer.js';
import type { Candidate, Expectation } from '../findings/finding.js';
import { findingContext } from '../findings/finding-context.js';
import { emptyTally, type Tally } from '../findings/tally.js';
import { checkExpectation, needsExpectation } from '../gates/lookback-gate.js';
import { matchSession } from '../gates/match-session.js';
import {
  type CheckedRecord,
  checkQuotes,
  evidenceOf,
  type PlacedRecord,
  type QuoteFault,
} from '../gates/quote-check.js';
import { requote } from '../gates/requote.js';
import { asReviewed, type Refutation, review } from '../review/review.js';
import type { Reviewable } from '../review/review-packets.js';
import { REVIEW_PROMPT } from '../review/review-prompt.js';
import { labelsPerReply, leastStageBOutput, outputTokens } from './call-limits.js';
import { expectationSources } from './expectations.js';
import { inLanguage } from './language.js';
import { type RecordLimits, type RecordPacket, recordPackets } from './record-packets.js';
import { type Label, STAGE_B_REPLY, STAGE_B_WIRE } from './replies.js';
import { type StageOptions, stageA } from './stage-a.js';
import { STAGE_A_PROMPT } from './stage-a-prompt.js';
import { STAGE_B_PROMPT } from './stage-b-prompt.js';

export interface BatchOptions extends StageOptions {
  /** Drop findings that cannot show where the expectation was set. The default is true. */
  readonly lookback?: boolean;
  /** Review what passes the gates. It and the closer look need windows that were read with `fuller`. */
  readonly verify?: boolean;
}

/** How far the model's word on one reading can be relied on. */
export interface ReadingDoubt {
  /** Its records. One that names no session counts for every reading of the batch. */
  readonly records: number;
  /** Those that were dropped for a wrong id or quote. */
  readonly lost: number;
  /** The server may have cut the prompt, and nothing would show it. */
  readonly unchecked: boolean;
}

export interface BatchResult {
  /** For each reading, in order, what passed the gates. */
  readonly candidates: readonly (readonly Candidate[])[];
  /** For each reading, in order, what the review dropped. */
  readonly refutations: readonly (readonly Refutation[])[];
  /** One for each reading, in order. */
  readonly doubts: readonly ReadingDoubt[];
  readonly tally: Tally;
}

/** What became of a record that passed the quote check. */
type Verdict = { readonly checked: CheckedRecord } & (
  | { readonly candidate: Candidate; readonly refutedBy?: string }
  | { readonly candidate?: undefined }
);

/** No context is smaller than 2,048 tokens. */
const ALWAYS_FITS_TOKENS = 2000;

/** Changes whenever a prompt that was used does. */
function promptVersion(verify = false): string {
  return createHash('sha256')
    .update(STAGE_A_PROMPT + STAGE_B_PROMPT + (verify ? REVIEW_PROMPT : ''))
    .digest('hex')
    .slice(0, 8);
}

async function stageB({ text, records }: RecordPacket, options: BatchOptions): Promise<[CheckedRecord, Label][]> {
  const labelsOf = (labels: readonly Label[], index: number): Label[] =>
    labels.filter(({ record }) => record === String(index + 1));
  const { labels } = await callModel({
    ...options,
    name: 'stage_b',
    system: inLanguage(STAGE_B_PROMPT, options.language),
    user: text,
    schema: STAGE_B_REPLY,
    wireSchema: STAGE_B_WIRE,
    maxOutputTokens: Math.min(outputTokens(options.model.contextTokens), 2000 + 500 * records.length),
    leastOutputTokens: leastStageBOutput(records.length, options.model),
    // A record that is left without a label would be lost without a trace.
    validate: (reply) => {
      const faulty = records.findIndex((_, index) => labelsOf(reply.labels, index).length !== 1);
      return faulty < 0 ? undefined : `record ${faulty + 1} does not have exactly one label`;
    },
  });
  return records.flatMap((record, index) =>
    labelsOf(labels, index).map((label): [CheckedRecord, Label] => [record, label]),
  );
}

function toCandidate(
  checked: CheckedRecord,
  label: Label,
  expectation: Expectation | undefined,
  options: BatchOptions,
): Candidate {
  const { record, session, act } = checked;
  const { dimension } = label;
  const secondary = [...new Set(label.secondary)].filter((other) => other !== dimension && other !== 'other');
  const evidence = evidenceOf(checked, options.redactor);
  return {
    session: session.reading.session,
    turn: act.turn,
    act: { key: act.key, position: act.position, moment: act.turnKey },
    at: act.at,
    dimension,
    secondary: dimension === 'other' ? [] : secondary.slice(0, 2),
    title: record.title,
    said: record.said,
    diverged: record.diverged,
    reasoning: label.reasoning,
    resolved: record.resolved,
    quotes: evidence.map(({ text }) => text),
    evidence,
    expectation: expectation && {
      ...expectation,
      quote: options.redactor.redact(expectation.quote),
      path: expectation.path && options.redactor.redact(expectation.path),
    },
    fix: label.rule,
    severity: label.severity,
    cause: label.cause,
    context: findingContext(checked, options.redactor),
    model: options.model.name,
    promptVersion: promptVersion(options.verify),
  };
}

/** Takes checked records through stage B, the lookback gate and any review. */
async function weigh(
  records: readonly CheckedRecord[],
  limits: RecordLimits,
  options: BatchOptions,
): Promise<Verdict[]> {
  const { redactor, lookback = true } = options;
  const gated: Verdict[] = [];
  const passed: Reviewable[] = [];
  for (const recordPacket of recordPackets(records, limits, redactor)) {
    for (const [checked, label] of await stageB(recordPacket, options)) {
      const expectation = checkExpectation(
        label.expectation,
        expectationSources(checked.session, redactor),
        checked.act.position,
      );
      if (lookback && !expectation && needsExpectation(label.dimension)) gated.push({ checked });
      else passed.push({ checked, candidate: toCandidate(checked, label, expectation, options) });
    }
  }
  if (!options.verify) return [...gated, ...passed];
  const reviews = await review(passed, limits, options);
  const reviewed = passed.map((one): Verdict => {
    const said = reviews.get(one);
    return said?.keep ? { ...one, candidate: asReviewed(one.candidate, said) } : { ...one, refutedBy: said?.reasoning };
  });
  return [...gated, ...reviewed];
}

/** Does further work. False if one of its calls failed, could not be sent or could not be paid for. */
async function succeeds(work: () => Promise<void>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    const isBudget = error instanceof Error && error.name === 'BudgetError';
    if (isModelError(error) ? error.kind !== 'aborted' : error instanceof SendCheckError || isBudget) return false;
    throw error;
  }
}

/** Passes calls on to `meter`, and tells of each reply to a long prompt that does not say how much of it was read. */
function watchUsage(meter: CallMeter | undefined, onUnchecked: () => void): CallMeter {
  return {
    async begin(...call) {
      const ticket = await meter?.begin(...call);
      return {
        outputTokens: ticket?.outputTokens,
        async settle(outcome) {
          if (outcome.estimated && !outcome.failure && outcome.spend.inputTokens > ALWAYS_FITS_TOKENS) onUnchecked();
          await ticket?.settle(outcome);
        },
      };
    },
  };
}

/** Judges one batch: stage A, the quote check, stage B, the lookback gate, any review and any closer look. A failure is thrown. */
export async function judgeBatch(readings: readonly Reading[], given: BatchOptions): Promise<BatchResult> {
  const { model, redactor } = given;
  let unchecked = false;
  const meter = watchUsage(given.meter, () => {
    unchecked = model.contextTokens === undefined;
  });
  const options = { ...given, meter };
  const packet = renderPacket(readings, redactor);
  const { records, look } = await stageA(packet.text, options);

  const named = records.map((record) => ({ record, session: matchSession(record.session, packet.sessions) }));
  const placed = packet.sessions.flatMap((session) =>
    named.filter((one): one is PlacedRecord => one.session === session),
  );
  const faults = new Map<PlacedRecord, QuoteFault>();
  const check = (some: readonly PlacedRecord[]): CheckedRecord[] =>
    some.flatMap((one) => {
      const result = checkQuotes(one);
      if (typeof result === 'string') faults.set(one, result);
      return typeof result === 'string' ? [] : result;
    });
  const checked = check(placed);

  const limits = {
    tokens: Math.min(...readings.map(({ window }) => window.batchTokens)),
    records: labelsPerReply(model.contextTokens),
  };
  const verdicts = await weigh(checked, limits, options);
  // Further requests come last, so that neither their cost nor their failure can lose what the first gave.
  const misquoted = placed.filter((one) => faults.get(one) === 'quoteNotFound');
  if (misquoted.length > 0) {
    await succeeds(async () => {
      const mended = await requote(misquoted, checked, options);
      verdicts.push(...(await weigh([...mended.values()], limits, options)));
      for (const one of mended.keys()) faults.delete(one);
    });
  }
  const tally = { ...emptyTally(), records: records.length };
  const looks = closerLooks(look, packet.sessions, redactor);
  if (looks.length > 0) {
    const looked = await succeeds(async () => {
      const more = await lookCloser(looks, checked, limits.tokens, options);
      verdicts.push(...(await weigh(check(more.placed), limits, options)));
      placed.push(...more.placed);
      tally.records += more.records;
    });
    if (!looked) tally.notLookedAt = looks.flatMap(({ suspicions }) => suspicions).length;
  }

  const unknownSession = tally.records - placed.length;
  tally.unknownSession = unknownSession;
  for (const fault of placed.flatMap((one) => faults.get(one) ?? [])) tally[fault]++;
  const candidates = packet.sessions.map((): Candidate[] => []);
  const refutations = packet.sessions.map((): Refutation[] => []);
  for (const verdict of verdicts) {
    const index = packet.sessions.findIndex(({ id }) => id === verdict.checked.session.id);
    if (!verdict.candidate) tally.lookback++;
    else if (verdict.refutedBy === undefined) candidates[index]?.push(verdict.candidate);
    else refutations[index]?.push({ candidate: verdict.candidate, reasoning: verdict.refutedBy });
  }
  const doubts = packet.sessions.map((session) => {
    const own = placed.filter((one) => one.session.id === session.id);
    const lost = own.filter((one) => faults.has(one) && faults.get(one) !== 'alreadyRead');
    return { records: own.length + unknownSession, lost: lost.length + unknownSession, unchecked };
  });
  return { candidates, refutations, doubts, tally: { ...tally, refuted: refutations.flat().length } };
}
