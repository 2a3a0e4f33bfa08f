import { EventEmitter, once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { claudeEnvironment, claudePath } from '@touchstone/test-kit/claude-cli';
import { expect, test } from 'vitest';
import { ask, scratch, serve, verdict } from '../__fixtures__/harness.js';
import { checkModel, createModel } from '../index.js';

const ID = '11111111-1111-4111-8111-111111111111';
/** These go in any sweep, whatever `cleanupPeriodDays` says. */
const ALWAYS_SWEPT = [
  '.cache/claude/staging/1.0.0/claude',
  '.claude/dump-prompts/a.jsonl',
  '.claude/feedback/drafts/a.json',
  `.claude/image-cache/${ID}/1.png`,
];
const PLANTED = [
  ...ALWAYS_SWEPT,
  '.cache/claude-cli-nodejs/-p/errors/2020-01-01T00-00-00-000Z.jsonl',
  ...`projects/-p/${ID}.jsonl projects/-p/${ID}/subagents/agent-a.jsonl projects/-p/${ID}/tool-results/a.txt
    projects/-p/memory/MEMORY.md plans/a.md file-history/${ID}/a@v1 todos/${ID}.json tasks/${ID}/1.json
    shell-snapshots/snapshot-bash-1.sh debug/${ID}.txt backups/.claude.json.backup.1700000000000 session-env/${ID}/a
    paste-cache/a.txt uploads/${ID}/a statsig/a logs/a.log telemetry/a.json usage-data/report.html history.jsonl
    feedback-bundles/a.zip traces/a.json shares/a.zip skills/.trash/a/a daemon.log.1 mcp-needs-auth-cache.json`
    .split(/\s+/)
    .map((path) => `.claude/${path}`),
];
/** What a call may write: the marker, and the state that `claude` keeps of itself, with a backup. */
const WRITTEN = /^\.claude\/(?:\.last-cleanup|\.claude\.json|backups\/\.claude\.json\.backup\.\d+|plugins\/store\/.*)$/;

function filesIn(home) {
  const paths = readdirSync(home, { recursive: true }).filter((path) => statSync(join(home, path)).isFile());
  return new Map(paths.map((path) => [path.replaceAll(sep, '/'), readFileSync(join(home, path), 'utf8')]));
}

function oldHome(settings) {
  const home = scratch();
  for (const path of [...PLANTED, '.claude/.last-cleanup', '.claude/settings.json']) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), JSON.stringify(path.endsWith('settings.json') ? settings : {}));
  }
  const longAgo = new Date(Date.now() - 400 * 86_400_000);
  for (const path of readdirSync(home, { recursive: true })) utimesSync(join(home, path), longAgo, longAgo);
  const before = filesIn(home);
  const changes = () => {
    const after = filesIn(home);
    return {
      deleted: [...before.keys()].filter((path) => !after.has(path)),
      written: [...after.keys()].filter((path) => after.get(path) !== before.get(path)),
    };
  };
  return { home, changes };
}

test("a slow call deletes nothing, whatever the user's cleanupPeriodDays", { timeout: 90_000 }, async () => {
  const homes = [{}, { cleanupPeriodDays: 1 }, { cleanupPeriodDays: 0 }].map(oldHome);
  // The control loses its marker, so it sweeps. That shows when the others would have, and what the settings keep.
  const control = oldHome({ cleanupPeriodDays: 1 });
  const marker = join(control.home, '.claude', '.last-cleanup');
  const call = ({ home }, { url }) =>
    ask(createModel({ claude_path: claudePath, max_retries: 0 }, { env: claudeEnvironment({ home, url }) }));

  const events = new EventEmitter();
  const reply = once(events, 'swept').then(() => ({ json: verdict }));
  const slow = await serve(() => reply);
  const calls = Promise.all(homes.map((home) => call(home, slow)));
  while (slow.requests.length < homes.length) await Promise.race([sleep(50), calls]);
  const controlled = call(control, slow);
  while (readFileSync(marker, 'utf8') === '{}') await sleep(5);
  rmSync(marker);
  while (!existsSync(marker)) await sleep(100);
  events.emit('swept');
  await Promise.all([calls, controlled]);

  for (const { changes } of homes) {
    const { deleted, written } = changes();
    expect([deleted, written.filter((path) => !WRITTEN.test(path))]).toEqual([[], []]);
  }
  expect(control.changes().deleted).toContain(`.claude/image-cache/${ID}/1.png`);
  expect(ALWAYS_SWEPT).toEqual(expect.arrayContaining(control.changes().deleted));
});

test('the check of the set-up changes no file', async () => {
  const { home, changes } = oldHome({ cleanupPeriodDays: 1 });
  const env = claudeEnvironment({ home, url: (await serve({ hang: true })).url });
  expect(await checkModel({ claude_path: claudePath }, { env })).toMatchObject({ ok: true });
  expect(changes()).toEqual({ deleted: [], written: [] });
});
