import { parseLine } from '../events/fields.js';
import type { LineSource } from './live-view.js';

/** Takes the value of each line, whatever it is. */
export interface Fold {
  add(value: unknown): void;
}

interface Followed<Of extends Fold> {
  readonly fold: Of;
  readonly restarted: boolean;
  readonly changed: boolean;
  readonly notice: string | null;
}

/** Makes a function that feeds a source's new lines to a fold, or to a fresh one if the source has begun again. */
export function follow<Of extends Fold>(source: LineSource, create: () => Of): () => Promise<Followed<Of>> {
  let fold = create();
  return async () => {
    let [restarted, changed] = [false, false];
    const notice = await source
      .read({
        restart() {
          fold = create();
          [restarted, changed] = [true, true];
        },
        accept(line) {
          fold.add(parseLine(line));
          changed = true;
        },
      })
      .catch((error: Error) => error.message);
    return { fold, restarted, changed, notice: notice ?? null };
  };
}
