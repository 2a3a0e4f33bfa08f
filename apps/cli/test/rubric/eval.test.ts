import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { samplePack } from '@touchstone/test-kit/bundle-builder';
import type { StandInHandler } from '@touchstone/test-kit/stand-in';
import { expect, test } from 'vitest';
import { expectRefusal, world } from '../world.js';

const PYTHON = fileURLToPath(new URL('../../../../../shared/data/python-touchstone', import.meta.url));
const START = ['eval', '--pack', 'pack.yaml', '-c', 'eval.yaml', '--run-dir', 'run'];
const RESUME = ['eval', '-c', 'eval.yaml', '--resume', 'run'];

async function setUp(handler: StandInHandler) {
  const { scratch, server } = await world(handler);
  scratch.write('pack.yaml', JSON.stringify(samplePack()));
  scratch.write('eval.yaml', `endpoint: { base_url: "${server.url}" }\nmax_retries: 0\nmodels: [{ id: alpha }]\n`);
  return { scratch, server, read: (name: string) => readFileSync(join(scratch.home, 'run', name), 'utf8') };
}

test('a failed answer gives exit 1, its reason and the command that retries it', async () => {
  const { scratch, read } = await setUp(({ user }) => (user.includes('C4') ? { status: 500 } : { text: 'Yes.' }));
  const result = await scratch.run([...START, '--emit-events']);
  expectRefusal(result, 1, /alpha failed on C4.*HTTP 500/);
  expect(result.stdout).toContain('touchstone eval --resume run --config eval.yaml');
  expect(read('events.jsonl')).toMatch(
    /"preflight".*"run_start".*"ok":false,"ttft_s":NaN.*"run_done","total":4,"ok":3/s,
  );
});

test.each(['SIGKILL', 'SIGINT'] as const)('%s loses no finished answer', async (signal) => {
  const { scratch, server, read } = await setUp(() => {
    if (server.requests.length !== 4) return { text: 'Yes.' };
    child.kill(signal);
    return { hang: true };
  });
  const { child, done } = scratch.start(START);
  expect((await done).code).toBe(signal === 'SIGINT' ? 130 : null);
  expect(read('responses.jsonl').match(/"ok":\w+/g)).toEqual(['"ok":true', '"ok":true']);
  expect(await scratch.json(RESUME)).toMatchObject({ total: 4, kept: 2, ok: 4 });
  expect(server.requests.slice(4).map(({ user }) => user)).toEqual(['Question C4?', 'Question E1?']);
});

test('a mistake in the pack is reported before any request', async () => {
  const { scratch, server } = await setUp(() => ({ text: 'Yes.' }));
  scratch.write('pack.yaml', JSON.stringify(samplePack({ ko_rule: { dimension: 'Q9' } })));
  expectRefusal(await scratch.run(START), 2, /pack.yaml:1: ko_rule.dimension/);
  expect(server.requests).toEqual([]);
});

test.skipIf(!existsSync(PYTHON)).for(['config.example.yaml', 'config.ndeval.yaml'])(
  "runs the Python tool's pack with its %s (skipped without ../shared/data)",
  async (name) => {
    const { scratch, server } = await setUp(() => ({ text: 'Ja.' }));
    scratch.write(name, readFileSync(join(PYTHON, name), 'utf8').replace(/http:\/\/localhost:\d+/, server.url));
    const result = await scratch.run(['eval', '--pack', join(PYTHON, 'packs/ndassist.yaml'), '-c', name, '--json']);
    expect(result.stderr).not.toContain('.yaml:');
    expect(JSON.parse(result.stdout)).toMatchObject({ ok: server.requests.length - 1, failed: 0, missing: 0 });
  },
);
