import type { SendPlan, SendRequest, Sent } from '@touchstone/core';
import { EXIT, type ExitCode } from '../exit-code.js';
import { importsPrompt, remarkOnImports } from '../team/consent.js';
import { ask } from '../terminal/ask.js';
import { interruptible } from '../terminal/interrupt.js';
import { Progress } from '../terminal/progress.js';
import { plain, print, printJson, remark } from '../terminal/terminal.js';
import { type AgentFlags, agentsRequest } from './agents-prompt.js';
import { describeCost, describeSpend } from './pass-text.js';

export interface SendFlags extends AgentFlags {
  readonly dryRun?: boolean;
  readonly yes?: boolean;
  readonly json?: boolean;
}

interface Stoppable {
  readonly stop?: { readonly cause: string; readonly message: string };
}

/** Says what is to be done, what that should cost, and what goes where. */
export function announceSending(
  { model, destination, offline, tokens, costUsd }: SendPlan,
  work: string,
  content: string,
): void {
  if (offline) remark(`Replaying ${model}: nothing is sent.`);
  else {
    remark(`${work}, ${describeCost(tokens, costUsd)}.`);
    remark(`It goes to ${model} at ${destination}, with secrets masked: ${content}. --dry-run shows the packets.`);
  }
}

/** Whether there is more that could be sent, with a consent that has not been given. */
export const awaitsConsent = ({ importsHeld = 0, heldAgents = [] }: SendPlan): boolean =>
  importsHeld + heldAgents.length > 0;

/** Runs a method that calls a model: announces it, asks, shows a dry run's packets, and says what was spent. */
export async function sending<Plan extends SendPlan, Result extends Stoppable>(
  flags: SendFlags,
  label: string,
  announce: (plan: Plan) => void,
  method: (request: SendRequest<Plan>) => Promise<Sent<Plan, Result>>,
): Promise<Sent<Plan, Result>> {
  let progress = new Progress('Reading');
  const sent = await interruptible((signal) =>
    method({
      signal,
      ...agentsRequest(flags, () => progress.stop()),
      onWarning: (message) => progress.remark(message),
      onPlan(plan) {
        progress.stop();
        announce(plan);
        remarkOnImports(plan);
      },
      confirmImports: importsPrompt(flags, () => progress.stop()),
      confirm: () => flags.yes || ask('Go ahead?', 'sending this to a model'),
      onStart() {
        progress = new Progress(label);
      },
      onProgress: (done, total) => progress.update(done, total),
    }),
  ).finally(() => progress.stop());
  const { plan, result } = sent;
  if (flags.dryRun && flags.json) printJson(plan);
  else if (flags.dryRun)
    for (const [index, text] of plan.packets.entries())
      print(`──── packet ${index + 1} of ${plan.packets.length} ────`, plain(text));
  if (result?.stop) remark(result.stop.message);
  if (result) remark(`Spend: ${describeSpend(result.spend)}.`);
  else if (flags.dryRun) remark('This was a dry run: nothing was sent or stored.');
  else if (plan.packets.length > 0) remark('Nothing was sent.');
  return sent;
}

export function exitCodeOf(result: Stoppable | undefined): ExitCode {
  if (result?.stop?.cause === 'interrupted') return EXIT.interrupted;
  return result?.stop?.cause === 'failure' ? EXIT.failed : EXIT.done;
}
