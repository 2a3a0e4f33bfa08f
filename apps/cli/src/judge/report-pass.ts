import { type Ledger, redactFinding, type StoredFinding } from '@touchstone/ledger';
import type { ReplayCounts } from '@touchstone/models';
import type { PassEvent, PassResult } from '@touchstone/pass';
import type { Redactor } from '@touchstone/redact';
import { EXIT, type ExitCode } from '../exit-code.js';
import { findingJson, findingSummary } from '../findings/text.js';
import { count, number } from '../terminal/format.js';
import type { Progress } from '../terminal/progress.js';
import { fields, print, printJson, remark } from '../terminal/terminal.js';
import { describeResult, describeSpend, describeTally } from './pass-text.js';

export interface ReportOptions {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  readonly json?: boolean;
  readonly recordings?: ReplayCounts;
}

const MOST_SHOWN = 10;

export function followPass(progress: Progress): (event: PassEvent) => void {
  return (event) => {
    if (event.type === 'warning' && !event.final) progress.remark(event.message);
    if (event.type === 'batch-end') progress.update(event.tokens, event.totalTokens, count(event.findings, 'finding'));
  };
}

function remarkOnTrouble({ stop, setAside, warnings = [] }: PassResult): void {
  for (const warning of warnings) remark(warning);
  for (const { session, reason } of setAside) remark(`Session ${session} was set aside: ${reason}`);
  if (setAside.length > 0)
    remark('The next `touchstone judge` tries again; `touchstone forget SESSION` gives up on one.');
  if (stop?.cause === 'budget') remark(`Stopped by the budget. ${stop.message}`);
  if (stop?.cause === 'interrupted')
    remark('Interrupted. What was finished is stored, and the next `touchstone judge` does the rest.');
  if (stop?.cause === 'failure') remark(`touchstone: ${stop.message}`);
}

function remarkOnRefuted({ refuted }: PassResult): void {
  const ids = [...new Set(refuted.flatMap(({ stored }) => stored ?? []))];
  if (ids.length === 0) return;
  remark(
    `The review refuted ${count(ids.length, 'stored finding')}, which \`touchstone dismiss ${ids.join(' ')}\` hides.`,
  );
}

function exitCodeOf({ stop, setAside, unreadable, doubted = [] }: PassResult): ExitCode {
  if (stop?.cause === 'interrupted') return EXIT.interrupted;
  return stop?.cause === 'failure' || setAside.length > 0 || unreadable > 0 || doubted.length > 0
    ? EXIT.failed
    : EXIT.done;
}

/** The findings that a pass added, as they are stored, newest first. */
export async function newFindings(result: PassResult, { ledger, redactor }: ReportOptions): Promise<StoredFinding[]> {
  const ids = result.findings.map(({ id }) => id);
  const stored = ids.length > 0 ? await ledger.findings.list({ ids }) : [];
  return stored.map((finding) => redactFinding(finding, redactor));
}

export function passJson(result: PassResult, findings: readonly StoredFinding[]): object {
  return { ...result, stop: result.stop ?? null, findings: findings.map(findingJson) };
}

/** Prints what a pass found and cost, and returns its exit code. */
export async function reportPass(result: PassResult, options: ReportOptions): Promise<ExitCode> {
  const findings = await newFindings(result, options);
  if (options.json) printJson({ ...passJson(result, findings), recordings: options.recordings });
  else if (result.batches > 0 || result.spend.inputTokens > 0) {
    const more = findings.length - MOST_SHOWN;
    print(
      ...(findings.length > 0 ? [''] : []),
      ...findings.slice(0, MOST_SHOWN).flatMap(findingSummary),
      ...(more > 0 ? [`… and ${more} more: \`touchstone findings\` lists them all.`, ''] : []),
      ...fields([
        ['Judged', describeResult(result)],
        ['Gates', describeTally(result.tally)],
        ['Spend', describeSpend(result.spend)],
      ]),
    );
  }
  remarkOnReplay(options.recordings);
  remarkOnRefuted(result);
  remarkOnTrouble(result);
  return exitCodeOf(result);
}

/** Says how a run with `--record` or `--replay` was answered. */
export function remarkOnReplay(counts: ReplayCounts | undefined): void {
  if (!counts) return;
  const { replayed, paid, missed, missedByStage, damaged } = counts;
  for (const path of damaged) remark(`The recording ${path} is damaged, and was not used.`);
  const stages = Object.entries(missedByStage).map(([stage, misses]) => `${number(misses)} ${stage}`);
  const misses = missed > 0 ? `, ${number(missed)} missed (${stages.join(', ')})` : '';
  remark(`Recordings: ${count(replayed, 'call')} replayed, ${number(paid)} paid for${misses}.`);
}
