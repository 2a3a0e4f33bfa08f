import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { defineCalibrateCommands } from './flags/calibrate-commands.js';
import { defineEvalCommands } from './flags/eval-commands.js';
import { defineFindingCommands } from './flags/finding-commands.js';
import { defineFixCommands } from './flags/fix-commands.js';
import { defineHookCommands } from './flags/hook-commands.js';
import { defineJudgeCommands } from './flags/judge-commands.js';
import { defineMonitorCommands } from './flags/monitor-commands.js';
import { defineProjectCommands } from './flags/project-commands.js';
import { defineReportCommands } from './flags/report-commands.js';
import { defineScorecardCommands } from './flags/scorecard-commands.js';
import { defineUpkeepCommands } from './flags/upkeep-commands.js';

/** Every command and flag. A command's code is loaded only when it runs, which keeps `--help` quick. */
export function createProgram(): Command {
  const program = new Command('touchstone')
    .description('Has a model judge the work of AI, and lets nothing through that it cannot check.')
    .version(manifest.version)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.');
  defineJudgeCommands(program.commandsGroup('Judge:'));
  defineFindingCommands(program.commandsGroup('Findings:'));
  defineFixCommands(program.commandsGroup('Findings:'));
  defineReportCommands(program.commandsGroup('Findings:'));
  defineCalibrateCommands(program.commandsGroup('Findings:'));
  defineEvalCommands(program.commandsGroup('Rubrics:'));
  defineScorecardCommands(program.commandsGroup('Rubrics:'));
  defineMonitorCommands(program.commandsGroup('Watch:'));
  defineUpkeepCommands(program.commandsGroup('Set-up:'));
  defineProjectCommands(program);
  defineHookCommands(program);
  return program;
}
