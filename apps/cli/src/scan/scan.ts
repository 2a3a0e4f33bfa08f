import type { ScannedSession } from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { describeEstimate, noLogsFound } from '../judge/pass-text.js';
import { bytes, count, number } from '../terminal/format.js';
import { withProgress } from '../terminal/progress.js';
import { oneLine, print, printJson, table } from '../terminal/terminal.js';
import { signalsText } from './signal-text.js';

export interface ScanFlags {
  readonly judgeConfig?: string;
  readonly json?: boolean;
}

type Counted = Exclude<
  { [Key in keyof ScannedSession]: ScannedSession[Key] extends number ? Key : never }[keyof ScannedSession],
  undefined
>;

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
    const rows = projects.map((name) =>
      row(
        name,
        sessions.filter(({ project }) => project === name),
      ),
    );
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
    );
  }
  if (unrecognised.length > 0) return EXIT.usage;
  return warnings.length > 0 ? EXIT.failed : EXIT.done;
}
