import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { ask, failureOf, recordingMeter, scratch, serve, verdict } from '../__fixtures__/harness.js';
import { createModel, recordingModel, replayModel } from '../index.js';

const usage = { inputTokens: 30, outputTokens: 3 };

async function record() {
  const [server, folder] = [await serve({ text: 'garbage' }, { json: verdict, usage }), join(scratch(), 'new')];
  await ask(recordingModel(createModel({ model: 'local', endpoint: { base_url: server.url } }, { env: {} }), folder));
  return { folder, files: readdirSync(folder).map((name) => join(folder, name)) };
}

test('replays the reply that was accepted, for nothing, and keeps no request', async () => {
  const [{ folder, files }, meter] = [await record(), recordingMeter()];
  expect(files.map((path) => JSON.parse(readFileSync(path, 'utf8')))).toEqual([
    {
      stage: 'verdict',
      model: 'local',
      prompt: expect.stringMatching(/^\w{12}$/),
      text: JSON.stringify(verdict),
      usage,
    },
  ]);
  expect(await ask(replayModel(folder), { meter })).toEqual(verdict);
  expect(meter.calls).toMatchObject([{ model: 'local', destination: 'recorded replies' }]);
  expect(meter.outcomes[0].spend).toEqual({ ...usage, costUsd: 0 });
});

test.each([
  ['system', 'You are a strict judge.'],
  ['text', 'Judge another.'],
  ['schema', z.object({ score: z.number() })],
])('another %s makes the recording stale', async (option, value) => {
  const [{ folder }, meter] = [await record(), recordingMeter()];
  const error = await failureOf(ask(replayModel(folder), { meter, [option]: value }));
  expect(error.message).toContain('stale and must be recorded again');
  expect(meter.calls).toHaveLength(1);
});

test('a damaged recording is named', async () => {
  const { folder, files } = await record();
  writeFileSync(files[0], '{');
  expect(() => replayModel(folder)).toThrow(files[0]);
});
