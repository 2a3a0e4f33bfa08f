import { type ServedMonitor, serveMonitor } from '@touchstone/monitor';
import { html, script, style } from '@touchstone/views/assets';
import { createView, type ViewChoice } from './create-view.js';

export async function serveView(choice: ViewChoice, port: number | undefined): Promise<ServedMonitor> {
  return serveMonitor({ view: await createView(choice), page: { html, script, style }, port });
}
