import { readFileSync } from 'node:fs';
import { Scratch } from '@touchstone/test-kit/scratch';
import { expect, it, onTestFinished } from 'vitest';
import { startEventFile } from './event-file.js';

it.each([
  [false, '{"n":2}\n'],
  [true, '{"n":1}\n{"torn\n{"n":2}\n'],
])('with append %s, an event file becomes %j', (append, content) => {
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  const path = scratch.write('events.jsonl', '{"n":1}\n{"torn');
  startEventFile(path, expect.unreachable, { append })({ n: 2 });
  expect(readFileSync(path, 'utf8')).toBe(content);
});
