import { judgementRow, samplePack } from '@touchstone/test-kit/bundle-builder';
import { expect, it } from 'vitest';
import { bundleOf, GOOD, judgedGroup } from '../scorecard/__fixtures__/bundles.js';
import { compareBundles, matchGroups } from './compare-bundles.js';

const groups = (names: string) => names.split(' ').map(([model = '', variant = '']) => ({ model, variant }));

it.each([
  ['a1 a2 b1', 'a2 a1', 'a1-a1 a2-a2'],
  ['a1 a2', 'b2 b1', 'a1-b1 a2-b2'],
  ['a1 b1', 'b2 a2', 'a1-a2 b1-b2'],
  ['a1 b1', 'c1', 'a1-c1 b1-c1'],
])('matches %s with %s', (first, second, expected) => {
  const { pairs } = matchGroups(groups(first), groups(second));
  expect(pairs.map((pair) => pair.map(({ model, variant }) => model + variant).join('-')).join(' ')).toBe(expected);
});

it('bounds the pairs of unlike groups', () => {
  const { pairs, omitted } = matchGroups(groups('a1 b1 c1 d1 e1 f1'), groups('u1 v1 w1 x1 y1 z1'));
  expect([pairs.length, omitted]).toEqual([28, 8]);
});

it('puts a changed red flag first, then the widest gap', () => {
  const judgements = [
    judgementRow('A1', 5),
    judgementRow('A2', 3),
    judgementRow('A2', 1, { repeat: 1 }),
    judgementRow('C4', 4, { red_flag: true }),
    judgementRow('E1', 4),
  ];
  const second = bundleOf({ ...judgedGroup([4, 4, 4, 4, 4, 4, 1]), judgements });
  expect(compareBundles(bundleOf(judgedGroup(GOOD)), second, { limit: 2 }).pairs).toMatchObject([
    {
      pct_difference: -5,
      difference: { mean: -0.25, prompts: 4, distinguishable: false },
      answers: [
        { prompt_id: 'C4' },
        { prompt_id: 'A2', difference: -2, a: { answer: 'Answer to A2.' }, b: { repeat: 1 } },
      ],
      more_answers: 1,
    },
  ]);
});

it('says that packs and judges differ, and pairs no reworded prompt', () => {
  const pack = JSON.parse(JSON.stringify(samplePack()).replace('Question A1?', 'Another?'));
  const first = bundleOf({ ...judgedGroup(GOOD), manifest: { judge: { model: 'one' } } });
  const second = bundleOf({ ...judgedGroup(GOOD), pack, manifest: { judge: { model: 'two' } } });
  const { notes, ...comparison } = compareBundles(first, second);
  expect(comparison).toMatchObject({ same_pack: false, same_judge: false, pairs: [{ difference: { prompts: 3 } }] });
  expect(notes.join('\n')).toMatch(/packs differ.*\n.*not paired: A1.*\n.*one in A, two in B/);
  expect(compareBundles(first, first)).toMatchObject({ same_pack: true, same_judge: true, notes: [] });
});
