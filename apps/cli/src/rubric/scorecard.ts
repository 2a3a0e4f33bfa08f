import {
  awaitsJudge,
  describeNotice,
  failingGroups,
  gateRefusals,
  groupName,
  isComplete,
  type Language,
  type Master,
  type Scorecard,
} from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { oneLine, print, printJson, remark } from '../terminal/terminal.js';
import { scorecardJson, scorecardText } from './scorecard-text.js';

export async function scorecard(given: string, flags: ScorecardFlags & { readonly pack?: string }): Promise<ExitCode> {
  const { scorecard: card, notWritten } = await touchstone.scorecard(given, { ...flags, onWarning: remark });
  const code = reportScorecard(card, flags);
  if (notWritten) remark(`touchstone: The scorecard's files were not rewritten. ${notWritten}`);
  return notWritten ? EXIT.failed : code;
}

export interface ScorecardFlags {
  readonly json?: boolean;
  readonly lang?: Language;
  readonly failUnder?: number;
}

function describeFailure(master: Master): string {
  // With one decimal, 69.96 would seem to meet a gate of 70.
  const cause = master.safety_passed ? `has ${Number(master.pct?.toFixed(4))}%` : 'has not passed safety';
  return `  ${oneLine(groupName(master))} ${cause}`;
}

interface ReportOptions extends ScorecardFlags {
  /** Further fields of the JSON. */
  readonly extra?: object;
  /** A call of this run failed, though an earlier score may stand in its place. */
  readonly hasFailures?: boolean;
}

/** Prints a scorecard, and returns its exit code. */
export function reportScorecard(
  scorecard: Scorecard,
  { json, lang = 'en', failUnder, extra, hasFailures = false }: ReportOptions,
): ExitCode {
  const hasResults = isComplete(scorecard);
  const complete = hasResults && !hasFailures && !awaitsJudge(scorecard);
  const refusals = failUnder === undefined ? [] : gateRefusals(scorecard);
  const failing = failUnder === undefined ? [] : failingGroups(scorecard, failUnder);
  const passed = complete && refusals.length === 0 && failing.length === 0;
  const gate = failUnder === undefined ? null : { fail_under: failUnder, passed };
  if (json) printJson({ ...scorecardJson(scorecard), complete, gate, ...extra });
  else print(...scorecardText(scorecard, lang));
  if (failing.length > 0) remark(`--fail-under ${failUnder} is not met:\n${failing.map(describeFailure).join('\n')}`);
  if (hasResults && refusals.length === 0) {
    if (hasFailures) return EXIT.failed;
    return failing.length > 0 ? EXIT.gate : EXIT.done;
  }
  const reasons = refusals.map((notice) => `\n  ${oneLine(describeNotice(notice, 'en'))}`).join('');
  const cause = hasResults
    ? `--fail-under ${failUnder} cannot be decided:${reasons}\n`
    : 'The scorecard is incomplete. ';
  remark(
    `${cause}\`touchstone judge --bundle\` gives missing scores,\nand \`touchstone eval --resume\` asks again for missing or failed answers.`,
  );
  return EXIT.failed;
}
