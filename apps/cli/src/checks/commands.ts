import type { Command } from 'commander';
import { agentOption, jsonOption, lazy, yesOption } from '../terminal/flags.js';

const FOLDER = 'the project, or a folder in it (default: this one)';

export function defineChecksCommands(program: Command): void {
  const checks = program
    .command('checks')
    .description("have agents' hooks enforce a project's .touchstone/checks.yaml");

  for (const [name, description] of [
    ['install', "add the hooks to the project's agent settings, after showing them"],
    ['uninstall', 'remove the hooks; the checks stay in their file'],
  ] as const)
    checks
      .command(name)
      .description(description)
      .argument('[folder]', FOLDER)
      .addOption(agentOption('only claude-code, codex, gemini, opencode, copilot or pi; may be repeated'))
      .addOption(yesOption())
      .addOption(jsonOption())
      .action(lazy(async () => (await import('./checks.js'))[name]));

  for (const name of ['off', 'on'] as const)
    checks
      .command(name)
      .description(`switch one check ${name}`)
      .argument('<id>', "the check's id")
      .argument('[folder]', FOLDER)
      .addOption(yesOption().hideHelp())
      .addOption(jsonOption())
      .action(lazy(async () => (await import('./checks.js')).switchTo(name)));
}
