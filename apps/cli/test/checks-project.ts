import { execFile, execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { world } from './world.js';

export const CHECKS = `# Ours.
checks:
  - id: tested
    on: command
    command: touch shipped
    after_edit: '**/*.go'
    unless_ran: sh test.sh
    message: Test before you ship.
  - id: claim
    on: stop
    contains: '^done'
    after_edit: '**/*.go'
    unless_ran: sh lint.sh
    message: Lint before you stop.
  - { id: gentle, on: command, command: touch noted, action: remind, message: Mind the notes. }
  - { id: main, on: command, command: git push, branch: main, message: Not on main. }
`;

/** A git project with checks and their hooks. Its tests pass once the file `mended` exists. */
export async function checkedProject(checks = CHECKS, agents = []) {
  const { scratch } = await world();
  const write = (file, text) => scratch.write(join('shop', file), text);
  const root = dirname(write('test.sh', 'test -f mended'));
  write('lint.sh', 'true');
  write('.touchstone/checks.yaml', checks);
  const git = (...args) => execFileSync('git', args, { cwd: root, env: scratch.env, stdio: 'pipe' });
  git('init', '-b', 'main');
  await scratch.json(['checks', 'install', root, '--yes', ...agents.flatMap((agent) => ['--agent', agent])]);
  const read = (file) => readFileSync(join(root, file), 'utf8');

  /** Runs the installed command as an agent does, and gives what it printed. */
  async function send(event, settings = '.claude/settings.json') {
    const { command } = JSON.parse(read(settings)).hooks.Stop.at(-1).hooks[0];
    const running = promisify(execFile)('sh', ['-c', command], {
      cwd: root,
      env: { ...scratch.env, CLAUDE_PROJECT_DIR: root },
    });
    running.child.stdin.end(
      typeof event === 'string' ? event : JSON.stringify({ session_id: 's', cwd: root, ...event }),
    );
    const { stdout } = await running;
    const { hookSpecificOutput, ...rest } = JSON.parse(stdout || '{}');
    return { ...hookSpecificOutput, ...rest };
  }
  return { scratch, root, write, read, git, send, has: (file) => existsSync(join(root, file)) };
}
