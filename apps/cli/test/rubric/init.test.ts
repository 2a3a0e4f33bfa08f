import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectRefusal, scratchHome, world } from '../world.js';

test('writes a pack and configs that work, once pointed at a server', async () => {
  const { scratch, server } = await world(() => ({ text: 'An answer.' }));
  expect((await scratch.run(['init'])).stdout).toContain('touchstone eval --pack pack.yaml --config eval.yaml');
  const config = join(scratch.home, 'eval.yaml');
  writeFileSync(config, readFileSync(config, 'utf8').replace('http://localhost:11434', server.url));
  expect(await scratch.json(['eval', '--pack', 'pack.yaml', '-c', 'eval.yaml'])).toMatchObject({ total: 12, ok: 12 });
  expect((await scratch.run(['scan', '--judge-config', 'judge.yaml'])).code).toBe(0);
});

test('overwrites nothing', async () => {
  const scratch = scratchHome();
  const mine = scratch.write('my evals/pack.yaml', 'mine');
  expect(await scratch.json(['init', 'my evals'])).toEqual({
    written: [join('my evals', 'eval.yaml'), join('my evals', 'judge.yaml')],
    kept: [join('my evals', 'pack.yaml')],
  });
  expectRefusal(await scratch.run(['init', mine]), 2, /cannot be written/);
  expect(readFileSync(mine, 'utf8')).toBe('mine');
});
