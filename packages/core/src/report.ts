import * as fs from 'node:fs';
import { extname, join } from 'node:path';
import { absolutePath, InputError, usablePath } from '@touchstone/host';
import { buildReport } from '@touchstone/reports';
import { ownName } from '@touchstone/team';
import { type Report, reportHtml, reportMarkdown } from '@touchstone/views/report';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';
import { writePrivately } from './write-privately.js';

const FORMATS = {
  html: { render: reportHtml, extensions: ['.html', '.htm', ''] },
  markdown: { render: reportMarkdown, extensions: ['.md', '.markdown'] },
};
type Format = keyof typeof FORMATS;

export interface ReportRequest {
  readonly project?: string;
  readonly since?: Date;
  /** The first moment after the period. */
  readonly until?: Date;
  /** The default goes by the name of `out`, and is otherwise HTML. */
  readonly format?: Format;
  /** A file to write, or a folder to write one in. */
  readonly out?: string;
}

export interface ReportResult {
  readonly report: Report;
  readonly text: string;
  readonly file: string | null;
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

function isFolder(given: string): boolean {
  try {
    return fs.statSync(usablePath(given)).isDirectory();
  } catch {
    return /[\\/]$/.test(given);
  }
}

/** Gathers coverage, problems, trends, fixes and spend into one document that can be shared. */
export async function report({ project, since, until, out, ...rest }: ReportRequest = {}): Promise<ReportResult> {
  if (since && until && since >= until) throw new InputError('The period is empty: give a --since before --until.');
  const format = rest.format ?? (out === undefined || isFolder(out) ? 'html' : formatOf(out));
  const { settings, redactor } = setUp();
  const data = await withLedger((ledger) =>
    buildReport(ledger, redactor, {
      ...settings,
      project,
      since,
      until,
      ownName: () => ownName(ledger, redactor, settings.person),
    }),
  );
  const text = FORMATS[format].render(data);
  const file = out === undefined ? null : absolutePath(isFolder(out) ? join(out, fileName(data, format)) : out);
  if (file) writePrivately(file, text);
  return { report: data, text, file };
}
