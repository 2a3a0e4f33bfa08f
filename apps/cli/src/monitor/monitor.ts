import type { Touchstone, ViewRequest } from '@touchstone/core';
import type { ServedMonitor } from '@touchstone/monitor';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { untilInterrupted } from '../terminal/interrupt.js';
import { print, remark } from '../terminal/terminal.js';

async function serve(
  source: Touchstone,
  request: ViewRequest,
  { port, readOnly }: WebFlags,
): Promise<ServedMonitor & { name: string }> {
  const { name, view, secret } = await source.view(request);
  const [{ serveMonitor }, page] = await Promise.all([
    import('@touchstone/monitor'),
    import('@touchstone/views/assets'),
  ]);
  return { ...(await serveMonitor({ view, page, port, secret, writable: !readOnly })), name };
}

export async function monitor(flags: ViewRequest & WebFlags): Promise<ExitCode> {
  const served = await serve(touchstone, { ...flags, onWarning: remark }, flags);
  const { ended } = untilInterrupted();
  print(served.url);
  remark(`Showing the ${served.name} view until Ctrl-C.`);
  if (flags.open) openBrowser(served.url, remark);
  await ended;
  await served.close();
  return EXIT.done;
}

export interface WebFlags {
  readonly web?: boolean;
  readonly port?: number;
  /** False after `--no-open`. */
  readonly open?: boolean;
  readonly readOnly?: boolean;
}

/** Serves a view if `--web` was given, and never fails. `say` prints its remarks. */
export type ShowView = (choice: ViewRequest, say?: (text: string) => void, source?: Touchstone) => Promise<void>;

/**
 * Runs work that calls `show` once it knows what there is to watch. The pages then stay up until Ctrl-C, unless the
 * work was interrupted or threw. The exit code is the work's. `--port` is for the first page.
 */
export async function withMonitor(flags: WebFlags, work: (show: ShowView) => Promise<ExitCode>): Promise<ExitCode> {
  const served: ServedMonitor[] = [];
  let interruption: ReturnType<typeof untilInterrupted> | undefined;
  const show: ShowView = async (choice, say = remark, source = touchstone) => {
    if (!flags.web) return;
    try {
      const monitor = await serve(source, choice, { ...flags, port: served.length === 0 ? flags.port : 0 });
      served.push(monitor);
      interruption ??= untilInterrupted();
      say(`Monitor: ${monitor.url}`);
      if (flags.open !== false) openBrowser(monitor.url, say);
    } catch (error) {
      say(`The run goes on without the monitor. ${(error as Error).message}`);
    }
  };
  try {
    const exitCode = await work(show);
    if (interruption && !interruption.isOver()) remark('The monitor stays up until Ctrl-C.');
    await interruption?.ended;
    return exitCode;
  } finally {
    interruption?.release();
    await Promise.allSettled(served.map((monitor) => monitor.close()));
  }
}

/** Asks for a URL to be opened. It neither waits nor fails. */
export function openBrowser(url: string, say: (text: string) => void): void {
  const failed = (): void => say('No browser could be opened: open the URL yourself.');
  import('open')
    .then(({ default: open }) => open(url))
    .then((opener) => {
      if (opener.exitCode) failed();
      opener.once('error', failed).once('exit', (code) => code && failed());
    })
    .catch(failed);
}
