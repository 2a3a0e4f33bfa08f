import { findPlaces } from '@touchstone/config/places';
import { Ledger } from '@touchstone/ledger';
import { surveyStoredProjects } from '@touchstone/projects';
import { setUp } from './set-up.js';

/** Opens the store for one command. Only a command that writes creates it. */
export async function withLedger<Result>(
  work: (ledger: Ledger) => Promise<Result>,
  { create = false, path = findPlaces().storeFile }: { readonly create?: boolean; readonly path?: string } = {},
): Promise<Result> {
  const ledger = new Ledger(path, { create });
  try {
    await surveyStoredProjects(ledger, () => setUp().redactor);
    return await work(ledger);
  } finally {
    ledger.close();
  }
}
