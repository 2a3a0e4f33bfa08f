import type { JudgedPass, PassEvent, ReplayCounts } from '@touchstone/core';
import { EXIT, type ExitCode } from '../exit-code.js';
import { findingJson, findingSummary } from '../findings/text.js';
import { count, number } from '../terminal/format.js';
import type { Progress } from '../terminal/progress.js';
import { fields, print, printJson, remark } from '../terminal/terminal.js';
import { describeResult, describeSpend, describeTally } from './pass-text.js';

const MOST_SHOWN = 10;

export function followPass(progress: Progress, event: PassEvent): void {
  if (event.type === 'warning' && !event.final) progress.remark(event.message);
  if (event.type === 'batch-end') progress.update(event.tokens, event.totalTokens, count(event.findings, 'finding'));
}

function remarkOnTrouble({ stop, setAside, warnings = [] }: JudgedPass): void {
  for (const warning of warnings) remark(warning);
  for (const { session, reason } of setAside) remark(`Session ${session} was set aside: ${reason}`);
  if (setAside.length > 0)
    remark('The next `touchstone judge` tries again; `touchstone forget SESSION` gives up on one.');
  if (stop?.cause === 'budget') remark(`Stopped by the budget. ${stop.message}`);
  if (stop?.cause === 'interrupted')
    remark('Interrupted. What was finished is stored, and the next `touchstone judge` does the rest.');
  if (stop?.cause === 'failure') remark(`touchstone: ${stop.message}`);
}

function remarkOnRefuted({ refuted }: JudgedPass): void {
  const ids = [...new Set(refuted.flatMap(({ stored }) => stored ?? []))];
  if (ids.length === 0) return;
  remark(
    `The review refuted ${count(ids.length, 'stored finding')}, which \`touchstone dismiss ${ids.join(' ')}\` hides.`,
  );
}

function exitCodeOf({ stop, setAside, unreadable, doubted = [] }: JudgedPass): ExitCode {
  if (stop?.cause === 'interrupted') return EXIT.interrupted;
  return stop?.cause === 'failure' || setAside.length > 0 || unreadable > 0 || doubted.length > 0
    ? EXIT.failed
    : EXIT.done;
}

export function passJson(result: JudgedPass): object {
  return { ...result, stop: result.stop ?? null, findings: result.findings.map(findingJson) };
}

/** Prints what a pass found and cost, and returns its exit code. */
export function reportPass(result: JudgedPass, json = false): ExitCode {
  const { findings, withoutInstructions } = result;
  if (json) printJson(passJson(result));
  else if (result.batches > 0 || result.spend.inputTokens > 0) {
    const more = findings.length - MOST_SHOWN;
    print(
      ...(findings.length > 0 ? [''] : []),
      ...findings.slice(0, MOST_SHOWN).flatMap(findingSummary),
      ...(more > 0 ? [`… and ${more} more: \`touchstone findings\` lists them all.`, ''] : []),
      ...fields([
        ['Judged', describeResult(result)],
        ['Gates', describeTally(result.tally)],
        [
          'Grouped',
          result.grouping?.grouped
            ? `${count(result.grouping.grouped, 'finding')}; \`touchstone problems\` lists the habits`
            : undefined,
        ],
        ['Spend', describeSpend(result.spend)],
      ]),
    );
  }
  if (withoutInstructions > 0) {
    remark(
      `${count(withoutInstructions, 'session')} had no instruction file to be judged against. For logs from another machine, \`touchstone projects merge\` with a clone supplies them.`,
    );
  }
  if (result.grouping?.stop)
    remark(`The findings are stored, and are grouped next time. ${result.grouping.stop.message}`);
  remarkOnReplay(result.recordings);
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
