import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Redactor } from '@touchstone/redact';
import { z } from 'zod';
import { ProjectFiles } from '../apply/project-files.js';
import { textAt, userFolders } from '../apply/read-instructions.js';
import { hashOf, receiptSchema } from '../apply/receipt.js';
import { unifiedDiff } from '../apply/unified-diff.js';

export const USER_AGENTS = ['claude-code', 'codex'] as const;
export type UserAgent = (typeof USER_AGENTS)[number];

/** One receipt for each of the person's files. `place` is a hash of where that file was. */
export const userReceiptSchema = z.array(
  z.object({ agent: z.enum(USER_AGENTS), name: z.string(), place: z.string(), receipt: receiptSchema }),
);

/** One of the person's own instruction files, with changes held in memory. */
export interface UserFile {
  readonly agent: UserAgent;
  readonly name: string;
  readonly path: string;
  readonly place: string;
  readonly files: ProjectFiles;
  /** Its name among `files`. */
  readonly file: string;
}

function nameFor(agent: UserAgent): string {
  if (agent === 'claude-code') return 'CLAUDE.md';
  return textAt(join(userFolders().codex, 'AGENTS.override.md')).trim() ? 'AGENTS.override.md' : 'AGENTS.md';
}

/** The file that an agent reads in every project. The person's own links, as into their dotfiles, are followed. */
export function userFile(agent: UserAgent, name = nameFor(agent)): UserFile {
  const real = (path: string): string =>
    existsSync(path) || dirname(path) === path ? realpathSync.native(path) : join(real(dirname(path)), basename(path));
  const path = real(join(userFolders()[agent === 'codex' ? 'codex' : 'claude'], name));
  // The agent's folder may have yet to be made.
  const above = dirname(dirname(path));
  const files = new ProjectFiles(existsSync(above) ? above : undefined);
  return { agent, name, path, place: hashOf(path), files, file: `${basename(dirname(path))}/${basename(path)}` };
}

export function changesTo(all: readonly UserFile[], redactor: Redactor): { diff: string; files: string[] } {
  return {
    diff: unifiedDiff(
      all.flatMap(({ files }) => files.changes),
      redactor,
    ),
    files: all.flatMap(({ files, path }) => (files.changes.length > 0 ? redactor.redact(path) : [])),
  };
}

/** Writes all the files and then keeps the books, or does neither. */
export async function saveAll(all: readonly UserFile[], record: () => Promise<void>): Promise<void> {
  const saved: ProjectFiles[] = [];
  try {
    for (const { files } of all) {
      files.save();
      saved.push(files);
    }
    await record();
  } catch (error) {
    for (const files of saved) files.revert();
    throw error;
  }
}
