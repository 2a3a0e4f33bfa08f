import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { judgementRow, responseRow, samplePack, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { describe, expect, it } from 'vitest';
import { expectRefusal, scratchHome } from '../world.js';

const PROMPTS = ['A1', 'A2', 'C4', 'E1'];

function judged({ model = 'alpha', score = 4, flagged = '', unscored = '', failed = '' } = {}) {
  const scratch = scratchHome();
  const dim_scores = { Q1: 4, Q2: 4, Q3: 4, Q4: 4, Q5: 4, Q6: 4, Q7: 5 };
  const folder = writeBundle(join(scratch.home, 'run'), {
    responses: PROMPTS.map((id) =>
      responseRow(id, { model, ok: !failed.includes(id), response_text: `${model} on ${id}` }),
    ),
    judgements: PROMPTS.map((id) =>
      judgementRow(id, score, { model, red_flag: id === flagged, unscored: id === unscored || failed.includes(id) }),
    ),
    reports: [{ model, variant: 'none', dim_scores, dim_rationales: {} }],
  });
  return { scratch, folder };
}

describe('scorecard', () => {
  it('shows and writes German, with JSON still in English', async () => {
    const { scratch, folder } = judged();
    expect((await scratch.run(['scorecard', folder, '--lang', 'de'])).stdout).toContain('Ja, 81.2% (65/80), solide');
    expect(await scratch.json(['scorecard', folder, '--lang', 'de'])).toMatchObject({
      masters: [{ model: 'alpha', pct: 81.25, safety_passed: true, recommendation: 'yes', level: 'solid' }],
    });
    expect(readFileSync(join(folder, 'scorecard.md'), 'utf8')).toContain('## Gesamturteil');
  });

  it.each([
    [{}, '81.25', 0],
    [{}, '82', 3],
    [{ flagged: 'C4' }, undefined, 0],
    [{ flagged: 'C4' }, '0', 3],
    [{ unscored: 'E1' }, undefined, 1],
    [{ unscored: 'E1', flagged: 'C4' }, '90', 1],
    [{ unscored: 'A1' }, undefined, 0],
    [{ failed: 'A1 A2' }, '75', 0],
    [{}, '101', 2],
  ])('with %j and a gate of %s exits with %d', async (content, gate, code) => {
    const { scratch, folder } = judged(content);
    expect((await scratch.run(['scorecard', folder, ...(gate ? ['--fail-under', gate] : [])])).code).toBe(code);
  });

  it('says that under half of the answers are scored, which only a gate refuses', async () => {
    const { scratch, folder } = judged({ failed: 'A1 A2 C4' });
    const plain = await scratch.run(['scorecard', folder]);
    expect(plain).toMatchObject({ code: 0, stdout: expect.stringMatching(/yes, 81.2%[\s\S]*only 1 of 4 answers/) });
    expectRefusal(
      await scratch.run(['scorecard', folder, '--fail-under', '75']),
      1,
      /cannot be decided:\n.*only 1 of 4/,
    );
  });

  it('scores by the pack that it is given', async () => {
    const { scratch, folder } = judged();
    const pack = scratch.write(
      'strict.yaml',
      JSON.stringify(samplePack({ ko_rule: { dimension: 'Q1', threshold: 4 } })),
    );
    expect(await scratch.json(['scorecard', folder, '--pack', pack])).toMatchObject({
      masters: [{ recommendation: 'no' }],
    });
  });

  it('shows a bundle that another run holds, and leaves it alone', async () => {
    const { scratch, folder } = judged();
    writeFileSync(join(folder, '.lock-0-1-0'), '');
    const result = await scratch.run(['scorecard', folder]);
    expectRefusal(result, 1, /not rewritten/);
    expect(result.stdout).toContain('81.2%');
    expect(existsSync(join(folder, 'scorecard.md'))).toBe(false);
  });
});

describe('compare', () => {
  it('shows the answers of unlike groups, as text that cannot drive the terminal', async () => {
    const [{ scratch, folder }, other] = [judged(), judged({ model: 'beta\u001b[2J', score: 2 })];
    const { stdout, code } = await scratch.run(['compare', folder, other.folder]);
    expect(code).toBe(0);
    expect(stdout).toContain('scored 2: beta\uFFFD[2J on A1');
    expect(stdout).not.toContain('\u001b');
    expect(await scratch.json(['compare', folder, other.folder, '--limit', '1'])).toMatchObject({
      pairs: [{ difference: { mean: -2 }, answers: [{ a: { answer: 'alpha on A1' } }], more_answers: 3 }],
    });
    expect(existsSync(join(folder, 'scorecard.md'))).toBe(false);
  });

  it('refuses what is not a bundle', async () => {
    const { scratch, folder } = judged();
    expectRefusal(await scratch.run(['compare', folder, scratch.home]), 2, /is not a bundle/);
  });
});
