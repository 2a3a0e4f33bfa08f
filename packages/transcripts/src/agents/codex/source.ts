import { join } from 'node:path';
import { lineSource } from '../../lines/line-source.js';
import { historyOf } from './history.js';
import { openRecords } from './open-records.js';
import { isRolloutName, peek } from './peek.js';
import { codexHome, startupInstructions } from './startup-instructions.js';

const ROLLOUT_FOLDER = /(?<=[\\/])(?:archived_)?sessions(?:[\\/]\d+){0,3}(?=[\\/]rollout-[^\\/]+$)/;

/** The rollouts of Codex. It moves one to another folder to archive it. */
export const codex = lineSource({
  agent: 'codex',
  title: 'Codex',
  folders: (machine) => ['sessions', 'archived_sessions'].map((name) => join(codexHome(machine), name)),
  keyOf: (path) => (path.includes('rollout-') ? path.replace(ROLLOUT_FOLDER, 'sessions') : path),
  ownsName: isRolloutName,
  peek,
  open: openRecords,
  keepsTextWhole: true,
  historyOf,
  startupInstructions,
});
