import { join } from 'node:path';
import { z } from 'zod';
import { promptsOf, sha256 } from '../pack/load-pack.js';
import { FILES } from './files.js';
import type { Bundle } from './open-bundle.js';
import { RowFile } from './row-file.js';
import { cellId, cellKey, cellOf, type Response } from './rows.js';

const cutOffSchema = z.looseObject({ ...cellKey, answer_sha256: z.string(), reason: z.string() });

export const AT_MAX_TOKENS = "The answer was cut off at the prompt's max_tokens.";

/** Which answers of a bundle ended before the model did. Only the holder of the lock may `add`. */
export class CutOffs {
  readonly #file: RowFile<z.output<typeof cutOffSchema>>;
  readonly #prompts: ReturnType<typeof promptsOf> | undefined;
  readonly #headroom: ReadonlyMap<string, number>;

  constructor(folder: string, bundle?: Bundle) {
    this.#file = new RowFile(join(folder, FILES.cutOffs), cutOffSchema, cellId);
    this.#prompts = bundle && promptsOf(bundle.pack.pack);
    this.#headroom = new Map(
      bundle?.manifest.models?.map((one) => [one.label || one.id, Number(one.reasoning_headroom_tokens) || 0]),
    );
  }

  add(response: Response, reason: string): void {
    this.#file.append({ ...cellOf(response), answer_sha256: sha256(response.response_text), reason });
  }

  /** Why, as a sentence. Older bundles have no record, so an answer that used exactly its limit counts too. */
  reasonFor(response: Response): string | undefined {
    if (!response.ok) return undefined;
    const recorded = this.#file.rows.get(cellId(response));
    if (recorded && recorded.answer_sha256 === sha256(response.response_text)) return recorded.reason;
    const limit = this.#prompts?.get(response.prompt_id)?.max_tokens;
    const isAtLimit = limit && response.completion_tokens === limit + (this.#headroom.get(response.model) ?? 0);
    return isAtLimit ? AT_MAX_TOKENS : undefined;
  }
}
