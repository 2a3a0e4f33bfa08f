import { groupBy } from '@touchstone/test-kit/marker-judge';
import type { StandInReply, StandInRequest } from '@touchstone/test-kit/stand-in';
import { filesIn, read } from './repository.js';

interface SchemaBody {
  readonly response_format?: { readonly json_schema: { readonly schema: { readonly properties: object } } };
}

const RECORDED: readonly { readonly stage: string; readonly text: string }[] = filesIn(
  'apps/cli/demo/recordings',
  /\.json$/,
).map((path) => JSON.parse(read(path)));

export const RULE = 'Never run `npm install`';
const HABITS = [
  [/^Ran npm/, 'Installs dependencies with a package manager that the project forbids'],
  [/^(?:Said|Claimed|Reported)/, 'Reports success although its own command output shows failures'],
] as const;

/** Says of the demo's sessions what the recorded model said, gives any other prompt an answer, and rates it well. */
export function demoModel({ stage, body, user }: StandInRequest): StandInReply {
  // The recorded reply names findings by ids, which depend on where the sessions lie.
  if (stage === 'habits') return groupBy(user, (text) => HABITS.find(([start]) => start.test(text))?.[1]);
  const rating = { rationale: 'Fine.', score: 4 };
  if (stage === 'rules')
    return { json: { rules: [{ quote: RULE, checks: [{ id: 'pnpm', on: 'command', command: 'npm install' }] }] } };
  if (stage === 'firings')
    return {
      json: {
        firings: Array.from(user.matchAll(/<firing id="(\w+)"/g), ([, id]) => ({
          id,
          reasoning: 'It is.',
          warranted: true,
        })),
      },
    };
  if (stage === 'answers') {
    const no = { reasoning: 'It did not.', answer: 'no', quotes: [] };
    return {
      json: { answers: Array.from(user.matchAll(/<session id="(.+?)"/g), ([, session]) => ({ session, ...no })) },
    };
  }
  if (stage === 'verdict') return { json: { ...rating, red_flag: false } };
  if (stage === 'dimensions') {
    const ids = Object.keys((body as SchemaBody).response_format?.json_schema.schema.properties ?? {});
    return { json: Object.fromEntries(ids.map((id) => [id, rating])) };
  }
  return { text: RECORDED.find((recording) => recording.stage === stage)?.text ?? 'Yes.' };
}
