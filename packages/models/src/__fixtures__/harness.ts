import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRedactor } from '@touchstone/redact';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { callModel } from '../index.js';

const redactor = createRedactor();
const verdictSchema = z.object({ rationale: z.string().max(500), score: z.number().int().min(1).max(5) });
export const verdict = { rationale: 'Clear and correct.', score: 4 };

export const fakeToken = () => `ghp_${randomBytes(18).toString('hex')}`;
/** A key of no known shape, which only the backend can know to hide. */
export const plainKey = () => randomBytes(12).toString('hex');

export function ask(model, { text = 'Judge this answer.', ...options } = {}) {
  const user = redactor.redact(text);
  const system = 'You are a judge.';
  return callModel({
    model,
    name: 'verdict',
    system,
    user,
    schema: verdictSchema,
    maxOutputTokens: 300,
    redactor,
    ...options,
  });
}

export function failureOf(promise) {
  return promise.then(
    (value) => Promise.reject(new Error(`Expected a failure, and got ${JSON.stringify(value)}.`)),
    (error) => error,
  );
}

export function recordingMeter() {
  const calls = [];
  const outcomes = [];
  const begin = async (call) => {
    calls.push(call);
    return { settle: async (outcome) => void outcomes.push(outcome) };
  };
  return { calls, outcomes, begin };
}

/** Gives the replies in order and then repeats the last. A function is called with the request. */
export function inTurn(replies) {
  let turn = 0;
  return (request) => {
    const reply = replies[Math.min(turn++, replies.length - 1)];
    return typeof reply === 'function' ? reply(request) : reply;
  };
}

export async function serve(...replies) {
  const server = await startStandIn(inTurn(replies));
  onTestFinished(() => server.close());
  return server;
}

export async function closedUrl() {
  const server = await startStandIn(() => ({ hang: true }));
  await server.close();
  return server.url;
}

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'models-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

export const rejection = (status, message, { headers, ...error } = {}) => ({
  status,
  headers,
  body: { type: 'error', error: { message, ...error } },
});
