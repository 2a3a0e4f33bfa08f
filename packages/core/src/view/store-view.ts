import { findPlaces } from '@touchstone/config/places';
import { StoreReader } from '@touchstone/ledger';
import { storeSource } from '@touchstone/reports';
import { type LiveView, sessionsView } from '@touchstone/views';
import { setUp } from '../set-up.js';
import { withLedger } from '../store.js';

/** A store that cannot be read has no secret, and the page then says what is wrong with it. */
async function linkSecret(storeFile: string): Promise<string | undefined> {
  try {
    // This brings an older store up to date.
    await withLedger(async () => {});
    const reader = new StoreReader(storeFile);
    return await reader.linkSecret().finally(() => reader.close());
  } catch {
    return undefined;
  }
}

export async function storeView(): Promise<{ view: LiveView; secret?: string }> {
  const { settings, redactor } = setUp();
  const { storeFile } = findPlaces();
  const view = sessionsView(storeSource({ storeFile, redactor, dailyTokens: settings.dailyTokens }));
  return { view, secret: await linkSecret(storeFile) };
}
