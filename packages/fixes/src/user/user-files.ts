import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { CHECKED_AGENTS } from '@touchstone/checks';
import { agentFolder } from '@touchstone/config';
import type { Redactor } from '@touchstone/redact';
import { z } from 'zod';
import { listedAmong, newFileOf, readOf } from '../apply/instruction-names.js';
import { ProjectFiles } from '../apply/project-files.js';
import { hashOf, receiptSchema } from '../apply/receipt.js';
import { textAt } from '../apply/text-at.js';
import { unifiedDiff } from '../apply/unified-diff.js';

export const USER_AGENTS = CHECKED_AGENTS;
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

/** From the agent's folder. OpenCode reads Claude Code's file for as long as it has none of its own. */
function nameFor(agent: UserAgent): string {
  const [[, names] = []] = listedAmong([agent]);
  if (names) return relative(agentFolder(agent), readOf(names, names.user())[0] ?? newFileOf(names.user()));
  if (agent === 'claude-code') return 'CLAUDE.md';
  return textAt(join(agentFolder('codex'), 'AGENTS.override.md')).trim() ? 'AGENTS.override.md' : 'AGENTS.md';
}

/** The file that an agent reads in every project. The person's own links, as into their dotfiles, are followed. */
export function userFile(agent: UserAgent, name = nameFor(agent)): UserFile {
  const real = (path: string): string =>
    existsSync(path) || dirname(path) === path ? realpathSync.native(path) : join(real(dirname(path)), basename(path));
  const path = real(join(agentFolder(agent), name));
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
