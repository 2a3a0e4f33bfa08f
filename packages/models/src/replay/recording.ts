import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { ModelRequest } from '../model.js';

/** One recorded reply. The request is not kept: the file's name stands for it. */
export const recordingSchema = z.object({
  stage: z.string(),
  model: z.string(),
  text: z.string(),
  usage: z.object({ inputTokens: z.number(), outputTokens: z.number() }).optional(),
});

export type Recording = z.output<typeof recordingSchema>;

export const RECORDING_NAME = /^[0-9a-f]{64}\.json$/;

/** The SHA-256 of all that the model reads, so that any change to a prompt or schema makes a recording stale. */
export function recordingName({ system, user, schema }: ModelRequest): string {
  const request = JSON.stringify([system, user, schema.name, schema.json]);
  return `${createHash('sha256').update(request).digest('hex')}.json`;
}
