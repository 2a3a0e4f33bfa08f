import { describeModel } from '@touchstone/models';
import { type ScannedSession, scanLogs } from '@touchstone/scan';
import { defaultLogFolders } from '@touchstone/transcripts';
import { missedExclusionWarnings } from '../exclusion-warnings.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { describeEstimate } from '../judge/pass-text.js';
import { redactionOf, setUp } from '../set-up.js';
import { bytes, count, number } from '../terminal/format.js';
import { withProgress } from '../terminal/progress.js';
import { oneLine, print, printJson, remark, table } from '../terminal/terminal.js';
import { withLedger } from '../with-ledger.js';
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

export function noLogsFound(paths: readonly string[]): string {
  return `No agent logs were found in ${(paths.length > 0 ? paths : defaultLogFolders({})).join(' or ')}. Name a log or a folder of logs, or try \`touchstone demo\`.`;
}

export async function scan(paths: string[], flags: ScanFlags): Promise<ExitCode> {
  const { settings, redactor } = setUp({ judgeConfigFile: flags.judgeConfig });
  const model = describeModel(settings.judge);
  const memory = await withLedger((ledger) => ledger.projectRecords.read());
  const result = await withProgress('Reading', (progress) =>
    scanLogs({
      paths,
      excludeProjects: settings.excludeProjects,
      excludeAutomated: settings.excludeAutomated,
      memory,
      redactor,
      model,
      batchTokens: settings.batchTokens,
      verify: settings.verify,
      threads: { script: new URL('scan-thread.cjs', import.meta.url), redaction: redactionOf(settings) },
      onRead: (done, all) => progress.update(done, all),
    }),
  );
  const { sessions, estimate, skippedFiles, excludedFiles, withheld, warnings, unrecognised } = result;
  const projects = [...new Set(sessions.map(({ project }) => project))].sort((a, b) => a.localeCompare(b));
  const missed = await missedExclusionWarnings({ settings, redactor }, paths, [...projects, ...result.heldProjects]);
  for (const warning of new Set([...unrecognised, ...warnings, ...withheld, ...missed])) remark(warning);
  const excluded = excludedFiles > 0 ? [`Left out ${count(excludedFiles, 'log')} under exclude_projects.`] : [];

  if (flags.json) printJson({ ...result, model: model.name });
  else if (sessions.length === 0)
    print(excluded[0] ?? (withheld.length + warnings.length > 0 ? 'No log was read.' : noLogsFound(paths)));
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
            `A program ran ${count(automated, 'session')} of these${settings.excludeAutomated ? ', which exclude_automated leaves out' : ''}.`,
          ]
        : []),
      `Judging all of it with ${model.name}: ${describeEstimate(estimate)}.`,
    );
  }
  if (unrecognised.length > 0) return EXIT.usage;
  return warnings.length > 0 ? EXIT.failed : EXIT.done;
}
