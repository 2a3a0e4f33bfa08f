import { relative } from 'node:path';
import { type EvalOptions, type EvalResult, figure } from '@touchstone/core';
import { workingFolder } from '@touchstone/host';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { type ShowView, type WebFlags, withMonitor } from '../monitor/monitor.js';
import { count, shellWord } from '../terminal/format.js';
import { interruptible } from '../terminal/interrupt.js';
import { type Progress, withProgress } from '../terminal/progress.js';
import { oneLine, plain, print, printJson, table } from '../terminal/terminal.js';

export interface EvalFlags extends WebFlags, Omit<EvalOptions, 'packPath' | 'configPath'> {
  readonly pack?: string;
  readonly config: string;
  readonly json?: boolean;
}

function follow(progress: Progress, show: ShowView): Pick<EvalOptions, 'onStart' | 'onEvent' | 'onWarning'> {
  let [total, kept, done] = [0, 0, 0];
  const errors = new Set<string>();
  return {
    onWarning: (message) => progress.remark(message),
    async onStart(start) {
      ({ total, kept } = start);
      const earlier = kept > 0 ? `, besides the ${kept} already there` : '';
      progress.remark(`Collecting ${count(total - kept, 'answer')} in ${start.folder}${earlier}.`);
      await show({ view: 'eval', bundle: start.folder }, (text) => progress.remark(text));
      progress.update(0, total, 'checking the models');
    },
    onEvent(event) {
      if (event.type === 'cell_done') done++;
      // Kept answers take no time, and would make the time left too short.
      if (event.type !== 'preflight')
        progress.update(Math.max(0, done - kept), total - kept, `${done} of ${total} answers`);
      if (event.type !== 'cell_done' || event.ok || errors.has(event.model + event.error)) return;
      errors.add(event.model + event.error);
      progress.remark(`${event.model} failed on ${event.prompt_id}. ${event.error}`);
    },
  };
}

function toJson({ folder, total, kept, ok, failures, missing, preflight }: EvalResult): object {
  return {
    bundle: folder,
    ...{ total, kept, ok, failed: failures.length, missing, preflight },
    failures: failures.map(({ model, variant, prompt_id, repeat, error }) => ({
      model,
      variant,
      prompt_id,
      repeat,
      error,
    })),
  };
}

function collect({ pack, config, json, ...flags }: EvalFlags, show: ShowView): Promise<ExitCode> {
  return interruptible(async (signal) => {
    const result = await withProgress('Asking', (progress) =>
      touchstone.evaluate({ ...flags, packPath: pack, configPath: config, signal, ...follow(progress, show) }),
    );
    if (json) printJson(toJson(result));
    else print(...evalSummary(result, config));
    if (result.ok === result.total) return EXIT.done;
    return signal.aborted ? EXIT.interrupted : EXIT.failed;
  });
}

export function evaluate(flags: EvalFlags): Promise<ExitCode> {
  return withMonitor(flags, (show) =>
    collect({ ...flags, emitEvents: flags.emitEvents || flags.web, appendEvents: flags.web }, show),
  );
}

function nextStep({ folder, total, ok, failures, missing }: EvalResult, config: string): string[] {
  const near = relative(workingFolder(), folder) || '.';
  const bundle = shellWord(near.startsWith('..') ? folder : near);
  if (ok === total) return ['To score the answers:', `  touchstone judge --bundle ${bundle} --judge-config judge.yaml`];
  const gaps = [
    failures.length > 0 && `${count(failures.length, 'answer')} failed`,
    missing > 0 && `the run was stopped with ${count(missing, 'answer')} to go`,
  ];
  return [
    `${gaps.filter(Boolean).join(', and ').replace(/^t/, 'T')}. To ask for those again:`,
    `  touchstone eval --resume ${bundle} --config ${shellWord(config)}`,
  ];
}

/** Each group's timings, where the bundle is, and what to run next. */
function evalSummary(result: EvalResult, config: string): string[] {
  const rows = result.scorecard.masters.map(({ model, variant, answers, failed, reasoning_only, perf }) => [
    ...[model, variant].map(oneLine),
    ...[answers, failed, reasoning_only].map(String),
    figure(perf.ttft_p50, 2, ' s'),
    figure(perf.decode_med, 1),
  ]);
  const header = ['Model', 'Variant', 'Answers', 'Failed', 'Reasoning only', 'First token', 'Tokens/s'];
  const closing = [`Bundle: ${result.folder}`, ...nextStep(result, config)];
  return [...(rows.length > 0 ? [...table(header, rows, 2), ''] : []), ...closing.map(plain)];
}
