import type { ExportRequest, ExportResult, ImportedFile, Teammate } from '@touchstone/core';
import { InputError } from '@touchstone/host';
import type { Command } from 'commander';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { count, number, shellWord, time } from '../terminal/format.js';
import { withProgress } from '../terminal/progress.js';
import { hang, oneLine, print, printJson, remark, streams, table } from '../terminal/terminal.js';

interface Flags {
  readonly json?: boolean;
}

const MOST_NAMED = 5;

function someOf(names: readonly string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${number(names.length - MOST_NAMED)} more` : '';
  return oneLine(names.slice(0, MOST_NAMED).join(', ')) + more;
}

function exportLines(result: Omit<ExportResult, 'text'>): string[] {
  const { person, projects, sessions, findings, marks, problems, excluded, bound, file } = result;
  return [
    `Exported ${count(findings, 'finding')}, ${count(marks, 'mark')}, ${count(problems, 'problem')} and ${count(sessions, 'judged session')}${projects.length > 0 ? ` of ${someOf(projects)}` : ''}, as ${person}${file ? `, to ${file}` : ''}.`,
    "The file holds each finding's account and quotes, each project's name and remote, and each session's times, agent and model, with secrets masked. It holds no other prompts or logs. The quotes are your words and your code, so read it before you pass it on.",
    ...(excluded > 0 ? [`Left out ${count(excluded, 'excluded project')}.`] : []),
    ...(bound.length > 0
      ? [`A hook binds ${someOf(bound)} to one model here. That does not bind whoever imports the file.`]
      : []),
    ...(/^person-[\da-f]{6}$/.test(person)
      ? ['To go by your name, add --as NAME, or set `person` in config.yaml.']
      : []),
  ];
}

export async function exportFindings({ json, ...flags }: ExportRequest & Flags): Promise<ExitCode> {
  const out = flags.out === '-' ? undefined : flags.out;
  if (json && !out) throw new InputError('An export is JSON Lines already: leave out --json, or add --out FILE.');
  const { text, ...result } = await touchstone.exportFindings({ ...flags, out });
  if (json) printJson(result);
  else if (!out) await new Promise((resolve) => streams().stdout.write(text, resolve));
  remark(exportLines(result).join('\n'));
  return EXIT.done;
}

function teamTable(teammates: readonly Teammate[]): string[] {
  const rows = teammates.map(({ person, sources, exportedAt, sessions, findings, unread }) => [
    oneLine(person),
    time(exportedAt),
    sources.length > 2 ? count(sources.length, 'store') : sources.join(' '),
    ...[sessions, findings, unread].map(number),
  ]);
  return table(['Person', 'Exported', 'Stores', 'Sessions', 'Findings', 'Unread'], rows, 3);
}

function fileLine({ file, person, outcome, sessions, findings, leftOut }: ImportedFile): string {
  const what = {
    imported: `${count(findings, 'finding')} in ${count(sessions, 'judged session')}, from ${person}.`,
    unchanged: `nothing new from ${person}.`,
    superseded: `passed over for a later export from ${person}.`,
    own: 'passed over, as it is your own export.',
  };
  const refused = leftOut.length > 0 ? ` Left out ${someOf(leftOut)}: excluded or forgotten here.` : '';
  return hang('', oneLine(`${file}: ${what[outcome]}${refused}`));
}

export async function importFindings(paths: string[], { json }: Flags): Promise<ExitCode> {
  const result = await withProgress('Importing', () => touchstone.importFindings(paths));
  const { files, lookalikes, teammates } = result;
  const hints = lookalikes.slice(0, MOST_NAMED).map((pair) => {
    const names = pair.map(oneLine);
    return `${names.join(' and ')} may be one repository. If so: \`touchstone projects merge ${names.map(shellWord).join(' ')}\``;
  });
  const next = "`touchstone problems --by person` and `touchstone report` give the team's view.";
  if (json) printJson(result);
  else
    print(...files.map(fileLine), ...(teammates.length > 0 ? ['', ...teamTable(teammates), '', ...hints, next] : []));
  return EXIT.done;
}

export async function list({ json }: Flags): Promise<ExitCode> {
  const teammates = await touchstone.teammates();
  if (json) printJson({ teammates });
  else if (teammates.length === 0)
    print("Nothing has been imported. `touchstone import FILE` adds a teammate's export.");
  else
    print(
      ...teamTable(teammates),
      'A session that several people judged counts for one of them. `touchstone team remove NAME` takes someone out.',
    );
  return EXIT.done;
}

export async function remove(words: string[], _: object, command: Command): Promise<ExitCode> {
  const removed = await touchstone.removeTeammate(words.join(' '));
  const stays = removed.teammates.some(({ person }) => person === removed.person);
  if (command.optsWithGlobals().json) printJson(removed);
  else print(`Removed what was imported from ${stays ? 'that store of ' : ''}${oneLine(removed.person)}.`);
  return EXIT.done;
}
