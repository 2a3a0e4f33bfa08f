import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { orUndefined } from '@touchstone/host';
import { CutOffs } from '../bundle/cut-offs.js';
import { FILES } from '../bundle/files.js';
import { type Bundle, isOutdated, openBundle } from '../bundle/open-bundle.js';
import { RowFile } from '../bundle/row-file.js';
import { cellId, type Judgement, judgementSchema, type Response, responseSchema } from '../bundle/rows.js';

/** When a file was last written and its size, or zeros if it cannot be seen. */
export function look(path: string): { readonly mtimeMs: number; readonly size: number } {
  return orUndefined(() => statSync(path, { throwIfNoEntry: false })) ?? { mtimeMs: 0, size: 0 };
}

export interface Contents {
  /** Absent, with the `fault`, if the pack has gone. The rows can be shown even so. */
  readonly bundle?: Bundle;
  readonly fault?: string;
  readonly responses: ReadonlyMap<string, Response>;
  /** Without those on answers that have changed since, as in the scorecard. */
  readonly judgements: ReadonlyMap<string, Judgement>;
  readonly cutOffs: CutOffs;
}

function readContents(folder: string, packPath: string | undefined): Contents {
  try {
    const bundle = openBundle(folder, { packPath });
    const judgements = new Map(bundle.judgements.rows);
    for (const [cell, response] of bundle.responses.rows) if (isOutdated(bundle, response)) judgements.delete(cell);
    return { bundle, responses: bundle.responses.rows, judgements, cutOffs: new CutOffs(folder, bundle) };
  } catch (error) {
    return {
      fault: (error as Error).message,
      responses: new RowFile<Response>(join(folder, FILES.responses), responseSchema, cellId).rows,
      judgements: new RowFile<Judgement>(join(folder, FILES.judgements), judgementSchema, cellId).rows,
      cutOffs: new CutOffs(folder),
    };
  }
}

const WATCHED = [FILES.manifest, FILES.responses, FILES.judgements, FILES.reports, FILES.scores, FILES.scorecardPack];
/** A bundle that is slow to read is read less often, so that the run beside it keeps most of the core. */
const REST_FACTOR = 5;

/** Reads a bundle for the monitor, and again only once it has changed. It writes nothing. */
export class BundleReader {
  readonly folder: string;
  /** A pack to use in place of the one that the scorecard was last made with. */
  readonly packPath: string | undefined;
  #last: { contents: Contents; files: string; pack: string; restUntil: number } | undefined;

  constructor(folder: string, packPath?: string) {
    this.folder = folder;
    this.packPath = packPath;
  }

  get hasRead(): boolean {
    return this.#last !== undefined;
  }

  /** The same object for as long as nothing has changed. With `mayLag`, also for a while after that. */
  read({ mayLag = false } = {}): Contents {
    const last = this.#last;
    if (last && mayLag && performance.now() < last.restUntil) return last.contents;
    const files = WATCHED.map((name) => versionOf(join(this.folder, name))).join();
    if (last?.files === files && last.pack === this.#packVersion(last.contents)) return last.contents;
    const started = performance.now();
    const recorded = join(this.folder, FILES.scorecardPack);
    const contents = readContents(this.folder, this.packPath ?? (existsSync(recorded) ? recorded : undefined));
    const restUntil = performance.now() + REST_FACTOR * (performance.now() - started);
    this.#last = { contents, files, pack: this.#packVersion(contents), restUntil };
    return contents;
  }

  #packVersion({ bundle }: Contents): string {
    return versionOf(this.packPath ?? bundle?.pack.path ?? join(this.folder, FILES.pack));
  }
}

function versionOf(path: string): string {
  const { mtimeMs, size } = look(path);
  return `${mtimeMs} ${size}`;
}
