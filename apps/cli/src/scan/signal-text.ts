import { SIGNAL_KINDS, type SignalCounts, type SignalKind, type Signals } from '@touchstone/core';
import { count, number } from '../terminal/format.js';
import { colour, hang, oneLine, table } from '../terminal/terminal.js';

const MOST_PROJECTS = 8;
const MOST_WEEKS = 6;
const NAMES: Record<SignalKind, readonly [column: string, example: string]> = {
  interruptions: ['Interruptions', 'Interruption'],
  rejections: ['Rejections', 'Rejection'],
  editRetries: ['Edit retries', 'Edit retry'],
  repeatedCalls: ['Repeated calls', 'Repeated call'],
};

const row = (name: string, counts: SignalCounts): string[] => [
  name,
  ...SIGNAL_KINDS.map((kind) => number(counts[kind])),
];

/** The projects with the most friction, the latest weeks, and the latest example of each kind. */
export function signalsText({ projects, weeks }: Signals): string[] {
  if (projects.length === 0) return ['Friction signals (not judged): none.', ''];
  const byProject = projects.slice(0, MOST_PROJECTS).map((counts) => row(oneLine(counts.project), counts));
  const byWeek = weeks.slice(-MOST_WEEKS).map((counts) => row(counts.week ?? 'Undated', counts));
  const lines = table(['Project', ...SIGNAL_KINDS.map((kind) => NAMES[kind][0])], [...byProject, ['Week'], ...byWeek]);
  lines[byProject.length + 1] = colour.dim('Week');

  const all = projects.flatMap(({ examples }) => examples).sort((a, b) => (b.at ?? '').localeCompare(a.at ?? ''));
  const examples = SIGNAL_KINDS.flatMap((kind) => all.find((example) => example.kind === kind) ?? []).map(
    ({ kind, project, text }) => hang(colour.dim(NAMES[kind][1].padEnd(15)), oneLine(`${project}: ${text}`)),
  );
  const hidden = [
    ...(projects.length > MOST_PROJECTS ? [count(projects.length - MOST_PROJECTS, 'more project')] : []),
    ...(weeks.length > MOST_WEEKS ? [count(weeks.length - MOST_WEEKS, 'earlier week')] : []),
  ];
  return [
    `${colour.bold('Friction signals')} (counted by code, not judged)`,
    colour.dim("Here a fork's copied history counts once, and a rejection is not also an interruption."),
    ...lines,
    ...(hidden.length > 0 ? [colour.dim(`--json has ${hidden.join(' and ')}.`)] : []),
    '',
    ...examples,
    '',
  ];
}
