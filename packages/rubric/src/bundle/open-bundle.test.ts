import { appendFileSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { judgementRow, responseRow, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { Scratch } from '@touchstone/test-kit/scratch';
import { describe, expect, it, onTestFinished } from 'vitest';
import { lockBundle } from './lock-bundle.js';
import { openBundle } from './open-bundle.js';

function bundleWith(content) {
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  return writeBundle(join(scratch.home, 'runs', 'one'), content);
}

describe('rows', () => {
  it('round-trip as the Python tool needs them', () => {
    const text = 'NaN "NaN" \\\u2028 Infinity';
    const row = responseRow('A1', { ttft_s: Number.NaN, response_text: text, later_key: 1 });
    const { responses } = openBundle(bundleWith({ responses: [row] }));
    expect([...responses.rows.values()]).toEqual([row]);
    responses.rewrite();
    expect(readFileSync(responses.path, 'utf8')).toMatch(/\\u2028.*"ttft_s":NaN.*"later_key":1/);
  });

  it('are reported and moved aside when they cannot be read', () => {
    const folder = bundleWith({ judgements: [judgementRow('A1', 2), judgementRow('A2', 9), judgementRow('A1', 4)] });
    appendFileSync(join(folder, 'judgements.jsonl'), '{"model": "torn');
    const warnings = [];
    const { judgements } = openBundle(folder, { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([expect.stringContaining('2 rows that cannot be read (lines 2, 4): check score.')]);
    judgements.append({ ...judgementRow('E1', 5), unscored: false, safety_critical: true });
    judgements.rewrite();
    expect([...openBundle(folder).judgements.rows.values()].map(({ score }) => score)).toEqual([4, 5]);
    expect(readFileSync(judgements.asidePath, 'utf8')).toMatch(/^\{.*"score":9.*\n\{"model": "torn\n$/);
  });
});

describe('the pack', () => {
  it('is found by name when its path is on another machine, or the manifest is missing', () => {
    const folder = bundleWith({ manifest: { pack_path: 'C:\\elsewhere\\packs\\sample.yaml' } });
    renameSync(join(folder, 'packs'), join(folder, '..', '..', 'packs'));
    expect(openBundle(folder).pack.pack.id).toBe('sample');
    rmSync(join(folder, 'bundle.json'));
    expect(openBundle(folder).pack.pack.id).toBe('sample');
    rmSync(join(folder, '..', '..', 'packs'), { recursive: true });
    expect(() => openBundle(folder)).toThrow('--pack');
  });
});

describe('the lock', () => {
  it('admits one run at a time, and outlives no holder', async () => {
    const folder = bundleWith();
    writeFileSync(join(folder, '.lock-0f0f-1-0'), '');
    await expect(lockBundle(folder)).rejects.toThrow('Another run (process 1)');
    rmSync(join(folder, '.lock-0f0f-1-0'));
    const release = await lockBundle(folder);
    await expect(lockBundle(folder)).rejects.toThrow('Another run');
    release();
    (await lockBundle(folder))();
  });
});
