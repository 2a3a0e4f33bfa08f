import { expect, test } from 'vitest';
import { entriesOf, filler, person, rule, say, tool, windowsOf } from './__fixtures__/sessions.js';
import { SizeGauge } from './size-gauge.js';

const prose = (count, from = 0) =>
  Array.from(
    { length: count },
    (_, at) =>
      `résultat ${(1e9 + 7919 * at + from).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])} of the run\n`,
  ).join('');
const turn = (number) => [
  person(`Mend part ${number}. ${'それから試験を走らせて。'.repeat(number % 7)}`),
  ...filler(number % 3),
  ...tool('read', `src/${number}.ts`, 'code\n'.repeat(500)),
  ...tool('edit', `src/${number}.ts`, 'ok', { detail: prose(number * 3) }),
  ...tool('command', 'pnpm test', prose(300, number), {
    failed: number % 2 === 0,
    detail: 'description: Run the tests',
  }),
  say('It is mended. '.repeat(number * 4)),
];
const turns = (count) => Array.from({ length: count }, (_, number) => turn(number)).flat();

test.each([
  ['one window', [rule('Be brief. '.repeat(200)), turns(10)], 60_000],
  ['many windows', turns(80), 8000],
  ['a prompt in parts', [person('Read all of this. '.repeat(6000)), say('Read.')], 8000],
  ['a fork', [turns(40).map((draft) => ({ ...draft, inherited: true })), turns(20)], 60_000],
  ['nothing to judge', [person('/clear', 'command')], 60_000],
])('is within a fifth of the rendered size of %s', async (_, drafts, batchTokens) => {
  const entries = entriesOf(drafts);
  const windows = (await windowsOf(entries, batchTokens)).filter(({ worthJudging }) => worthJudging);
  const tokens = windows.reduce((sum, window) => sum + window.tokens, 0);
  const gauge = new SizeGauge(batchTokens);
  for (const { event, inherited } of entries) gauge.read(event, inherited);
  const size = gauge.end();
  expect(Math.abs(size.tokens - tokens)).toBeLessThanOrEqual(tokens * 0.2);
  expect(Math.abs(size.windows - windows.length)).toBeLessThanOrEqual(Math.ceil((windows.length - 1) * 0.2));
});
