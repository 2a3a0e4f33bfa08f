import { readBindings } from '@touchstone/hook';
import { absolutePath } from '@touchstone/host';
import type { Ledger, Teammate } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import * as team from '@touchstone/team';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';
import { writePrivately } from './write-privately.js';

export type { Teammate } from '@touchstone/ledger';
export type { ImportedFile } from '@touchstone/team';

export interface ExportRequest {
  /** A name, an id or a path. The default is all projects that are not excluded. */
  readonly project?: string;
  /** The name to go by. The default is `person` in the config, and then git's `user.name`. */
  readonly as?: string;
  /** A file to write. */
  readonly out?: string;
}

export interface ExportResult extends team.ExportSummary {
  /** JSON Lines. */
  readonly text: string;
  readonly file: string | null;
}

export interface ImportResult extends team.Imported {
  /** Everyone who has been imported, as things now stand. */
  readonly teammates: readonly Teammate[];
}

async function listed(ledger: Ledger, redactor: Redactor): Promise<Teammate[]> {
  return (await ledger.team.list()).map((one) => ({ ...one, person: redactor.redact(one.person) }));
}

/** Writes the findings, marks, problems and coverage that were judged here, for a teammate to import. */
export async function exportFindings({ project, as, out }: ExportRequest = {}): Promise<ExportResult> {
  const { settings, redactor } = setUp();
  const options = { ...settings, redactor, project, person: as ?? settings.person, bindings: readBindings() };
  // A store gives its exports their source, so there must be one.
  const { text, summary } = await withLedger((ledger) => team.writeExport({ ...options, ledger }), { create: true });
  const file = out === undefined ? null : absolutePath(out);
  if (file) writePrivately(file, text);
  return { ...summary, text, file };
}

/** Merges teammates' exports, or folders of them, into the store. If any is bad, nothing changes. */
export async function importFindings(paths: readonly string[]): Promise<ImportResult> {
  const { settings, redactor } = setUp();
  const exports = team.readAll(paths);
  return withLedger(
    async (ledger) => ({
      ...(await team.importExports(exports, { ...settings, ledger, redactor })),
      teammates: await listed(ledger, redactor),
    }),
    { create: true },
  );
}

/** Those whose exports have been imported, by name. */
export async function teammates(): Promise<Teammate[]> {
  const { redactor } = setUp();
  return withLedger((ledger) => listed(ledger, redactor));
}

/** Deletes all that was imported from a person, or from the one of their stores that has this id. */
export function removeTeammate(
  given: string,
): Promise<Pick<Teammate, 'person' | 'sources'> & { readonly teammates: readonly Teammate[] }> {
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    const { person, sources } = await team.findTeammate(ledger, given);
    await team.removeSources(ledger, sources);
    return { person: redactor.redact(person), sources, teammates: await listed(ledger, redactor) };
  });
}
