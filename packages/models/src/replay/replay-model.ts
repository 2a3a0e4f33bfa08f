import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Model } from '../model.js';
import { ModelError } from '../model-error.js';
import { parseJson } from '../parse-json.js';
import { RECORDING_NAME, type Recording, recordingName, recordingSchema } from './recording.js';

/** A model that answers only the exact requests that `recordingModel` saved in `folder`. It sends nothing. */
export function replayModel(folder: string): Model {
  const files = existsSync(folder) ? readdirSync(folder).filter((file) => RECORDING_NAME.test(file)) : [];
  const recordings = new Map(files.map((file) => [file, readRecording(join(folder, file))]));
  const names = new Set([...recordings.values()].map(({ model }) => model));
  return {
    name: [...names].sort().join(', ') || 'no recorded model',
    destination: 'recorded replies',
    price: { input: 0, output: 0 },
    maxRetries: 0,
    async generate(request) {
      const recording = recordings.get(recordingName(request));
      if (recording) return { text: recording.text, usage: recording.usage };
      const message = `No recorded reply matches this ${request.schema.name} request: the recording in ${folder} is stale and must be recorded again.`;
      throw new ModelError('setup', message);
    },
  };
}

function readRecording(path: string): Recording {
  const recording = recordingSchema.safeParse(parseJson(readFileSync(path, 'utf8').trim())).data;
  if (!recording) throw new ModelError('setup', `The recording ${path} is damaged and must be recorded again.`);
  return recording;
}
