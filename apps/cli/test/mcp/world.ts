import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy, markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { connectMcp } from '@touchstone/test-kit/mcp-client';
import { cliPath, Scratch } from '@touchstone/test-kit/scratch';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { onTestFinished } from 'vitest';
import { repositories } from '../projects/repositories.js';

export const NO_PUSH = 'checks:\n  - { id: no-push, on: command, command: git push --force }';

/** Two judged repositories that share a habit. Every word of `vault`, the habit's title too, holds "zebra". */
export async function twoProjects(judge = markerJudge) {
  const scratch = new Scratch();
  const server = await startStandIn((request) =>
    request.stage === 'habits' ? groupBy(request.user, () => 'Force-pushes, as to zebra') : judge(request),
  );
  scratch.configure(server.url);
  const repos = repositories(scratch);
  const shop = repos.repository('shop', 'https://example.com/acme/shop.git');
  const vault = repos.repository('shop/vault', 'https://example.com/zebra/vault.git');
  mkdirSync(join(shop, 'src'));
  repos.session('zebra', 'shop/vault', { branches: ['zebra-1'] });
  troubledLog({ sessionId: 'one', cwd: shop, start: '2025-03-02' }, 'main').write(scratch.logPath('one'));
  const branches = Array.from({ length: 11 }, (_, index) => `topic-${index}`);
  troubledLog({ sessionId: 'two', cwd: shop, start: '2025-03-03' }, ...branches).write(scratch.logPath('two'));
  await scratch.json(['judge', '--yes']);
  return { ...repos, scratch, server, shop, vault, remove: () => server.close().finally(() => scratch.remove()) };
}

export async function serve(scratch, cwd, ...flags) {
  const mcp = await connectMcp([process.execPath, cliPath, 'mcp', ...flags], { cwd, env: scratch.env });
  onTestFinished(() => mcp.client.close());
  return mcp;
}

/** Every file and folder beneath one, with its time and content. A file that came and went shows in its folder's time. */
export function snapshot(folder) {
  return ['', ...readdirSync(folder, { recursive: true })].map((name) => {
    const stats = statSync(join(folder, name));
    return [name, stats.mtimeMs, stats.isFile() && hash('sha1', readFileSync(join(folder, name)))].join(' ');
  });
}
