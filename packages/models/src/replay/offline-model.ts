import { ModelConfigError } from '../config/model-config-error.js';
import type { Model } from '../model.js';
import { ModelError } from '../model-error.js';
import { RecordingFolder } from './recording-folder.js';
import { Recordings } from './recordings.js';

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
