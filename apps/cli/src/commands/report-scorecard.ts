import { failingGroups, groupName, isComplete, type Language, type Master, type Scorecard } from '@touchstone/rubric';
import { EXIT, type ExitCode } from '../exit-code.js';
import { scorecardJson, scorecardText } from '../output/scorecard-text.js';
import { oneLine, print, printJson, remark } from '../output/terminal.js';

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

/** Prints a scorecard, with `extra` as further fields of its JSON, and returns its exit code. */
export function reportScorecard(
  scorecard: Scorecard,
  { json, lang = 'en', failUnder, extra }: ScorecardFlags & { readonly extra?: object },
): ExitCode {
  const complete = isComplete(scorecard);
  const failing = failUnder === undefined ? [] : failingGroups(scorecard, failUnder);
  const gate = failUnder === undefined ? null : { fail_under: failUnder, passed: complete && failing.length === 0 };
  if (json) printJson({ ...scorecardJson(scorecard), complete, gate, ...extra });
  else print(...scorecardText(scorecard, lang));
  if (failing.length > 0) remark(`--fail-under ${failUnder} is not met:\n${failing.map(describeFailure).join('\n')}`);
  if (complete) return failing.length > 0 ? EXIT.gate : EXIT.done;
  remark(
    'The scorecard is incomplete. `touchstone judge --bundle` gives missing scores,\nand `touchstone eval --resume` asks again for missing or failed answers.',
  );
  return EXIT.failed;
}
