import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Model } from '../model.js';
import { ModelError } from '../model-error.js';
import { type Recording, recordingName } from './recording.js';

/** Wraps a model so that each reply is saved in `folder`, for `replayModel`. A retry replaces the earlier reply. */
export function recordingModel(inner: Model, folder: string): Model {
  const { name, destination, price, contextTokens, maxRetries, maxOutputTokens, thinkingTokens } = inner;
  return {
    name,
    destination,
    price,
    contextTokens,
    maxRetries,
    maxOutputTokens,
    thinkingTokens,
    async generate(request) {
      const { text, usage } = await inner.generate(request);
      const tokens = usage && { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens };
      const recording: Recording = { stage: request.schema.name, model: name, text, usage: tokens };
      try {
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, recordingName(request)), `${JSON.stringify(recording, null, 2)}\n`);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        throw new ModelError(
          'setup',
          `The reply could not be saved in ${folder} (${code}); choose a writable folder.`,
          { usage },
        );
      }
      return { text, usage };
    },
  };
}
