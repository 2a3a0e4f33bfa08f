import { judgeConfigSchema } from '@touchstone/models';
import { z } from 'zod';

const regex = z
  .string()
  .min(1)
  .superRefine((source, context) => {
    try {
      // The redactor reads a leading `(?i)` as a flag, which JavaScript does not.
      new RegExp(source.replace(/^\(\?i\)/, ''));
    } catch (error) {
      // The engine's message quotes the source before its reason, and the source may spell out a secret.
      const reason = (error as Error).message.split(': ').at(-1)?.toLowerCase();
      context.addIssue(`is not a valid JavaScript regular expression (${reason}); correct it`);
    }
  });
const name = z.string().trim().min(1);
const whole = z.number().int();

/** What one source of settings may say. Nothing has a default, so that an unset key leaves a lower layer's value. */
export const settingsLayerSchema = z
  .strictObject({
    ...judgeConfigSchema.shape,
    batch_tokens: whole.min(500),
    concurrency: whole.min(1),
    lookback: z.boolean(),
    verify: z.boolean(),
    daily_tokens: whole.min(0),
    lease_seconds: z.number().min(1),
    exclude_projects: z.array(name),
    exclude_automated: z.boolean(),
    redact: z
      .strictObject({
        patterns: z.array(z.union([regex, z.strictObject({ name: name.optional(), regex })])),
        exceptions: z.array(regex),
      })
      .partial(),
    hook: z.strictObject({ min_unread_bytes: whole.min(0), idle_minutes: z.number().min(0) }).partial(),
  })
  .partial();

export type SettingsLayer = z.output<typeof settingsLayerSchema>;
