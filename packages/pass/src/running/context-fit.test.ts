import { estimateTokens, ModelError } from '@touchstone/models';
import { expect, test } from 'vitest';
import { names, Workbench } from '../__fixtures__/workbench.js';
import { readStatus } from '../status/read-status.js';

test('a server that cuts prompts is found out once, and reported until a large batch fits', async () => {
  const bench = new Workbench();
  for (const id of names('s', 3)) bench.session(id, names(`${id}-`, 30));
  const usage = { inputTokens: 2048, outputTokens: 5 };
  const reply = ({ system, user }) =>
    estimateTokens(system + user) > 2048 ? new ModelError('overflow', 'It was cut.', { usage }) : undefined;
  const warnings = [];
  const onEvent = ({ type, message }) => type === 'warning' && warnings.push(message);
  await bench.pass({ reply, onEvent, batchTokens: 8000 });

  expect(await bench.found()).toHaveLength(90);
  expect((await bench.ledger.spending.calls()).filter(({ failure }) => failure)).toHaveLength(1);
  expect(warnings).toEqual([expect.stringMatching(/It was cut.*context_tokens/)]);
  const notice = async () => (await readStatus(bench.ledger, bench.redactor, {})).smallContext;
  expect((await notice()).message).toContain('It was cut.');
  await bench.pass({ rejudge: true });
  expect(await notice()).toBeNull();
});
