import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Finding } from '@touchstone/judge';
import type { Database } from '../store/schema.js';

// The words of a part's findings are kept packed together, and are read only when some of them come to count.

export interface ImportedText {
  readonly finding: Omit<Finding, 'context'> & { readonly at: string };
  readonly foundAt: number;
}

/** Replaces a part's texts. Each line is the JSON of one. */
export async function writeTexts(db: Database, part: number, lines: readonly string[]): Promise<void> {
  const packed = deflateRawSync(lines.join('\n'), { level: 1 });
  await db.replaceInto('team_texts').values({ part, packed }).execute();
}

export async function readTexts(db: Database, part: number): Promise<string[]> {
  const row = await db.selectFrom('team_texts').select('packed').where('part', '=', part).executeTakeFirstOrThrow();
  return inflateRawSync(row.packed).toString().split('\n').filter(Boolean);
}
