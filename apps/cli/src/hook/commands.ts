import { type Command, Option } from 'commander';
import { agentOption, jsonOption, judgeConfigOption, lazy, parseCount, yesOption } from '../terminal/flags.js';

const projectOption = (): Option =>
  new Option('--project [folder]', "only one project's sessions (default: this folder)").preset('.');

export function defineHookCommands(program: Command): void {
  const hook = program.command('hook').description("judge an agent's sessions in the background");

  hook
    .command('install')
    .description("add the hook to an agent's settings, after saying what it will send")
    .addOption(agentOption('claude-code (the default), gemini, opencode, copilot or pi; may be repeated'))
    .addOption(projectOption())
    .addOption(judgeConfigOption())
    .option('--past-sessions', 'also judge sessions from before the installation')
    .option('--other-agents', 'also judge the logs of every other agent that this version reads')
    .addOption(yesOption())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./hook.js')).hookInstall));

  hook
    .command('uninstall')
    .description('remove the hook and withdraw your consent; findings stay')
    .addOption(agentOption('only from these agents (default: all)'))
    .addOption(projectOption())
    .addOption(yesOption().hideHelp())
    .addOption(jsonOption())
    .action(lazy(async () => (await import('./hook.js')).hookUninstall));

  // Here for its help only: touchstone.ts runs it.
  hook
    .command('run')
    .description("what the agent runs: takes the hook's JSON on standard input, and starts a pass if one is due")
    .option('--data-folder <folder>', 'the folder of store.db');

  hook
    .command('work', { hidden: true })
    .requiredOption('--data-folder <folder>')
    .requiredOption('--ticket <number>', 'of the lock that the hook took', parseCount)
    .action(lazy(async () => (await import('./hook.js')).hookWork));
}
