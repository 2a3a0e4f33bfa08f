import { join } from 'node:path';
import type { InstructionFile, SessionStart } from '../agent-reader.js';
import { ancestorsOf, checkoutOf } from '../checkout-of.js';
import type { Machine } from '../machine.js';
import { PastFiles } from '../past-files.js';
import { codexHome } from './codex-home.js';
import { readHead } from './peek.js';

/** In each folder, the first of these that has any text. */
const NAMES = ['AGENTS.override.md', 'AGENTS.md'];

/** Codex records AGENTS.md, but a file that only points at its earlier history does not repeat it. */
export async function startupInstructions(start: SessionStart, machine: Machine): Promise<InstructionFile[]> {
  if (!(await readHead(start.logPath)).some(({ payload }) => payload.history_base)) return [];
  const past = new PastFiles(start.time);
  const above = ancestorsOf(start.cwd);
  const folders = above.slice(0, above.indexOf(checkoutOf(start.cwd) ?? start.cwd) + 1).reverse();
  const files: InstructionFile[] = [];
  for (const folder of [codexHome(machine), ...folders]) {
    for (const path of NAMES.map((name) => join(folder, name))) {
      const text = (await past.read(path))?.trim();
      if (!text) continue;
      files.push({ path, text });
      break;
    }
  }
  return files;
}
