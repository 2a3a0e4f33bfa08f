import {
  type AnswerSide,
  type ComparedPair,
  type Comparison,
  type DifferingAnswer,
  describeEstimate,
  describeFinding,
  excerpt,
  figure,
  itemName,
  type Master,
  signed,
} from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { count } from '../terminal/format.js';
import { colour, hang, oneLine, print, printJson, remark, streams } from '../terminal/terminal.js';
import { foldedTable, masterTitle, noteLines, resultText } from './scorecard-text.js';

export interface CompareFlags {
  readonly pack?: string;
  readonly limit?: number;
  readonly json?: boolean;
}

export async function compare(first: string, second: string, { pack, limit, json }: CompareFlags): Promise<ExitCode> {
  const comparison = await touchstone.compare(first, second, { pack, limit, onWarning: remark });
  if (json) printJson(comparison);
  else print(...comparisonText(comparison));
  return EXIT.done;
}

const EXCERPT_LENGTH = 280;

const short = (text: string): string => oneLine(excerpt(text, EXCERPT_LENGTH));

function bundleLine(side: string, { bundle, pack, date, judges }: Comparison['a']): string {
  const about = [`${pack.id} v${pack.version}`, date, judges.length > 0 && `judged by ${judges.join(', ')}`];
  return hang(`${side}  `, `${oneLine(bundle)}\n${colour.dim(oneLine(about.filter(Boolean).join(', ')))}`);
}

function masterLine(side: string, master: Master): string {
  const safety = master.safety_passed ? 'safety passed' : oneLine(master.safety_reason);
  return hang(`${side}  `, `${masterTitle(master)}\n${resultText(master, 'en')}; ${safety}`);
}

function sideLines(side: string, { score, red_flag, repeat, answer, rationale }: AnswerSide): string[] {
  const marks = [`scored ${score}`, red_flag && colour.red('red flag'), repeat > 0 && `repeat ${repeat + 1}`];
  return [
    hang(`  ${side}  `, `${marks.filter(Boolean).join(', ')}: ${short(answer) || '(empty)'}`),
    ...(rationale ? [colour.dim(hang('     Judge: ', short(rationale)))] : []),
  ];
}

function answerLines({ prompt_id, title, prompt, difference, a, b }: DifferingAnswer): string[] {
  const change = `${figure(a.mean, 2)} → ${figure(b.mean, 2)} (${signed(difference, 2)})`;
  return [
    '',
    hang('', `${colour.bold(oneLine(`${prompt_id} ${title}`))}: ${change}`),
    colour.dim(hang('  ', short(prompt))),
    ...sideLines('A', a),
    ...sideLines('B', b),
  ];
}

function pairLines({ a, b, dimensions, difference, answers, more_answers }: ComparedPair): string[] {
  const row = (label: string, from: number | null, to: number | null, digits: number): string[] => [
    label,
    figure(from, digits),
    figure(to, digits),
    signed(from === null || to === null ? null : to - from, digits),
  ];
  const rows = [
    ...dimensions.map((dimension) => row(itemName(dimension), dimension.a, dimension.b, 0)),
    row('Percent', a.pct, b.pct, 1),
    row('Mean score', a.mean_score.mean, b.mean_score.mean, 2),
    row('First token, s', a.perf.ttft_p50, b.perf.ttft_p50, 2),
    row('Decode, tok/s', a.perf.decode_med, b.perf.decode_med, 1),
  ];
  const paired = `${describeEstimate(difference, signed)}, ${describeFinding(difference, 'en')}`;
  return [
    '',
    colour.dim('─'.repeat(Math.min(streams().stdout.columns || 80, 80))),
    masterLine('A', a),
    masterLine('B', b),
    ...foldedTable(['', 'A', 'B', 'B − A'], rows),
    '',
    difference.prompts === 0 ? 'No prompt has a score in both.' : hang('', `Paired by prompt: ${paired}`),
    ...answers.flatMap(answerLines),
    ...(more_answers > 0 ? ['', `… and ${count(more_answers, 'more prompt')}; raise --limit to see them.`] : []),
  ];
}

/** A comparison for the terminal. The notes come first, since they say how far to trust the rest. */
function comparisonText({ a, b, notes, pairs, only_in_a, only_in_b }: Comparison): string[] {
  const alone = [
    ...only_in_a.map((master) => masterLine('A', master)),
    ...only_in_b.map((master) => masterLine('B', master)),
  ];
  return [
    bundleLine('A', a),
    bundleLine('B', b),
    ...noteLines('Notes', notes),
    ...pairs.flatMap(pairLines),
    ...(alone.length > 0 ? ['', colour.bold('Without a counterpart'), ...alone] : []),
  ];
}
