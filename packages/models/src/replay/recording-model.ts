import { createRedactor, type Redactor } from '@touchstone/redact';
import type { Model } from '../model.js';
import { RecordingFolder } from './recording-folder.js';
import { Recordings } from './recordings.js';

export interface RecordingOptions {
  /** Masks replies before they are saved. The default has the built-in rules. */
  readonly redactor?: Redactor;
  /** A further folder to answer from. What it answers is copied. */
  readonly replay?: string;
}

/** Wraps a model so that `folder` answers what it has answered before, and each new reply is saved there. */
export function recordingModel(inner: Model, folder: string, options: RecordingOptions = {}): Model {
  const { name, destination, contextTokens, maxRetries, maxOutputTokens, thinkingTokens, builtIn } = inner;
  const target = { folder: new RecordingFolder(folder), redactor: options.redactor ?? createRedactor() };
  target.folder.prepare();
  const sources = [target.folder, ...(options.replay === undefined ? [] : [new RecordingFolder(options.replay)])];
  return {
    ...{ name, destination, contextTokens, maxRetries, maxOutputTokens, thinkingTokens, builtIn },
    get price() {
      return inner.price;
    },
    recordings: new Recordings({ model: inner, sources, target }),
    generate: (request) => inner.generate(request),
  };
}
