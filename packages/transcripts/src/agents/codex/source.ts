import { join, resolve } from 'node:path';
import { expandHome } from '@touchstone/host';
import { openWatched } from '../../lines/as-hooks.js';
import { lineSource } from '../../lines/line-source.js';
import { ancestorsOf, checkoutOf } from '../../projects/repository.js';
import type { InstructionFile, Machine, SessionStart } from '../../source.js';
import { historyOf, logNamed, openingOf } from './history.js';
import { watchHooks } from './hook-sight.js';
import { openRecords } from './open-records.js';
import { isRolloutName, peek } from './peek.js';

/** Where Codex keeps the user's settings, instructions and logs. */
function codexHome({ env, home }: Machine): string {
  return resolve(env.CODEX_HOME ? expandHome(env.CODEX_HOME, env) : join(home, '.codex'));
}

/** In each folder, the first of these that has any text. */
const NAMES = ['AGENTS.override.md', 'AGENTS.md'];

/** Codex records AGENTS.md, but a file that points at its earlier history does not repeat it, and that may be gone. */
export async function startupInstructions(start: SessionStart, machine: Machine): Promise<InstructionFile[]> {
  const info = (await openingOf(start.logPath)).pointer && (await peek(start.logPath));
  if (!info || (await historyOf(info))) return [];
  const above = ancestorsOf(start.cwd);
  const folders = above.slice(0, above.indexOf(checkoutOf(start.cwd) ?? start.cwd) + 1).reverse();
  const files: InstructionFile[] = [];
  for (const folder of start.own ? [codexHome(machine), ...folders] : folders) {
    for (const path of NAMES.map((name) => join(folder, name))) {
      const text = (await start.past.read(path))?.trim();
      if (!text) continue;
      files.push({ path, text });
      break;
    }
  }
  return files;
}

const ROLLOUT_FOLDER = /(?<=[\\/])(?:archived_)?sessions(?:[\\/]\d+){0,3}(?=[\\/]rollout-[^\\/]+$)/;

/** The rollouts of Codex. It moves one to another folder to archive it. */
export const codex = lineSource({
  agent: 'codex',
  title: 'Codex',
  folders: (machine) => ['sessions', 'archived_sessions'].map((name) => join(codexHome(machine), name)),
  keyOf: (path) => (path.includes('rollout-') ? path.replace(ROLLOUT_FOLDER, 'sessions') : path),
  ownsName: isRolloutName,
  peek,
  open: (start) => openWatched(start, openRecords, watchHooks()),
  keepsTextWhole: true,
  historyOf,
  subagentLog: logNamed,
  startupInstructions,
});
