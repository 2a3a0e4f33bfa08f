import { createHash } from 'node:crypto';
import { type Reading, renderPacket, speakerOf, textTokens } from '@touchstone/batcher';
import { type CallMeter, callModel, isModelError, type Model } from '@touchstone/models';
import { type Redactor, SendCheckError } from '@touchstone/redact';
import type { Candidate, Expectation } from '../findings/finding.js';
import { findingContext } from '../findings/finding-context.js';
import { emptyTally, type Tally } from '../findings/tally.js';
import { checkExpectation, needsExpectation } from '../gates/lookback-gate.js';
import { matchSession } from '../gates/match-session.js';
import { type CheckedRecord, checkQuotes, type PlacedRecord, type QuoteFault } from '../gates/quote-check.js';
import { requote } from '../gates/requote.js';
import { type Refutation, review } from '../review/review.js';
import type { Reviewable } from '../review/review-packets.js';
import { REVIEW_PROMPT } from '../review/review-prompt.js';
import { labelsPerReply, leastStageAOutput, leastStageBOutput, outputTokens } from './call-limits.js';
import { type RecordLimits, type RecordPacket, recordPackets } from './record-packets.js';
import { type Label, STAGE_A_REPLY, STAGE_A_WIRE, STAGE_B_REPLY, STAGE_B_WIRE } from './replies.js';
import { STAGE_A_PROMPT } from './stage-a-prompt.js';
import { STAGE_B_PROMPT } from './stage-b-prompt.js';

export interface BatchOptions {
  readonly model: Model;
  readonly redactor: Redactor;
  /** Drop findings that cannot show where the expectation was set. The default is true. */
  readonly lookback?: boolean;
  /** Review what passes the gates. The windows should have been read with `fuller`. */
  readonly verify?: boolean;
  readonly signal?: AbortSignal;
  readonly meter?: CallMeter;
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
    system: STAGE_B_PROMPT,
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
  const evidence = checked.quotes.map(({ block, text }) => ({
    text: options.redactor.redact(text),
    turn: block.turn,
    speaker: speakerOf(block),
    key: block.key,
    position: block.position,
  }));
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
      const expectation = checkExpectation(label.expectation, checked.session.sources, checked.act.position);
      if (lookback && !expectation && needsExpectation(label.dimension)) gated.push({ checked });
      else passed.push({ checked, candidate: toCandidate(checked, label, expectation, options) });
    }
  }
  if (!options.verify) return [...gated, ...passed];
  const refuted = await review(passed, limits, options);
  const reviewed = passed.map((one): Verdict => {
    const refutedBy = refuted.get(one);
    return refutedBy === undefined
      ? { ...one, candidate: { ...one.candidate, verified: true } }
      : { ...one, refutedBy };
  });
  return [...gated, ...reviewed];
}

/** Whether a call failed, could not be sent or could not be paid for. */
function isFailedCall(error: unknown): boolean {
  if (isModelError(error)) return error.kind !== 'aborted';
  return error instanceof SendCheckError || (error instanceof Error && error.name === 'BudgetError');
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

/** Judges one batch: stage A, the quote check, stage B, the lookback gate and any review. A failure is thrown. */
export async function judgeBatch(readings: readonly Reading[], given: BatchOptions): Promise<BatchResult> {
  const { model, redactor } = given;
  let unchecked = false;
  const meter = watchUsage(given.meter, () => {
    unchecked = model.contextTokens === undefined;
  });
  const options = { ...given, meter };
  const packet = renderPacket(readings, redactor);
  const { records } = await callModel({
    ...options,
    name: 'stage_a',
    system: STAGE_A_PROMPT,
    user: packet.text,
    schema: STAGE_A_REPLY,
    wireSchema: STAGE_A_WIRE,
    maxOutputTokens: outputTokens(model.contextTokens),
    leastOutputTokens: leastStageAOutput(textTokens(packet.text), model),
  });

  const named = records.map((record) => ({ record, session: matchSession(record.session, packet.sessions) }));
  const placed = packet.sessions.flatMap((session) =>
    named.filter((one): one is PlacedRecord => one.session === session),
  );
  const checked: CheckedRecord[] = [];
  const faults = new Map<PlacedRecord, QuoteFault>();
  for (const one of placed) {
    const result = checkQuotes(one);
    if (typeof result === 'string') faults.set(one, result);
    else checked.push(result);
  }

  const limits = {
    tokens: Math.min(...readings.map(({ window }) => window.batchTokens)),
    records: labelsPerReply(model.contextTokens),
  };
  const verdicts = await weigh(checked, limits, options);
  // The second request comes last, so that neither its cost nor its failure can lose what the first gave.
  const misquoted = placed.filter((one) => faults.get(one) === 'quoteNotFound');
  if (misquoted.length > 0) {
    try {
      const mended = await requote(misquoted, checked, options);
      verdicts.push(...(await weigh([...mended.values()], limits, options)));
      for (const one of mended.keys()) faults.delete(one);
    } catch (error) {
      if (!isFailedCall(error)) throw error;
    }
  }

  const unknownSession = records.length - placed.length;
  const tally = { ...emptyTally(), records: records.length, unknownSession };
  for (const fault of faults.values()) tally[fault]++;
  const candidates = packet.sessions.map((): Candidate[] => []);
  const refutations = packet.sessions.map((): Refutation[] => []);
  for (const verdict of verdicts) {
    const index = packet.sessions.indexOf(verdict.checked.session);
    if (!verdict.candidate) tally.lookback++;
    else if (verdict.refutedBy === undefined) candidates[index]?.push(verdict.candidate);
    else refutations[index]?.push({ candidate: verdict.candidate, reasoning: verdict.refutedBy });
  }
  const doubts = packet.sessions.map((session) => {
    const own = placed.filter((one) => one.session === session);
    const lost = own.filter((one) => faults.has(one) && faults.get(one) !== 'alreadyRead');
    return { records: own.length + unknownSession, lost: lost.length + unknownSession, unchecked };
  });
  return { candidates, refutations, doubts, tally: { ...tally, refuted: refutations.flat().length } };
}
