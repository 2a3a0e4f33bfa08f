import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { ModelRequest } from '../model.js';

/** Failures after which a pass splits or shrinks its batch. A replay must meet them too, to make the same requests. */
export const RECORDED_FAILURES = ['overflow', 'cut-off', 'unreadable', 'refused'] as const;

/** One recorded reply. The request is not kept: the file's name stands for it. */
export const recordingSchema = z.object({
  stage: z.string(),
  model: z.string(),
  /** A hash of the system prompt. Recordings of the first release have none. */
  prompt: z.string().optional(),
  text: z.string(),
  usage: z.object({ inputTokens: z.number(), outputTokens: z.number() }).optional(),
  /** The size of the context decides how batches are cut. */
  contextTokens: z.number().int().positive().optional(),
  /** Set in place of a reply. */
  failure: z.enum(RECORDED_FAILURES).optional(),
});

export type Recording = z.output<typeof recordingSchema>;

/** The request's hash and, where another model answered the same request first, the model's. */
export const RECORDING_NAME = /^([0-9a-f]{64})(?:\.[0-9a-f]{12})?\.json$/;

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** The SHA-256 of all that the model reads, so that any change to a prompt or schema makes a recording stale. */
export function requestHash({ system, user, schema }: ModelRequest): string {
  return sha256(JSON.stringify([system, user, schema.name, schema.json]));
}

export const promptHash = (system: string): string => sha256(system).slice(0, 12);

export function recordingName(hash: string, model?: string): string {
  return model === undefined ? `${hash}.json` : `${hash}.${sha256(model).slice(0, 12)}.json`;
}
