import type { Redactor } from '@touchstone/redact';
import type { EarlierReplies, Model, ModelReply, ModelRequest, ReplayCounts } from '../model.js';
import { isModelError, ModelError } from '../model-error.js';

import { redactedJson } from '../reply/read-reply.js';
import { promptHash, RECORDED_FAILURES, type Recording, requestHash } from './recording.js';

import type { RecordingFolder } from './recording-folder.js';

export interface RecordingsOptions {
  readonly model: Pick<Model, 'name' | 'contextTokens'>;
  readonly sources: readonly RecordingFolder[];
  /** Where replies are saved. Without it, nothing is sent. */
  readonly target?: { readonly folder: RecordingFolder; readonly redactor: Redactor };
}

export class Recordings implements EarlierReplies {
  readonly #options: RecordingsOptions;
  readonly #missed: Record<string, number> = {};
  #replayed = 0;
  #paid = 0;

  constructor(options: RecordingsOptions) {
    this.#options = options;
  }

  get offline(): boolean {
    return !this.#options.target;
  }

  get counts(): ReplayCounts {
    return {
      replayed: this.#replayed,
      paid: this.#paid,
      missed: Object.values(this.#missed).reduce((sum, count) => sum + count, 0),
      missedByStage: { ...this.#missed },
      damaged: this.#options.sources.flatMap(({ damaged }) => damaged),
    };
  }

  recall<T>(request: ModelRequest, read: (text: string) => T): { value: T } | undefined {
    const { model, sources, target } = this.#options;
    const hash = requestHash(request);
    for (const folder of sources) {
      const recording = folder.find(hash, model.name);
      if (recording?.failure && !target) {
        const message = `This request failed when it was recorded (${recording.failure}); --record asks the model again.`;
        throw new ModelError(recording.failure, message);
      }
      const answer = recording && !recording.failure && tryToRead(recording.text, read);
      if (!answer) continue;
      if (folder !== target?.folder) this.#saveReply(request, recording);
      this.#replayed++;
      return answer;
    }
    if (target) return undefined;
    const stage = request.schema.name;
    this.#missed[stage] = (this.#missed[stage] ?? 0) + 1;
    throw new ModelError('unrecorded', 'Some requests have no recorded reply; --record pays for those alone.');
  }

  keep(request: ModelRequest, reply: ModelReply): void {
    this.#paid++;
    this.#saveReply(request, reply);
  }

  keepFailure(request: ModelRequest, { kind }: { readonly kind: string }): void {
    const failure = RECORDED_FAILURES.find((recorded) => recorded === kind);
    if (!failure) return;
    this.#paid++;
    this.#save(request, { text: '', failure });
  }

  #saveReply(request: ModelRequest, { text, usage }: ModelReply): void {
    const { target } = this.#options;
    if (!target) return;
    this.#save(request, {
      text: JSON.stringify(redactedJson(text, request.schema.json, target.redactor)),
      usage: usage && { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens },
    });
  }

  #save(request: ModelRequest, outcome: Pick<Recording, 'text' | 'usage' | 'failure'>): void {
    const { name: model, contextTokens } = this.#options.model;
    const recording = {
      stage: request.schema.name,
      model,
      prompt: promptHash(request.system),
      ...outcome,
      contextTokens,
    };
    this.#options.target?.folder.save(requestHash(request), recording);
  }
}

function tryToRead<T>(text: string, read: (text: string) => T): { value: T } | undefined {
  try {
    return { value: read(text) };
  } catch (error) {
    if (isModelError(error)) return undefined;
    throw error;
  }
}
