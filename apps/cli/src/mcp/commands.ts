import type { Command } from 'commander';
import { lazy, parseCount } from '../terminal/flags.js';

export function defineMcpCommands(program: Command): void {
  program
    .command('mcp')
    .description("serve this project's habits and lessons to an agent, read-only, over the Model Context Protocol")
    .option('--project <name-or-path>', "serve this project (default: the working folder's)")
    .option('--ignore-binding', 'also serve a project that `hook install --project` bound to one model')
    .option('--backtest-seconds <number>', 'how long a backtest may read logs (default: 20)', parseCount)
    .action(lazy(async () => (await import('./mcp.js')).mcp));
}
