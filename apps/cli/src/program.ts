import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { defineAskCommands } from './ask/commands.js';
import { defineBacktestCommands } from './backtest/commands.js';
import { defineCalibrateCommands } from './calibrate/commands.js';
import { defineChecksCommands } from './checks/commands.js';
import { defineFindingCommands } from './findings/commands.js';
import { defineFixCommands } from './fixes/commands.js';
import { defineHookCommands } from './hook/commands.js';
import { defineJudgeCommands } from './judge/commands.js';
import { defineMcpCommands } from './mcp/commands.js';
import { defineMonitorCommands } from './monitor/commands.js';
import { defineProjectCommands } from './projects/commands.js';
import { defineReportCommands } from './report/commands.js';
import { defineEvalCommands, defineScorecardCommands } from './rubric/commands.js';
import { defineRulesCommands } from './rules/commands.js';
import { defineSessionCommands } from './sessions/commands.js';
import { defineTeamCommands } from './team/commands.js';
import { streams } from './terminal/streams.js';
import { defineUpkeepCommands } from './upkeep/commands.js';

/** Every command and flag. A command's code is loaded only when it runs, which keeps `--help` quick. */
export function createProgram(): Command {
  const program = new Command('touchstone')
    .description('Has a model judge the work of AI, and lets nothing through that it cannot check.')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => streams().stdout.write(text),
      writeErr: (text) => streams().stderr.write(text),
    })
    .showHelpAfterError('Add --help to see the usage.');
  defineJudgeCommands(program.commandsGroup('Judge:'));
  defineAskCommands(program.commandsGroup('Judge:'));
  defineFindingCommands(program.commandsGroup('Findings:'));
  defineSessionCommands(program.commandsGroup('Findings:'));
  defineFixCommands(program.commandsGroup('Findings:'));
  defineBacktestCommands(program.commandsGroup('Findings:'));
  defineChecksCommands(program.commandsGroup('Findings:'));
  defineRulesCommands(program.commandsGroup('Findings:'));
  defineReportCommands(program.commandsGroup('Findings:'));
  defineCalibrateCommands(program.commandsGroup('Findings:'));
  defineTeamCommands(program.commandsGroup('Team:'));
  defineEvalCommands(program.commandsGroup('Rubrics:'));
  defineScorecardCommands(program.commandsGroup('Rubrics:'));
  defineMonitorCommands(program.commandsGroup('Watch:'));
  defineUpkeepCommands(program.commandsGroup('Set-up:'));
  defineProjectCommands(program);
  defineHookCommands(program);
  defineMcpCommands(program);
  return program;
}
