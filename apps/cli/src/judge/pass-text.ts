import type { Estimate, JudgedPass, SpendTotals, Tally } from '@touchstone/core';
import { count, dollars, number } from '../terminal/format.js';

export function describeCost(tokens: number, costUsd: number | null): string {
  const cost = costUsd === null ? 'cost unknown: no price is configured for this model' : `about ${dollars(costUsd)}`;
  return `about ${number(Number(tokens.toPrecision(2)))} tokens, ${cost}`;
}

export function describeEstimate({ sessions, batches, inputTokens, outputTokens, costUsd }: Estimate): string {
  return `${count(sessions, 'session')} in ${count(batches, 'batch', 'batches')}, ${describeCost(inputTokens + outputTokens, costUsd)}`;
}

export function describeSpend({
  calls,
  inputTokens,
  outputTokens,
  costUsd,
  estimatedCalls,
  unpricedCalls,
}: SpendTotals): string {
  const unpriced =
    unpricedCalls > 0 && costUsd === 0
      ? 'no price configured'
      : `${dollars(costUsd)} and ${count(unpricedCalls, 'call')} without a price`;
  const estimated = estimatedCalls > 0 ? ` (${number(estimatedCalls)} estimated)` : '';
  const cost = unpricedCalls > 0 ? unpriced : dollars(costUsd);
  return `${count(calls, 'call')}${estimated}, ${number(inputTokens)} tokens in, ${number(outputTokens)} out, ${cost}`;
}

const DROPS: Record<Exclude<keyof Tally, 'records' | 'notLookedAt'>, string> = {
  unknownSession: 'named no session of the packet',
  quoteNotFound: 'had a quote that is not in the log',
  quoteTooShort: 'had no quote of 8 characters',
  alreadyRead: 'quoted only turns judged before',
  lookback: 'showed no earlier expectation',
  refuted: 'refuted on review',
  repeated: 'repeated a finding',
};

/** What of a session goes to a model. */
export function describeContent(fileContents: boolean | undefined): string {
  const passages = fileContents ? ', passages of files that it read' : '';
  return `prompts, the agent's messages and commands, excerpts of its edits and output${passages}, and its instructions`;
}

export function describeTally(tally: Partial<Tally>): string {
  const drops = Object.entries(DROPS).flatMap(([gate, why]) => {
    const dropped = tally[gate as keyof Tally];
    return dropped ? [`${number(dropped)} ${why}`] : [];
  });
  const left = tally.notLookedAt ? `; the closer look at ${count(tally.notLookedAt, 'suspicion')} failed` : '';
  return `${count(tally.records ?? 0, 'record')}, ${drops.length > 0 ? `dropped: ${drops.join(', ')}` : 'none dropped'}${left}`;
}

export function describeResult({ sessions, findings, replaced }: JudgedPass): string {
  const again = replaced > 0 ? `, ${number(replaced)} found again` : '';
  return `${count(sessions, 'session')}, ${count(findings.length, 'new finding')}${again}`;
}

export function noLogsFound(searched: readonly string[]): string {
  return `No agent logs were found in ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(searched)}. Name a log or a folder of logs, or try \`touchstone demo\`.`;
}
