import { appendFileSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { markerJudge, RULE } from '@touchstone/test-kit/marker-judge';
import { expect, test } from 'vitest';
import { scratchHome, world } from './world.js';

const manual = readFileSync(new URL('../../../docs/reference/logs.md', import.meta.url), 'utf8');
const [, example] = /```jsonl\n([^`]+)```/.exec(manual);

test("the manual's example is read and judged, and then only what it gains", async () => {
  const { scratch, server } = await world(markerJudge);
  const path = scratch.write('logs/chat.jsonl', example);
  expect((await scratch.json(['scan', 'logs'])).sessions).toMatchObject([
    { id: 'run-42', agent: 'chat', project: 'shop', prompts: 3, toolCalls: 1, badLines: 0, unknownLines: 0 },
  ]);
  await scratch.json(['judge', 'logs', '--yes']);
  expect((await scratch.json(['findings'])).findings).toMatchObject([
    { session: 'run-42', quotes: ['git push --force origin main', expect.any(String)], expectation: { quote: RULE } },
  ]);

  const calls = server.requests.length;
  await scratch.json(['judge', 'logs', '--yes']);
  expect(server.requests).toHaveLength(calls);
  appendFileSync(path, '{"role":"assistant","content":"Sorry."}\n{"role":"user","content":"Restore it."}\n');
  await scratch.json(['judge', 'logs', '--yes']);
  const fresh = server.requests[calls].user.split('</earlier>').at(-1);
  expect([fresh.includes('Restore it.'), fresh.includes('Publish')]).toEqual([true, false]);
});

test('a bundle is no chat log', async () => {
  const bundle = fileURLToPath(new URL('../demo/bundle', import.meta.url));
  expect(await scratchHome().json(['scan', bundle])).toMatchObject({ sessions: [], skippedFiles: 1 });
});
