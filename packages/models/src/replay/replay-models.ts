import { createRedactor, type Redactor } from '@touchstone/redact';
import type { Model } from '../model.js';
import { ModelConfigError, ModelError } from '../model-error.js';
import { requestHash } from './recording.js';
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

export interface OfflineOptions {
  /** The model whose replies are wanted. */
  readonly name?: string;
  /** The one to take if no name is given and the folder holds several. */
  readonly preferred?: string;
  /** The default is what the model had when it was recorded. */
  readonly contextTokens?: number;
}

function chooseName({ path, models }: RecordingFolder, { name, preferred }: OfflineOptions): string {
  if (models.length === 0) return name ?? preferred ?? 'no recorded model';
  const wanted = name ?? (models.length === 1 ? models[0] : preferred);
  if (wanted !== undefined && models.includes(wanted)) return wanted;
  throw new ModelConfigError(`${path} holds replies of ${models.join(' and ')}; name one with --judge-model.`);
}

/** A model that answers only from what `recordingModel` saved in `folder`. Nothing is sent, and nothing is metered. */
export function offlineModel(folder: string, options: OfflineOptions = {}): Model {
  const source = new RecordingFolder(folder);
  const name = chooseName(source, options);
  const contextTokens = options.contextTokens ?? source.all.find(({ model }) => model === name)?.contextTokens;
  return {
    name,
    destination: 'recorded replies',
    price: { input: 0, output: 0 },
    contextTokens,
    recordings: new Recordings({ model: { name, contextTokens }, sources: [source] }),
    generate: () => Promise.reject(new ModelError('unrecorded', 'Recordings answer only through callModel.')),
  };
}

/**
 * Plays the part of the model that was recorded in `folder`, as in a demonstration: unlike `offlineModel`'s, its calls
 * are metered, at no price, and a miss is a fault of the set-up. It sends nothing.
 */
export function replayModel(folder: string): Model {
  const source = new RecordingFolder(folder);
  const [damaged] = source.damaged;
  if (damaged) throw new ModelError('setup', `The recording ${damaged} is damaged and must be recorded again.`);
  return {
    name: source.models.join(', ') || 'no recorded model',
    destination: 'recorded replies',
    price: { input: 0, output: 0 },
    maxRetries: 0,
    async generate(request) {
      const recording = source.find(requestHash(request));
      if (recording) return { text: recording.text, usage: recording.usage };
      const message = `No recorded reply matches this ${request.schema.name} request: the recording in ${folder} is stale and must be recorded again.`;
      throw new ModelError('setup', message);
    },
  };
}
