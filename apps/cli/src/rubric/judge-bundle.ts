import type { BundlePlan } from '@touchstone/core';
import { keepHeapSmall, touchstone } from '../app.js';
import type { ExitCode } from '../exit-code.js';
import { type ShowView, withMonitor } from '../monitor/monitor.js';
import { ask } from '../terminal/ask.js';
import { count } from '../terminal/format.js';
import { interruptible } from '../terminal/interrupt.js';
import { Progress } from '../terminal/progress.js';
import { remark } from '../terminal/terminal.js';
import { announce, type JudgeBundleFlags, printDryRun, reportJudging } from './judge-bundle-text.js';

async function score(flags: JudgeBundleFlags, show: ShowView, signal: AbortSignal): Promise<ExitCode> {
  let progress: Progress | undefined;
  let [settled, calls] = [0, 0];
  const confirm = async (plan: BundlePlan): Promise<boolean> => {
    const { offline, estimate, verdicts } = plan;
    if (offline) remark(`Replaying ${plan.model} from ${flags.replay}: nothing is sent.`);
    else announce(plan, flags);
    [settled, calls] = [verdicts.kept + verdicts.byRule, estimate.verdictCalls + estimate.dimensionCalls];
    const needsConsent = calls > 0 && !offline && !flags.yes && flags.judgeConfig === undefined;
    if (needsConsent && !(await ask('Go ahead?', 'sending answers to a model'))) return false;
    await show({ view: 'judge', bundle: plan.folder });
    return true;
  };
  const result = await touchstone.judgeBundle(flags.bundle, {
    ...flags,
    ...{ signal, confirm, emitEvents: flags.emitEvents || flags.web },
    onWarning: (message) => (progress ? progress.remark(message) : remark(message)),
    onEvent(event) {
      if (event.type === 'judge_start') progress = new Progress('Judging');
      if (event.type === 'verdict' && event.i >= settled)
        progress?.update(event.i + 1 - settled, calls, count(event.i + 1, 'verdict'));
      if (event.type === 'judge_done') progress?.stop();
    },
  });
  return 'requests' in result
    ? printDryRun(result.plan, result.requests, flags)
    : reportJudging(result, flags, result.recordings);
}

export function judgeBundleCommand(flags: JudgeBundleFlags): Promise<ExitCode> {
  keepHeapSmall();
  return withMonitor(flags, (show) => interruptible((signal) => score(flags, show, signal)));
}
