import type { ReportRequest } from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { plain, print, printJson, streams } from '../terminal/terminal.js';

export async function report({ json, ...flags }: ReportRequest & { readonly json?: boolean }): Promise<ExitCode> {
  const out = flags.out || (json || !streams().stdout.isTTY ? '-' : '.');
  const { report: data, text, file } = await touchstone.report({ ...flags, out: out === '-' ? undefined : out });
  if (json) printJson({ ...data, file });
  else print(file ? plain(file) : text.trimEnd());
  return EXIT.done;
}
