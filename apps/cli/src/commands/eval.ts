import { type EvalOptions, type EvalResult, runEval } from '@touchstone/rubric';
import { EXIT, type ExitCode } from '../exit-code.js';
import { interruptible } from '../interruptible.js';
import { count } from '../output/format.js';
import { type Progress, withProgress } from '../output/progress.js';
import { print, printJson } from '../output/terminal.js';
import { type ShowView, type WebFlags, withMonitor } from '../web/with-monitor.js';
import { evalSummary } from './eval-text.js';

export interface EvalFlags
  extends WebFlags,
    Pick<
      EvalOptions,
      | 'out'
      | 'runDir'
      | 'resume'
      | 'modelsJson'
      | 'strictPreflight'
      | 'concurrency'
      | 'emitEvents'
      | 'appendEvents'
      | 'lang'
    > {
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
      await show({ view: 'eval', bundle: start.folder, eventsOnly: true }, (text) => progress.remark(text));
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
      runEval({ ...flags, packPath: pack, configPath: config, signal, ...follow(progress, show) }),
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
