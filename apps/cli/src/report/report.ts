import { statSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { expandHome } from '@touchstone/config';
import { InputError } from '@touchstone/host';
import { buildReport } from '@touchstone/reports';
import { type Report, reportHtml, reportMarkdown } from '@touchstone/views/report';
import { EXIT, type ExitCode } from '../exit-code.js';
import { writePrivateFile } from '../output/write-private-file.js';
import { setUp } from '../set-up.js';
import { plain, print, printJson } from '../terminal/terminal.js';
import { withLedger } from '../with-ledger.js';

const FORMATS = {
  html: { render: reportHtml, extensions: ['.html', '.htm', ''] },
  markdown: { render: reportMarkdown, extensions: ['.md', '.markdown'] },
};
type Format = keyof typeof FORMATS;

export interface ReportFlags {
  readonly project?: string;
  readonly since?: Date;
  readonly until?: Date;
  readonly format?: Format;
  readonly out?: string;
  readonly json?: boolean;
}

function formatOf(file: string): Format {
  const extension = extname(file).toLowerCase();
  if (FORMATS.markdown.extensions.includes(extension)) return 'markdown';
  if (FORMATS.html.extensions.includes(extension)) return 'html';
  throw new InputError(`A report is HTML or Markdown: end "${file}" in .html or .md, or give --format.`);
}

function fileName({ project, madeOn }: Report, format: Format): string {
  const slug = project
    ?.toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join('-')
    .slice(0, 40);
  return ['touchstone-report', slug, madeOn].filter(Boolean).join('-') + FORMATS[format].extensions[0];
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return /[\\/]$/.test(path);
  }
}

export async function report({ project, since, until, json, ...flags }: ReportFlags): Promise<ExitCode> {
  if (since && until && since >= until) throw new InputError('The period is empty: give a --since before --until.');
  const out = expandHome(flags.out || (json || !process.stdout.isTTY ? '-' : '.'));
  const format = flags.format ?? (isFolder(out) ? 'html' : formatOf(out));
  const { settings, redactor } = setUp();
  const { excludeProjects, excludeAutomated } = settings;
  const data = await withLedger((ledger) =>
    buildReport(ledger, redactor, { project, since, until, excludeProjects, excludeAutomated }),
  );

  const file = out === '-' ? null : resolve(isFolder(out) ? join(out, fileName(data, format)) : out);
  if (file) writePrivateFile(file, FORMATS[format].render(data));
  if (json) printJson({ ...data, file });
  else print(file ? plain(file) : FORMATS[format].render(data).trimEnd());
  return EXIT.done;
}
