import { EXIT, type ExitCode } from '../exit-code.js';
import { print, remark } from '../output/terminal.js';
import { openBrowser } from '../web/open-browser.js';
import { serveView } from '../web/serve-view.js';
import { untilInterrupted } from '../web/until-interrupted.js';
import type { WebFlags } from '../web/with-monitor.js';
import { chooseView, type SourceFlags } from './monitor-choice.js';

export async function monitor(flags: SourceFlags & WebFlags): Promise<ExitCode> {
  const choice = await chooseView(flags);
  const served = await serveView(choice, flags.port);
  const { ended } = untilInterrupted();
  print(served.url);
  remark(`Showing the ${choice.view} view until Ctrl-C.`);
  if (flags.open) openBrowser(served.url, remark);
  await ended;
  await served.close();
  return EXIT.done;
}
