import type {
  BundlePlan,
  JudgeBundleRequest,
  JudgingFailure,
  JudgingResult,
  PlannedRequest,
  ReplayCounts,
} from '@touchstone/core';
import { EXIT, type ExitCode } from '../exit-code.js';
import { describeCost, describeSpend } from '../judge/pass-text.js';
import { remarkOnReplay } from '../judge/report-pass.js';
import type { WebFlags } from '../monitor/monitor.js';
import { count, number } from '../terminal/format.js';
import { fields, oneLine, plain, print, printJson, remark, streams } from '../terminal/terminal.js';
import { reportScorecard } from './scorecard.js';

export interface JudgeBundleFlags extends WebFlags, JudgeBundleRequest {
  readonly bundle: string;
  readonly yes?: boolean;
  readonly failUnder?: number;
  readonly json?: boolean;
}

const MOST_FAILURES_SHOWN = 5;

/** Says what has changed, what is to be sent where, and what it should cost. */
export function announce(
  { model, destination, estimate, notices, verdicts }: BundlePlan,
  { redact: masks }: JudgeBundleFlags,
): void {
  for (const notice of notices) remark(notice);
  if (!masks && verdicts.kept > 0) {
    remark(
      `--no-redact leaves ${count(verdicts.kept, 'earlier verdict')} in place, of which ${verdicts.masked ? number(verdicts.masked) : 'none'} saw a mask; add --rejudge to judge those answers again, as written.`,
    );
  }
  const { verdictCalls, dimensionCalls, inputTokens, outputTokens, costUsd } = estimate;
  if (verdictCalls + dimensionCalls === 0) {
    remark('Nothing new to judge.');
    return;
  }
  const work = `${count(verdictCalls, 'answer')} and ${count(dimensionCalls, 'set')} of dimensions`;
  remark(`To judge: ${work}, ${describeCost(inputTokens + outputTokens, costUsd)}.`);
  const how = masks ? 'with secrets masked' : 'as written (--no-redact)';
  remark(`It goes to ${model} at ${destination}, ${how}: the rubric, prompts, answers and verdicts.`);
}

function nameOf({ model, variant, prompt_id, repeat }: Omit<JudgingFailure, 'reason'>): string {
  return oneLine(`${model} / ${variant} / ${prompt_id ?? 'dimensions'}${repeat ? `, repeat ${repeat}` : ''}`);
}

export function printDryRun(plan: BundlePlan, requests: Iterable<PlannedRequest>, flags: JudgeBundleFlags): ExitCode {
  announce(plan, flags);
  if (flags.json) {
    const { model, destination, estimate, notices } = plan;
    printJson({ model, destination, estimate, notices, requests: [...requests] });
  } else {
    for (const request of requests) {
      const text = 'withheld' in request ? request.withheld : request.user;
      print(`──── ${nameOf(request)} ────`, streams().stdout.isTTY ? plain(text) : text);
    }
  }
  remark('This was a dry run: nothing was sent or stored.');
  return EXIT.done;
}

function remarkOnTrouble({ failures, stop }: JudgingResult): void {
  const untold = failures.filter(({ reason }) => !stop?.message.includes(reason));
  for (const failure of untold.slice(0, MOST_FAILURES_SHOWN)) remark(`Unscored: ${nameOf(failure)}: ${failure.reason}`);
  if (untold.length > MOST_FAILURES_SHOWN) remark(`… and ${number(untold.length - MOST_FAILURES_SHOWN)} more.`);
  if (stop) {
    remark(stop.cause === 'failure' ? `touchstone: ${stop.message}` : stop.message);
    if (stop.cause === 'declined') return;
    remark('The scorecard was not updated. What was finished is stored, and the next run does the rest.');
  } else if (failures.length > 0) {
    remark('The next run tries again for what the judge left unscored.');
  }
}

/** Prints the scorecard and what the run cost, and returns its exit code. */
export function reportJudging(
  result: JudgingResult,
  { json, lang, failUnder }: JudgeBundleFlags,
  recordings?: ReplayCounts,
): ExitCode {
  const { scorecard, stop, judged, kept, failures, spend } = result;
  const extra = { judged, kept, failures, spend, stop: stop ?? null, recordings };
  const code = scorecard
    ? reportScorecard(scorecard, { json, lang, failUnder, extra, hasFailures: failures.length > 0 })
    : undefined;
  if (json && !scorecard) printJson({ masters: [], ...extra });
  if (!json && spend.calls > 0) {
    const earlier = kept > 0 ? `, ${number(kept)} kept from earlier runs` : '';
    print(
      '',
      ...fields([
        ['Judged', `${count(judged, 'answer')}${earlier}`],
        ['Spend', describeSpend(spend)],
      ]),
    );
  }
  remarkOnReplay(recordings);
  remarkOnTrouble(result);
  if (stop?.cause === 'interrupted') return EXIT.interrupted;
  // A gate that was never checked has not been met.
  if (stop?.cause === 'declined') return failUnder === undefined ? EXIT.done : EXIT.gate;
  return code ?? EXIT.failed;
}
