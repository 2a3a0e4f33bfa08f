import { findPlaces } from '@touchstone/config/places';
import { type ServedMonitor, serveMonitor } from '@touchstone/monitor';
import { html, script, style } from '../../../../packages/views/build/assets.mjs';
import { createView, type ViewChoice } from './create-view.js';

/** A store that cannot be read has none, and the page then says what is wrong with it. */
async function linkSecret({ storeFile = findPlaces().storeFile }: ViewChoice): Promise<string | undefined> {
  const { StoreReader } = await import('@touchstone/ledger');
  try {
    const reader = new StoreReader(storeFile);
    return await reader.linkSecret().finally(() => reader.close());
  } catch {
    return undefined;
  }
}

export async function serveView(choice: ViewChoice, port: number | undefined): Promise<ServedMonitor> {
  const view = await createView(choice);
  const secret = view.isPrivate ? await linkSecret(choice) : undefined;
  return serveMonitor({ view, page: { html, script, style }, port, secret });
}
