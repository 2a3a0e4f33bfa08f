import { join } from 'node:path';
import { codexLog, zstdFrame } from '@touchstone/test-kit/codex-log-builder';
import { expect, it } from 'vitest';
import { eventsOf, readAll, scratch, write, writeLog } from '../__fixtures__/logs.js';
import { discoverLogs, logSize, peekLog, positionHolds } from '../index.js';

/** One chat message of 2.8 MB, as `zstd -19` wrote it, with a checksum. */
const PACKED = Buffer.from(
  'KLUv/QRonAEAdAJ7InJvbGUiOiAidXNlciIsICJjb250ZW50U2F5IGl0IGFnYWluLiACANL/MVNl7BwDRAAAAAEA/f+RTyBEAAAAAQD9/zkAAkQAAAABAP3/OQACRAAAAAEA/f85AAJEAAAAAQD9/zkAAkQAAAABAP3/OQACRAAAAAEA/f85AAJEAAAAAQD9/zkAAkQAAAABAP3/OQACRAAAAAEA/f85AAJEAAAAAQD9/zkAAkQAAAABAP3/OQACRAAAAAEA/f85AAJEAAAAAQD9/zkAAkQAAAABAP3/OQACRAAAAAEA/f85AAJEAAAAAQD9/zkAAkQAAAABAP3/OQACRAAAAAEA/f85AAJEAAAAAQD9/zkAAl0AABgifQoBAJo5HQABJHaD1w==',
  'base64',
);

const flipped = (at) => PACKED.map((byte, index) => (index === at ? byte ^ 1 : byte));

it('reads what zstd wrote', async () => {
  const { story } = await readAll(writeLog(PACKED, 'a.jsonl.zst'));
  expect(story).toEqual([`prompt: ${'Say it again. '.repeat(200_000)}`]);
});

it('shares positions with the plain copy, across frames', async () => {
  const log = codexLog({ sessionId: 'one' });
  for (let turn = 0; turn < 30; turn++) log.prompt(`Step ${turn} é`).bash('ls', 'a.txt '.repeat(7000));
  const bytes = Buffer.from(String(log));
  const plain = await readAll(writeLog(bytes));
  const frames = [zstdFrame(bytes.subarray(0, 1001)), zstdFrame(''), zstdFrame(bytes.subarray(1001))];
  const path = writeLog(Buffer.concat(frames), 'a.jsonl.zst');
  expect(await peekLog(path)).toEqual({ ...plain.info, path });
  expect(await logSize(path)).toBe(bytes.length);
  expect(await positionHolds(path, plain.end)).toBe(true);
  const rest = await readAll(path, { from: plain.lines[7].start });
  expect([rest.events, rest.end]).toEqual([eventsOf(plain.lines.slice(7)), plain.end]);
});

it.each([
  ['cut short', PACKED.subarray(0, -9)],
  ['changed in its text', flipped(30)],
  ['changed in its checksum', flipped(PACKED.length - 1)],
  ['not compressed', '{"role":"user","content":"Hi"}\n'],
])('refuses an archive that is %s', async (_, content) => {
  await expect(peekLog(writeLog(content, 'a.jsonl.zst'))).rejects.toMatchObject({
    fault: 'input',
    message: expect.stringMatching(/a\.jsonl\.zst is cut short or damaged/),
  });
});

it('finds live and archived logs, and of two copies the plain one', async () => {
  const home = scratch();
  const put = (name) => write(join(home, 'codex', name), '');
  const kept = ['archived_sessions/rollout-a.jsonl.zst', 'sessions/2026/03/01/rollout-b.jsonl'].map(put);
  ['sessions/2026/03/01/rollout-b.jsonl.zst', 'archived_sessions/rollout-b.jsonl.zst', 'history.jsonl'].map(put);
  const found = await discoverLogs({ home, env: { CODEX_HOME: '~/codex' } });
  expect(found.map(({ path }) => path)).toEqual(kept);
});
