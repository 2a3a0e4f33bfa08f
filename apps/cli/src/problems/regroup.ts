import type { RegroupPlan, RegroupRequest } from '@touchstone/core';
import { touchstone } from '../app.js';
import type { ExitCode } from '../exit-code.js';
import { announceSending, awaitsConsent, exitCodeOf, type SendFlags, sending } from '../judge/sending.js';
import { count } from '../terminal/format.js';
import { oneLine, remark } from '../terminal/terminal.js';

function announce(plan: RegroupPlan): void {
  const { findings, projects, withheld } = plan;
  if (withheld > 0) {
    remark(
      `${count(withheld, 'finding')} of projects that are excluded or bound to another model will stay as they are; --ignore-binding sends those of bound ones.`,
    );
  }
  if (findings === 0) remark(awaitsConsent(plan) ? 'No finding may be sent yet.' : 'There is no finding to group.');
  else
    announceSending(
      plan,
      `To group: ${count(findings, 'finding')} of ${oneLine(projects.join(', '))}`,
      "each finding's account and quotes",
    );
}

export async function regroup(
  flags: RegroupRequest & SendFlags,
  list: (more: object) => Promise<void>,
): Promise<ExitCode> {
  const { result } = await sending(flags, 'Grouping', announce, (request) =>
    touchstone.regroup({ ...flags, ...request }),
  );
  if (result) remark(result.stop ? 'Nothing was changed.' : `Grouped ${count(result.grouped, 'finding')}.`);
  if (!flags.dryRun && (flags.json || (result && !result.stop))) await list({ grouping: result ?? null });
  return exitCodeOf(result);
}
