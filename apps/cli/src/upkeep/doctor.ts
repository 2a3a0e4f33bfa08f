import { buffer } from 'node:stream/consumers';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { colour, hang, plain, print, printJson, remark, streams } from '../terminal/terminal.js';

export async function doctor(flags: { readonly judgeConfig?: string; readonly json?: boolean }): Promise<ExitCode> {
  const { ok, checks } = await touchstone.doctor(flags);
  const marks = { ok: colour.green('ok  '), note: colour.yellow('note'), fail: colour.red('FAIL') };
  if (flags.json) printJson({ ok, checks });
  else print(...checks.map(({ name, status, message }) => hang(`${marks[status]}  ${name.padEnd(8)}`, plain(message))));
  if (checks.some(({ name, status }) => name === 'config' && status === 'fail')) return EXIT.usage;
  return ok ? EXIT.done : EXIT.failed;
}

export async function redact(flags: { readonly json?: boolean }): Promise<ExitCode> {
  if (streams().stdin.isTTY) remark('Type or paste the text, then press Ctrl-D.');
  const result = await touchstone.redact(await buffer(streams().stdin));
  if (flags.json) printJson(result);
  else streams().stdout.write(result.text);
  return EXIT.done;
}
