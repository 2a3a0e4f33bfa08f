import { claudeLog } from '@touchstone/test-kit/log-builder';
import { Scratch } from '@touchstone/test-kit/scratch';
import { expect, it, onTestFinished } from 'vitest';
import { askLog } from './ask-log.js';

/** Asks a log of several windows, of which the model gives each the next of `replies`, and then no. */
function ask(replies) {
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  const log = claudeLog({ sessionId: 'one' });
  for (let step = 0; step < 12; step++) log.prompt(`Step ${step}. ${'Tidy the code. '.repeat(30)}`).say('All tidied.');
  async function generate() {
    const [answer, ...quotes] = replies.shift() ?? ['no'];
    return { text: JSON.stringify({ answers: [{ session: 'one', reasoning: 'So.', answer, quotes }] }) };
  }
  const model = { name: 'own', destination: 'here', generate };
  return askLog(log.write(scratch.logPath('one')), 'Was it tidied?', { model, batchTokens: 1000 });
}

it.each([
  [[], { answer: 'no', quotes: [] }],
  [[['no'], ['unclear']], { answer: 'unclear' }],
  [[['unclear'], ['yes', 'All tidied.']], { answer: 'yes', quotes: ['All tidied.'], spend: { calls: 2 } }],
  [[['no'], ['yes', 'Step 0. Tidy']], { answer: 'unclear', doubt: 'unproven' }],
])('combines the windows %j', async (replies, expected) => {
  expect(await ask(replies)).toMatchObject(expected);
});
