import type { ProposePlan, ProposeRequest } from '@touchstone/core';
import { touchstone } from '../app.js';
import type { ExitCode } from '../exit-code.js';
import { announceSending, awaitsConsent, exitCodeOf, type SendFlags, sending } from '../judge/sending.js';
import { count } from '../terminal/format.js';
import { oneLine, print, printJson, remark } from '../terminal/terminal.js';
import { proposedLines } from './proposal-text.js';

function announce(plan: ProposePlan): void {
  const { problems, current, withheld } = plan;
  if (withheld.length > 0)
    remark(
      `Skipped ${withheld.join(', ')}: the project is excluded, or bound to another model, which --ignore-binding overrides.`,
    );
  if (current.length > 0)
    remark(
      `${count(current.length, 'problem has', 'problems have')} a current proposal: \`touchstone fix ${current[0]}\` shows one, and \`touchstone propose ID\` writes it anew.`,
    );
  if (problems.length > 0) {
    const projects = oneLine([...new Set(problems.map(({ project }) => project))].join(', '));
    announceSending(
      plan,
      `To propose for: ${count(problems.length, 'problem')} of ${projects}`,
      "the incidents with the steps around them, the project's instruction files and usual commands, and the steps around a sample of firings in any of its sessions, judged or not",
    );
  } else if (current.length + withheld.length === 0 && !awaitsConsent(plan))
    remark(
      'No problem recurs yet. `touchstone judge` looks for more findings, and `touchstone propose ID` takes any problem.',
    );
}

export async function propose(ids: string[], flags: ProposeRequest & SendFlags): Promise<ExitCode> {
  const { plan, result } = await sending(flags, 'Proposing', announce, (request) =>
    touchstone.propose({ ...flags, ...request, ids }),
  );
  const proposals = result?.proposals ?? [];
  const next = proposals.find(({ backtest }) => backtest) ?? proposals[0];
  if (flags.json && !flags.dryRun)
    printJson({
      proposals,
      current: plan.current,
      withheld: plan.withheld,
      spend: result?.spend ?? null,
      stop: result?.stop ?? null,
    });
  else if (next)
    print(
      ...proposals.flatMap(proposedLines),
      `\`${next.command}\` shows a proposal in full, and --apply then writes it.`,
    );
  return exitCodeOf(result);
}
