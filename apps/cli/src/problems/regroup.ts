import type { RegroupPlan, RegroupRequest } from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { describeCost, describeSpend } from '../judge/pass-text.js';
import { ask } from '../terminal/ask.js';
import { count } from '../terminal/format.js';
import { interruptible } from '../terminal/interrupt.js';
import { oneLine, plain, print, printJson, remark } from '../terminal/terminal.js';

function announce({ model, destination, offline, findings, projects, withheld, tokens, costUsd }: RegroupPlan): void {
  if (withheld > 0) {
    remark(
      `${count(withheld, 'finding')} of projects that are excluded or bound to another model will stay as they are; --ignore-binding sends those of bound ones.`,
    );
  }
  if (findings === 0) remark('There is no finding to group.');
  else if (offline) remark(`Replaying ${model}: nothing is sent.`);
  else {
    remark(
      `To group: ${count(findings, 'finding')} of ${oneLine(projects.join(', '))}, ${describeCost(tokens, costUsd)}.`,
    );
    remark(
      `It goes to ${model} at ${destination}, with secrets masked: each finding's account and quotes. --dry-run shows the packets.`,
    );
  }
}

export async function regroup(
  flags: RegroupRequest & { readonly yes?: boolean; readonly json?: boolean },
  list: (more: object) => Promise<void>,
): Promise<ExitCode> {
  const confirm = (): boolean | Promise<boolean> => flags.yes || ask('Go ahead?', 'sending findings to a model');
  const { plan, result } = await interruptible((signal) =>
    touchstone.regroup({ ...flags, signal, confirm, onWarning: remark, onPlan: announce }),
  );
  if (flags.dryRun) {
    if (flags.json) printJson(plan);
    else
      for (const [index, text] of plan.packets.entries())
        print(`──── packet ${index + 1} of ${plan.packets.length} ────`, plain(text));
    remark('This was a dry run: nothing was sent or stored.');
    return EXIT.done;
  }
  if (!result) remark('Nothing was sent.');
  else
    remark(
      `${result.stop ? `Nothing was changed. ${result.stop.message}` : `Grouped ${count(result.grouped, 'finding')}.`} Spend: ${describeSpend(result.spend)}.`,
    );
  if (flags.json || (result && !result.stop)) await list({ grouping: result ?? null });
  if (result?.stop?.cause === 'interrupted') return EXIT.interrupted;
  return result?.stop?.cause === 'failure' ? EXIT.failed : EXIT.done;
}
