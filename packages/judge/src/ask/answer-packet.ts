import { MIN_BATCH_TOKENS, type Packet, type PacketSession } from '@touchstone/batcher';
import type { CallOptions } from '@touchstone/models';
import type { Redactor } from '@touchstone/redact';
import { z } from 'zod';
import { matchSession } from '../gates/match-session.js';
import { checkQuotes, evidenceOf, isQuoted } from '../gates/quote-check.js';
import { fixedTokens, JudgeInputError, outputTokens, requireBatchSize } from '../stages/call-limits.js';
import type { StageARecord } from '../stages/replies.js';
import { ANSWERS, type Answer, combineAnswers } from './answer.js';

const wireAnswer = z.object({
  session: z.string(),
  reasoning: z.string(),
  answer: z.enum(ANSWERS),
  quotes: z.array(z.string()),
});

const WIRE = z.object({ answers: z.array(wireAnswer) });

const REPLY = z.object({
  answers: z.array(
    z.object({
      session: z.union([z.string(), z.number()]).transform(String),
      reasoning: z.string().catch(''),
      answer: z.string().trim().toLowerCase().pipe(z.enum(ANSWERS)).catch('unclear'),
      quotes: z.array(z.string()).catch([]),
    }),
  ),
});

type Reply = z.infer<typeof REPLY>;

const ANSWER_TOKENS = 300;
const MOST_SESSIONS = 20;

/** How much one call may hold, so that the prompt, the packet and the reply fit the model's context. */
export function answerLimits(
  system: string,
  batchTokens: number,
  contextTokens: number = Number.POSITIVE_INFINITY,
): { batchTokens: number; sessions: number; promptTokens: number } {
  const promptTokens = fixedTokens(system, WIRE);
  const output = outputTokens(contextTokens);
  const room = contextTokens - output - promptTokens;
  requireBatchSize(batchTokens);
  if (room < MIN_BATCH_TOKENS) {
    throw new JudgeInputError(
      `A context of ${contextTokens} tokens cannot hold this question and a session: shorten the question, or give the model more and set context_tokens to match.`,
    );
  }
  const sessions = Math.max(1, Math.min(MOST_SESSIONS, Math.floor(output / ANSWER_TOKENS)));
  return { batchTokens: Math.min(batchTokens, room), sessions, promptTokens };
}

function check(given: Reply['answers'][number], session: PacketSession, redactor: Redactor): Answer {
  const reasoning = redactor.redact(given.reasoning);
  if (given.answer !== 'yes') return { answer: given.answer, reasoning, evidence: [] };
  const record = { quotes: given.quotes.filter((quote) => isQuoted(quote, session)) } as StageARecord;
  const checked = checkQuotes({ record, session });
  if (typeof checked === 'string') return { answer: 'unclear', doubt: 'unproven', reasoning, evidence: [] };
  return { answer: 'yes', reasoning, evidence: evidenceOf(checked, redactor) };
}

type Call = Pick<CallOptions<Reply>, 'name' | 'system' | 'user' | 'schema' | 'wireSchema' | 'maxOutputTokens'>;

/** Has `call` put the question in `system` to a packet, and gives a checked answer for each of its sessions, in order. */
export async function answerPacket(
  { text, sessions }: Packet,
  options: { readonly system: string; readonly redactor: Redactor; call(call: Call): Promise<Reply> },
): Promise<Answer[]> {
  const { answers } = await options.call({
    name: 'answers',
    system: options.system,
    user: text,
    schema: REPLY,
    wireSchema: WIRE,
    maxOutputTokens: 1000 + ANSWER_TOKENS * sessions.length,
  });
  const meant = answers.map(({ session }) => matchSession(session, sessions));
  return sessions.map((session) =>
    combineAnswers(answers.flatMap((one, at) => (meant[at] === session ? check(one, session, options.redactor) : []))),
  );
}
