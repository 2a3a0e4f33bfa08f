import { findPlaces } from '@touchstone/config/places';
import { Ledger } from '@touchstone/ledger';
import { surveyStoredProjects } from '@touchstone/projects';
import { setUp } from './set-up.js';

/** Opens the store for one method. Only a method that writes creates it. */
export async function withLedger<Result>(
  work: (ledger: Ledger) => Promise<Result>,
  { create = false, copy }: { readonly create?: boolean; readonly copy?: boolean } = {},
): Promise<Result> {
  const ledger = new Ledger(findPlaces().storeFile, { create, copy });
  try {
    await surveyStoredProjects(ledger, () => setUp().redactor);
    return await work(ledger);
  } finally {
    ledger.close();
  }
}
