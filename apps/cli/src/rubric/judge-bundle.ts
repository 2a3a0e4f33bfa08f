import { type Redactor, sendAsWritten } from '@touchstone/redact';
import {
  estimateJudging,
  type JudgeBundleOptions,
  type JudgingPlan,
  judgeBundle,
  openBundle,
  planJudging,
} from '@touchstone/rubric';
import { type ChosenModel, chooseModel, type ModelFlags } from '../choose-model.js';
import type { ExitCode } from '../exit-code.js';
import { type ShowView, type WebFlags, withMonitor } from '../monitor/monitor.js';
import { setUp } from '../set-up.js';
import { ask } from '../terminal/ask.js';
import { count } from '../terminal/format.js';
import { interruptible } from '../terminal/interrupt.js';
import { Progress } from '../terminal/progress.js';
import { remark } from '../terminal/terminal.js';
import { keepHeapSmall, leaveWasmUnoptimised } from '../tune-engine.js';
import { announce, printDryRun, reportJudging } from './judge-bundle-text.js';

export interface JudgeBundleFlags extends WebFlags, ModelFlags {
  readonly bundle: string;
  readonly judgeConfig?: string;
  readonly yes?: boolean;
  readonly concurrency?: number;
  readonly pack?: string;
  /** False after `--no-redact`. */
  readonly redact: boolean;
  readonly lang?: 'en' | 'de';
  readonly failUnder?: number;
  readonly emitEvents?: boolean;
  readonly rejudge?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
}

function dryRun(flags: JudgeBundleFlags, model: ChosenModel['described'], redactor: Redactor): ExitCode {
  const bundle = openBundle(flags.bundle, { packPath: flags.pack, onWarning: remark });
  const plan = planJudging(bundle, { judge: model.name, rejudge: flags.rejudge });
  const estimate = estimateJudging(plan, model);
  announce(plan, estimate, model, flags.redact);
  return printDryRun(plan, { estimate, model, redactor, json: flags.json });
}

async function score(flags: JudgeBundleFlags, show: ShowView): Promise<ExitCode> {
  const { settings, redactor: masking } = setUp({
    judgeConfigFile: flags.judgeConfig,
    flags: { model: flags.judgeModel, concurrency: flags.concurrency },
    onWarning: remark,
  });
  const redactor = flags.redact ? masking : sendAsWritten;
  const { described, offline, create } = chooseModel({ settings, redactor: masking }, flags);
  if (flags.dryRun) return dryRun(flags, described, redactor);

  const model = create();
  let progress: Progress | undefined;
  let [settled, calls] = [0, 0];
  const confirm = async (plan: JudgingPlan): Promise<boolean> => {
    const estimate = estimateJudging(plan, described);
    if (offline) remark(`Replaying ${model.name} from ${flags.replay}: nothing is sent.`);
    else announce(plan, estimate, described, flags.redact);
    [settled, calls] = [plan.kept.length + plan.byRule.length, estimate.verdictCalls + estimate.dimensionCalls];
    const needsConsent = calls > 0 && !offline && !flags.yes && flags.judgeConfig === undefined;
    if (needsConsent && !(await ask('Go ahead?', 'sending answers to a model'))) return false;
    await show({ view: 'judge', bundle: plan.bundle.folder, eventsOnly: true });
    return true;
  };
  const onEvent: JudgeBundleOptions['onEvent'] = (event) => {
    if (event.type === 'judge_start') progress = new Progress('Judging');
    if (event.type === 'verdict' && event.i >= settled) {
      progress?.update(event.i + 1 - settled, calls, count(event.i + 1, 'verdict'));
    }
    if (event.type === 'judge_done') progress?.stop();
  };
  const result = await interruptible((signal) =>
    judgeBundle(flags.bundle, {
      model,
      redactor,
      packPath: flags.pack,
      rejudge: flags.rejudge,
      concurrency: settings.concurrency,
      maxConsecutiveFailures: settings.judge.max_consecutive_failures,
      temperature: settings.judge.temperature,
      lang: flags.lang,
      emitEvents: flags.emitEvents || flags.web,
      signal,
      confirm,
      onEvent,
      onWarning: (message) => (progress ? progress.remark(message) : remark(message)),
    }),
  );
  return reportJudging(result, flags, model.recordings?.counts);
}

export function judgeBundleCommand(flags: JudgeBundleFlags): Promise<ExitCode> {
  keepHeapSmall();
  leaveWasmUnoptimised();
  return withMonitor(flags, (show) => score(flags, show));
}
