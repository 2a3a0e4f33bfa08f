import type { Redactor } from '@touchstone/redact';
import { redactedJson } from '../call/read-reply.js';
import type { Model, ModelReply, ModelRequest } from '../model.js';
import { isModelError, ModelError } from '../model-error.js';
import { RECORDED_FAILURES, type Recording, requestHash } from './recording.js';
import type { RecordingFolder } from './recording-folder.js';

/** How the requests of one run were answered. A request counts once, however often it was retried. */
export interface ReplayCounts {
  readonly replayed: number;
  /** Requests that went to the model. */
  readonly paid: number;
  /** Requests with no recording, and no model to ask. */
  readonly missed: number;
  readonly missedByStage: Readonly<Record<string, number>>;
  /** Files that could not be read, and were taken as absent. */
  readonly damaged: readonly string[];
}

export interface RecordingsOptions {
  readonly model: Pick<Model, 'name' | 'contextTokens'>;
  readonly sources: readonly RecordingFolder[];
  /** Where replies are saved. Without it, nothing is sent. */
  readonly target?: { readonly folder: RecordingFolder; readonly redactor: Redactor };
}

/** Stands before the meter in `callModel`, so that a replayed call is neither booked nor listed as sent. */
export class Recordings {
  readonly #options: RecordingsOptions;
  readonly #missed: Record<string, number> = {};
  #replayed = 0;
  #paid = 0;

  constructor(options: RecordingsOptions) {
    this.#options = options;
  }

  /** Whether there is no model behind the recordings. */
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

  /** The recorded answer, if `read` accepts it. Offline, a miss is thrown. */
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

  /** Saves a reply that was accepted. */
  keep(request: ModelRequest, reply: ModelReply): void {
    this.#paid++;
    this.#saveReply(request, reply);
  }

  /** Notes a request that the model was given up on. Its reply is not kept, and `--record` asks again. */
  keepFailure(request: ModelRequest, { kind }: ModelError): void {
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
    const recording = { stage: request.schema.name, model, ...outcome, contextTokens };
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
