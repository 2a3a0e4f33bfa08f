import type { Model } from '../model.js';
import { ModelError } from '../model-error.js';
import { requestHash } from './recording.js';
import { RecordingFolder } from './recording-folder.js';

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
