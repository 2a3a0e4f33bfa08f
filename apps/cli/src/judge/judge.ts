import { EMPTY_PASS, type JudgePlan, type JudgeRequest, type PlannedPacket } from '@touchstone/core';
import { keepHeapSmall, touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { type ShowView, type WebFlags, withMonitor } from '../monitor/monitor.js';
import { importsPrompt, remarkOnImports } from '../team/consent.js';
import { ask } from '../terminal/ask.js';
import { count } from '../terminal/format.js';
import { interruptible } from '../terminal/interrupt.js';
import { Progress } from '../terminal/progress.js';
import { plain, print, printJson, remark, streams } from '../terminal/terminal.js';
import { type AgentFlags, agentsRequest } from './agents-prompt.js';
import { nothingNew } from './flags.js';
import { describeContent, describeEstimate, noLogsFound } from './pass-text.js';
import { followPass, passJson, reportPass } from './report-pass.js';

export interface JudgeFlags extends AgentFlags, WebFlags, JudgeRequest {
  readonly session?: string[];
  readonly yes?: boolean;
  readonly json?: boolean;
}

function announce(plan: JudgePlan, flags: JudgeFlags): void {
  const { model, destination, estimate, leftForLater, budgetWarning } = plan;
  if (estimate.batches === 0) {
    if (plan.skipped > 0) remark('There is nothing else to judge.');
    else remark(plan.filesFound === 0 ? noLogsFound(plan.searched) : nothingNew(flags));
  } else if (plan.offline) {
    remark(`Replaying ${model} from ${flags.replay}: nothing is sent.`);
  } else {
    remark(`To judge: ${describeEstimate(estimate)}.`);
    remark(
      `It goes to ${model} at ${destination}, with secrets masked: your ${describeContent(plan.fileContents)}. --dry-run shows the packets.`,
    );
    if (leftForLater > 0) remark(`--limit leaves ${count(leftForLater, 'more log')} for later.`);
    if (budgetWarning) remark(budgetWarning);
  }
  if (plan.ungrouped > 0 && !plan.offline) {
    remark(
      `To group into habits: ${count(plan.ungrouped, 'earlier finding')}, whose accounts and quotes go to ${model} at ${destination}.`,
    );
  }
}

function offerFileContents(progress: Progress): Promise<boolean> {
  progress.stop();
  remark(
    'The judge can also be shown passages of files that the agent read, with secrets masked, to check what it says of them. Your answer is saved as file_contents in config.yaml, and holds for any model that you judge with, though not for an installed hook.',
  );
  return ask('Send passages of files too?', 'sending passages of files');
}

async function judgeLogs(paths: string[], flags: JudgeFlags, show: ShowView, signal: AbortSignal): Promise<ExitCode> {
  const packets: PlannedPacket[] = [];
  let printed = 0;
  let progress = new Progress('Reading');
  const { plan, pass } = await touchstone
    .judge({
      ...flags,
      ...{ paths, signal, sessions: flags.session, lookback: flags.lookback ? undefined : false },
      ...agentsRequest(flags, () => progress.stop()),
      confirmFileContents: flags.yes || !streams().stdin.isTTY ? undefined : () => offerFileContents(progress),
      onRead: (done, all) => progress.update(done, all),
      onWarning: (message) => progress.remark(message),
      onPlan(plan) {
        progress.stop();
        announce(plan, flags);
        remarkOnImports(plan);
      },
      confirmImports: importsPrompt(flags, () => progress.stop()),
      onPacket(packet, { estimate }) {
        if (flags.json) packets.push(packet);
        else
          print(
            `──── packet ${++printed} of ${estimate.batches} ────`,
            streams().stdout.isTTY ? plain(packet.text) : packet.text,
          );
      },
      confirm({ paused, estimate }) {
        // A script that has nothing to judge has always been able to leave out --yes.
        if (estimate.batches === 0 && !flags.yes && !streams().stdin.isTTY) return false;
        if (paused) remark(`Background judging is paused, and resumes if this pass succeeds. ${paused}`);
        return flags.yes || ask('Go ahead?', 'sending logs to a model');
      },
      async onStart() {
        await show({ view: 'sessions' });
        progress = new Progress('Judging');
      },
      onGroup() {
        progress.stop();
        progress = new Progress('Grouping');
      },
      onEvent: (event) => followPass(progress, event),
    })
    .finally(() => progress.stop());

  const { model, destination, estimate, system } = plan;
  if (flags.dryRun && flags.json) printJson({ model, destination, estimate, system, packets });
  else if (flags.json && !pass) printJson(passJson({ ...EMPTY_PASS, findings: [], withoutInstructions: 0 }));
  if (!pass) remark(flags.dryRun ? 'This was a dry run: nothing was sent or stored.' : 'Nothing was sent.');
  const code = pass ? reportPass(pass, flags.json) : EXIT.done;
  return plan.unrecognised > 0 && code !== EXIT.interrupted ? EXIT.usage : code;
}

export function judge(paths: string[], flags: JudgeFlags): Promise<ExitCode> {
  keepHeapSmall();
  return withMonitor(flags, (show) => interruptible((signal) => judgeLogs(paths, flags, show, signal)));
}
