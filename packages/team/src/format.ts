import { DIMENSIONS, SEVERITIES } from '@touchstone/judge';
import { z } from 'zod';

export const FORMAT = 'touchstone-export';
export const VERSION = 1;

/** A file's bytes, a text's and a name's characters, and a list's entries. An export is cut to fit the last three. */
export const LIMITS = { bytes: 128 * 1024 * 1024, text: 10_000, name: 200, list: 50 };

export const LABEL = /^[\w.-]{1,128}$/;

const text = z.string().max(LIMITS.text);
const name = z.string().max(LIMITS.name);
const label = z.string().regex(LABEL);
const hex = z.string().regex(/^[\da-f]{16}$/);
const whole = z.int().min(0);
const time = z.iso.datetime({ offset: true }).transform((given) => new Date(given).toISOString());
const list = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).max(LIMITS.list);
const dimension = z.enum(DIMENSIONS);

const header = z.object({
  type: z.literal('export'),
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  source: hex,
  person: name.trim().min(1),
  exportedAt: time,
  /** Tells two exports of one millisecond apart. */
  revision: whole,
  scope: z.enum(['all', 'some']),
});

const project = z.object({
  type: z.literal('project'),
  id: hex,
  name: name.min(1),
  remotes: list(name),
  unread: whole,
});

const session = z.object({
  type: z.literal('session'),
  id: label,
  project: hex,
  startedAt: time.nullable(),
  lastActiveAt: time.nullable(),
  turns: whole,
  partial: z.boolean(),
  automated: z.boolean(),
  instructed: z.boolean(),
  agent: name.nullable(),
  agentVersion: name.nullable(),
  agentModel: name.nullable(),
});

const problem = z.object({ type: z.literal('problem'), id: label, title: name.nullable() });

const finding = z.object({
  type: z.literal('finding'),
  id: hex,
  session: label,
  /** Null if it was found to be like no other, and absent if it has not been grouped. */
  problem: label.nullish(),
  mark: z.enum(['confirmed', 'dismissed']).nullable(),
  at: time,
  foundAt: time,
  turn: whole,
  act: z.object({ key: label, position: z.int(), moment: label }),
  dimension,
  secondary: list(dimension),
  severity: z.enum(SEVERITIES).optional(),
  title: text,
  said: text,
  diverged: text,
  reasoning: text,
  resolved: z.boolean(),
  evidence: list(
    z.object({
      text,
      turn: whole,
      speaker: z.enum(['person', 'agent', 'tool', 'instructions', 'harness']),
      key: label,
      position: z.int(),
    }),
  ),
  expectation: z
    .object({ source: z.enum(['prompt', 'instruction', 'reference']), quote: text, turn: whole, path: name.optional() })
    .optional(),
  fix: text,
  cause: name.optional(),
  model: name,
  promptVersion: name,
  verified: z.literal(true).optional(),
});

/** One line of an export. A field that is not named here is dropped. */
export const lineSchema = z.discriminatedUnion('type', [
  header,
  project,
  session,
  problem,
  finding,
  z.object({ type: z.literal('end') }),
]);

export type Line = z.output<typeof lineSchema>;
export type LineOf<Type extends Line['type']> = Extract<Line, { type: Type }>;
