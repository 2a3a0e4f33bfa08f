import { dirname } from 'node:path';
import { findPlaces } from '@touchstone/config/places';
import { environment, keepSurroundings, shellWord } from '@touchstone/host';
import { StoreReader } from '@touchstone/ledger';
import { storeSource } from '@touchstone/reports';
import { type LiveView, sessionsView } from '@touchstone/views';
import { setUp } from '../set-up.js';
import { withLedger } from '../store.js';
import { fixRoute } from './fix-route.js';
import { readerRoutes } from './reader-routes.js';
import { TRIAGE } from './triage.js';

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

/** Another terminal may lack the variable that chose this store, as it does the demo's. */
function programFor(storeFile: string): string | undefined {
  if (!environment().TOUCHSTONE_HOME) return undefined;
  const folder = dirname(storeFile);
  if (process.platform === 'win32') return `$env:TOUCHSTONE_HOME='${folder.replaceAll("'", "''")}'; touchstone`;
  return `TOUCHSTONE_HOME=${shellWord(folder)} touchstone`;
}

/** A server calls a view from outside the surroundings that it was opened in, where another store would be found. */
function inSurroundings(view: LiveView): LiveView {
  const keep = <Input, Result>(all: Readonly<Record<string, (input: Input) => Result>>) =>
    Object.fromEntries(Object.entries(all).map(([name, work]) => [name, keepSurroundings(work)]));
  return {
    ...view,
    refresh: keepSurroundings(view.refresh),
    routes: keep(view.routes),
    actions: keep(view.actions ?? {}),
  };
}

export async function storeView(logs?: readonly string[]): Promise<{ view: LiveView; secret?: string }> {
  const { settings, redactor } = setUp();
  const { storeFile } = findPlaces();
  const stored = sessionsView(
    storeSource({
      storeFile,
      redactor,
      dailyTokens: settings.dailyTokens,
      program: programFor(storeFile),
      samples: logs !== undefined,
    }),
  );
  const slow = { fix: fixRoute(), ...readerRoutes(logs) };
  const view = inSurroundings({
    ...stored,
    routes: { ...stored.routes, ...slow },
    slowRoutes: [...(stored.slowRoutes ?? []), ...Object.keys(slow)],
    actions: TRIAGE,
  });
  return { view, secret: await linkSecret(storeFile) };
}
