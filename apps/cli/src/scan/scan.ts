import {
  describeHeld,
  type ScannedSession,
  SIGNAL_KINDS,
  type SignalCounts,
  type SignalKind,
  type Signals,
} from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { describeEstimate, noLogsFound } from '../judge/pass-text.js';
import { bytes, count, number } from '../terminal/format.js';
import { withProgress } from '../terminal/progress.js';
import { colour, hang, oneLine, print, printJson, table } from '../terminal/terminal.js';

const MOST_PROJECTS = 8;
const MOST_WEEKS = 6;
const NAMES: Record<SignalKind, readonly [column: string, example: string]> = {
  interruptions: ['Interruptions', 'Interruption'],
  rejections: ['Rejections', 'Rejection'],
  editRetries: ['Edit retries', 'Edit retry'],
  repeatedCalls: ['Repeated calls', 'Repeated call'],
};

const signalRow = (name: string, counts: SignalCounts): string[] => [
  name,
  ...SIGNAL_KINDS.map((kind) => number(counts[kind])),
];

/** The projects with the most friction, the latest weeks, and the latest example of each kind. */
function signalsText({ projects, weeks }: Signals): string[] {
  if (projects.length === 0) return ['Friction signals (not judged): none.', ''];
  const byProject = projects.slice(0, MOST_PROJECTS).map((counts) => signalRow(oneLine(counts.project), counts));
  const byWeek = weeks.slice(-MOST_WEEKS).map((counts) => signalRow(counts.week ?? 'Undated', counts));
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

export interface ScanFlags {
  readonly judgeConfig?: string;
  readonly json?: boolean;
}

type Counted = {
  [Key in keyof ScannedSession]-?: ScannedSession[Key] extends number ? Key : never;
}[keyof ScannedSession];

function total(sessions: readonly ScannedSession[], ...keys: Counted[]): number {
  return sessions.reduce((sum, session) => keys.reduce((inner, key) => inner + session[key], sum), 0);
}

function row(name: string, sessions: readonly ScannedSession[]): string[] {
  const figures = [
    sessions.filter(({ subagent }) => !subagent).length,
    total(sessions, 'prompts'),
    total(sessions, 'queueOnlyPrompts', 'approvalNotes', 'rejectionFeedback', 'answers'),
    total(sessions, 'interruptions'),
    total(sessions, 'rejections'),
    total(sessions, 'toolCalls'),
  ];
  return [oneLine(name), ...figures.map(number)];
}

export async function scan(paths: string[], flags: ScanFlags): Promise<ExitCode> {
  const { searched, excludeAutomated, ...result } = await withProgress('Reading', (progress) =>
    touchstone.scan({
      ...flags,
      paths,
      onRead: (done, all) => progress.update(done, all),
      onWarning: (message) => progress.remark(message),
    }),
  );
  const { sessions, estimate, skippedFiles, excludedFiles, withheld, warnings, unrecognised, model } = result;
  const projects = [...new Set(sessions.map(({ project }) => project))].sort((a, b) => a.localeCompare(b));
  const excluded = excludedFiles > 0 ? [`Left out ${count(excludedFiles, 'log')} under exclude_projects.`] : [];

  if (flags.json) printJson(result);
  else if (sessions.length === 0)
    print(excluded[0] ?? (withheld.length + warnings.length > 0 ? 'No log was read.' : noLogsFound(searched)));
  else {
    const sessionsIn = (name: string): ScannedSession[] => sessions.filter(({ project }) => project === name);
    const rows = projects.map((name) => row(name, sessionsIn(name)));
    const header = ['Project', 'Sessions', 'Prompts', 'Other input', 'Interrupted', 'Rejected', 'Tool calls'];
    const automated = sessions.filter((session) => session.automated && !session.subagent).length;
    const badLines = total(sessions, 'badLines');
    const skipped = [badLines && count(badLines, 'bad line'), skippedFiles && count(skippedFiles, 'other file')].filter(
      Boolean,
    );
    print(
      ...table(header, rows.length > 1 ? [...rows, row('All', sessions)] : rows),
      '',
      ...signalsText(result.signals),
      `Read ${count(sessions.length, 'log')}, ${bytes(total(sessions, 'bytes'))}${skipped.length > 0 ? `; skipped ${skipped.join(' and ')}` : ''}.`,
      ...excluded,
      ...(automated > 0
        ? [
            `A program ran ${count(automated, 'session')} of these${excludeAutomated ? ', which exclude_automated leaves out' : ''}.`,
          ]
        : []),
      `Judging all of it with ${model}: ${describeEstimate(estimate)}.`,
      ...describeHeld(result.heldAgents),
    );
  }
  if (unrecognised.length > 0) return EXIT.usage;
  return warnings.length > 0 ? EXIT.failed : EXIT.done;
}
