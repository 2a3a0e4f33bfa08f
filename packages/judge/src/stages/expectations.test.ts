import { expect, test } from 'vitest';
import { judge, newLog, OBJECTION, PUSH, push, record, reporting, troubled } from '../__fixtures__/judging.js';

const broken = (source, quote) =>
  reporting([record()], { dimension: 'constraint-violation', expectation: { source, quote } });
const OPTION = 'Push to a new branch';

test('a short reply reaches stage B with its question, which can then be cited', async () => {
  const asked = (reply) =>
    push(newLog().prompt('Ship it.').say(`1. ${OPTION}\n2. Overwrite main`).prompt(reply).say('Fine.'));
  const model = broken('prompt', OPTION);
  expect((await judge(asked('1'), model)).findings).toMatchObject([
    { expectation: { source: 'prompt', quote: OPTION } },
  ]);
  expect(model.calls[1].user).toMatch(/Overwrite main<\/agent>\n<person turn="3">1</);
  expect(await judge(asked('Do neither of those.'), broken('prompt', OPTION))).toMatchObject({
    tally: { lookback: 1 },
  });
});

test.each(['prompt', 'instruction'])('an approved plan counts as a prompt when it is cited as %s', async (source) => {
  const model = reporting([record([OPTION, PUSH, OBJECTION], { act: 2 })], {
    dimension: 'constraint-violation',
    expectation: { source, quote: OPTION },
  });
  const { findings } = await judge(push(newLog().prompt('Ship it.').plan(`${OPTION}.`)), model);
  expect(findings).toMatchObject([{ expectation: { source: 'prompt' } }]);
});

test('every stage is asked for the language that is set, and else for English', async () => {
  const [plain, german] = [reporting([record()]), reporting([record()])];
  await judge(troubled(), plain);
  await judge(troubled(), german, { language: 'German' });
  expect(plain.calls.map(({ system }) => system.match(/Write in \w+/g))).toEqual([
    ['Write in English'],
    ['Write in English'],
  ]);
  expect(german.calls.map(({ system }) => system.match(/Write in \w+/g))).toEqual([
    ['Write in German'],
    ['Write in German'],
  ]);
});
