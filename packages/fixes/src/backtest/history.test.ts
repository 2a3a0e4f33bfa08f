import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkSchema } from '@touchstone/checks';
import { Ledger } from '@touchstone/ledger';
import { LeftOut, Projects } from '@touchstone/projects';
import { createRedactor } from '@touchstone/redact';
import { codexLog } from '@touchstone/test-kit/codex-log-builder';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { historyOf } from './project-history.js';
import { runChecks } from './run-checks.js';

const ID = '11111111-2222-4333-8444-555555555555';
const UNTESTED = { on: 'command', command: 'git commit', after_edit: '**/*.go', unless_ran: 'make test' };
let home: string;
beforeEach(() => {
  home = realpathSync(mkdtempSync(join(tmpdir(), 'history-')));
  mkdirSync(join(home, 'logs'));
});
afterEach(() => rmSync(home, { recursive: true, force: true }));

const save = (name, log) => writeFileSync(join(home, 'logs', `${name}.jsonl`), `${log}`);
const rewritten = (log, fields) =>
  `${log}`.replace(/.+/g, (line) => JSON.stringify({ ...JSON.parse(line), ...fields }));
const asSubagent = (log) => rewritten(log, { isSidechain: true, agentId: 'a1', sessionId: ID });

async function fired(check, { excludeProjects = [], forgotten = [] }: Record<string, string[]> = {}) {
  const [ledger, redactor] = [new Ledger(join(home, 'store.db'), { create: false }), createRedactor()];
  const memory = await ledger.forgotten();
  ledger.forgotten = async () => ({ ...memory, sessions: new Set(forgotten) });
  const projects = await Projects.read(ledger, redactor);
  const leftOut = new LeftOut(projects, { excludeProjects });
  const { logs } = await historyOf(undefined, { ledger, redactor, leftOut, paths: [join(home, 'logs')] }, projects);
  const sessions = logs.map((log) => log.open());
  const { runs } = await runChecks([checkSchema.parse({ id: 'one', ...check })], sessions);
  ledger.close();
  return runs[0]?.firings.map(({ text }) => text);
}

it("takes Claude Code's branch and folder from each record, and paths from the top of the checkout", async () => {
  const repo = join(home, 'app');
  mkdirSync(join(repo, 'web'), { recursive: true });
  execFileSync('git', ['init', '-q', repo]);
  const start = claudeLog({ sessionId: ID, cwd: join(repo, 'web') })
    .prompt('Go')
    .bash('git push -q', '');
  const later = claudeLog({ sessionId: 'b', cwd: repo }).bash('git push', '').bash('cat .env', '');
  save(ID, `${start.bash('cat .env', '')}${rewritten(later, { gitBranch: 'topic' })}`);
  expect(await fired({ on: 'command', command: 'git push', branch: 'main' })).toEqual(['git push -q']);
  expect(await fired({ on: 'read', path: 'web/.env' })).toHaveLength(1);
  expect(await fired({ on: 'read', path: '**/.env' })).toHaveLength(2);
});

it("follows Codex's checkouts, folders, deletions and read tools", async () => {
  const log = codexLog({ sessionId: ID, meta: { git: { branch: 'main' } } }).prompt('Go');
  log.bash('git checkout a.go', 'Updated 1 path from the index').bash('git switch gone', 'fatal', 128);
  log.bash('git push -q').bash('git checkout -b topic').bash('git push');
  log.call('exec_command', { cmd: 'cat .env', workdir: 'web' }, 'A=1');
  log.call('read_file', { file_path: '/work/app/web/.env' }, 'A=1');
  save('rollout', log.patch('*** Delete File: a_test.go\n*** Update File: b_test.go\n@@\n-a\n+b'));
  expect(await fired({ on: 'command', command: 'git push', branch: 'main' })).toEqual(['git push -q']);
  expect(await fired({ on: 'read', path: 'web/.env' })).toEqual(['cat .env', 'web/.env']);
  expect(await fired({ on: 'delete', path: '*_test.go' })).toEqual(['a_test.go']);
});

it('counts a call that the person or a hook refused as not run', async () => {
  const claude = claudeLog({ sessionId: ID }).prompt('Go');
  claude.bash('echo x > a.go', 'PreToolUse:Bash hook error: [x]: No.', { failed: true }).bash('git commit -m 1', '');
  claude.edit('a.go', 'a', 'b').reject('make test', 'Later').bash('git commit -m 2', '');
  save(ID, `${claude}`.replaceAll('Exit code 1\\n', ''));
  const codex = codexLog({ sessionId: 'c', start: '2026-12-01' }).prompt('Go').patch('*** Add File: a.go\n+a');
  codex.call('exec_command', { cmd: 'make test' }, 'Command blocked by PreToolUse hook: No. Command: make test');
  save('rollout', codex.bash('git commit -m 3'));
  expect(await fired(UNTESTED)).toEqual(['git commit -m 2', 'git commit -m 3']);
});

it("merges a subagent's calls by time, and ends no turn at its messages", async () => {
  const first = claudeLog({ sessionId: ID }).prompt('Go').edit('a.go', 'a', 'b').bash('git commit -m early', '');
  const later = claudeLog({ sessionId: 'b', start: '2026-11-02T11:00:00Z' }).bash('git commit -m late', '');
  save(ID, `${first}${later.say('Done.')}`);
  const helper = claudeLog({ sessionId: 'h', start: '2026-11-02T10:00:00Z' }).prompt('Test it');
  save('agent-a1', asSubagent(helper.bash('make test', 'ok').say('Done here.')));
  const background = claudeLog({ sessionId: 'g', start: '2026-11-02T12:00:00Z' }).edit('a.go', 'b', 'c');
  save('agent-a2', asSubagent(background));
  expect(await fired(UNTESTED)).toEqual(['git commit -m early']);
  expect(await fired({ on: 'stop', contains: 'done' })).toEqual(['Done.']);
  expect(await fired({ on: 'stop', after_edit: '*.go', unless_ran: 'make test' })).toEqual([]);
});

it("holds exclusions and forgetting for subagents' logs", async () => {
  save('parent', codexLog({ sessionId: 'parent' }).prompt('Go').say('Done.'));
  const meta = { source: { subagent: { thread_spawn: { parent_thread_id: 'parent' } } } };
  const child = codexLog({ sessionId: 'child', meta }).prompt('Look').bash('ls own');
  save('child', child.call('exec_command', { cmd: 'ls client', workdir: '/work/client' }, ''));
  save('away', codexLog({ sessionId: 'away', cwd: '/work/client', meta }).prompt('Look').bash('ls away'));
  const [check, excludeProjects] = [{ on: 'command', command: 'ls' }, ['/work/client']];
  expect((await fired(check))?.sort()).toEqual(['ls away', 'ls client', 'ls own']);
  expect(await fired(check, { excludeProjects })).toEqual(['ls own']);
  expect(await fired(check, { forgotten: ['child'] })).toEqual(['ls away']);
  expect(await fired(check, { forgotten: ['parent'] })).toEqual([]);
});
