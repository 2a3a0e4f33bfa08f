import { createHash } from 'node:crypto';
import { type Reading, renderPacket, speakerOf, textTokens } from '@touchstone/batcher';
import { type CallMeter, callModel, type Model } from '@touchstone/models';
import type { Redactor } from '@touchstone/redact';
import { labelsPerReply, leastStageAOutput, leastStageBOutput, outputTokens } from './call-limits.js';
import type { Candidate, Expectation } from './finding.js';
import { findingContext } from './finding-context.js';
import { checkExpectation, needsExpectation } from './lookback-gate.js';
import { type CheckedRecord, checkQuotes } from './quote-check.js';
import { type RecordPacket, recordPackets } from './record-packets.js';
import { type Label, STAGE_A_REPLY, STAGE_A_WIRE, STAGE_B_REPLY, STAGE_B_WIRE } from './replies.js';
import { type Refutation, review } from './review.js';
import type { Reviewable } from './review-packets.js';
import { REVIEW_PROMPT } from './review-prompt.js';
import { STAGE_A_PROMPT } from './stage-a-prompt.js';
import { STAGE_B_PROMPT } from './stage-b-prompt.js';
import { emptyTally, type Tally } from './tally.js';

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

export interface BatchResult {
  /** For each reading, in order, what passed the gates. */
  readonly candidates: readonly (readonly Candidate[])[];
  /** For each reading, in order, what the review dropped. */
  readonly refutations: readonly (readonly Refutation[])[];
  readonly tally: Tally;
}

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
    cause: label.cause,
    context: findingContext(checked, options.redactor),
    model: options.model.name,
    promptVersion: promptVersion(options.verify),
  };
}

/** Judges one batch: stage A, the quote check, stage B, the lookback gate and any review. A failure is thrown. */
export async function judgeBatch(readings: readonly Reading[], options: BatchOptions): Promise<BatchResult> {
  const { model, redactor, lookback = true } = options;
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

  const tally = { ...emptyTally(), records: records.length };
  const checked: CheckedRecord[] = [];
  for (const record of records) {
    const result = checkQuotes(record, packet);
    if (typeof result === 'string') tally[result]++;
    else checked.push(result);
  }
  checked.sort((a, b) => packet.sessions.indexOf(a.session) - packet.sessions.indexOf(b.session));

  const passed: Reviewable[] = [];
  const limits = {
    tokens: Math.min(...readings.map(({ window }) => window.batchTokens)),
    records: labelsPerReply(model.contextTokens),
  };
  for (const recordPacket of recordPackets(checked, limits, redactor)) {
    for (const [record, label] of await stageB(recordPacket, options)) {
      const expectation = checkExpectation(label.expectation, record.session.sources, record.act.position);
      if (lookback && !expectation && needsExpectation(label.dimension)) tally.lookback++;
      else passed.push({ checked: record, candidate: toCandidate(record, label, expectation, options) });
    }
  }

  const refuted = options.verify ? await review(passed, limits, options) : undefined;
  const bySession = packet.sessions.map((session) => passed.filter(({ checked }) => checked.session === session));
  const kept = (one: Reviewable): Candidate[] => {
    if (!refuted) return [one.candidate];
    return refuted.has(one) ? [] : [{ ...one.candidate, verified: true }];
  };
  const dropped = (one: Reviewable): Refutation[] => {
    const reasoning = refuted?.get(one);
    return reasoning === undefined ? [] : [{ candidate: one.candidate, reasoning }];
  };
  return {
    candidates: bySession.map((own) => own.flatMap(kept)),
    refutations: bySession.map((own) => own.flatMap(dropped)),
    tally: { ...tally, refuted: refuted?.size ?? 0 },
  };
}
