import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { judgeBundle } from '@touchstone/rubric';
import { scorecardJson, scorecardText } from '../rubric/scorecard-text.js';
import { print } from '../terminal/terminal.js';
import { DemoError } from './demo-error.js';
import { narrate, type Stage, shipped, showCommand } from './stage.js';

/** Scores sample answers to the pack that `init` writes. Returns the JSON of the scorecard. */
export async function demoBundle(stage: Stage): Promise<object> {
  const folder = join(stage.home, 'bundle');
  await cp(shipped('demo/bundle'), folder, { recursive: true });
  await cp(shipped('templates/pack.yaml'), join(folder, 'pack.yaml'));
  const { scorecard, stop, failures } = await judgeBundle(folder, {
    model: stage.model,
    concurrency: 12,
    emitEvents: true,
  });
  const failure = stop?.message ?? failures[0]?.reason;
  if (failure || !scorecard) throw new DemoError(failure);

  showCommand(stage, 'judge --bundle DIR');
  narrate(stage, '\nThe other input is a rubric. These answers were written as samples of two system prompts.\n');
  if (!stage.json) print(...scorecardText(scorecard, 'en'));
  return scorecardJson(scorecard);
}
