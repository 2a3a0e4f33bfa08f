import { relative } from 'node:path';
import { type EvalResult, figure } from '@touchstone/rubric';
import { count } from '../output/format.js';
import { oneLine, plain, table } from '../output/terminal.js';
import { shellWord } from './eval-shell-word.js';

function nextStep({ folder, total, ok, failures, missing }: EvalResult, config: string): string[] {
  const near = relative('.', folder) || '.';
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
export function evalSummary(result: EvalResult, config: string): string[] {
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
