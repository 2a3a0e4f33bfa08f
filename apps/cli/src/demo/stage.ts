import { fileURLToPath } from 'node:url';
import type { Model } from '@touchstone/models';
import { colour, hang, print, remark } from '../terminal/terminal.js';

/** What every part of the demo works with. */
export interface Stage {
  readonly model: Model;
  /** A scratch folder, which also stands for `TOUCHSTONE_HOME`. */
  readonly home: string;
  /** The parts then print nothing, and their results are printed together. */
  readonly json?: boolean;
}

/** The path of a file that ships with the program. Every bundled module lies directly in dist/. */
export function shipped(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}

export function narrate({ json }: Stage, text: string): void {
  if (json) remark(text);
  else print(hang('', text));
}

/** Shows the command that would print what follows. */
export function showCommand({ json }: Stage, command: string): void {
  if (!json) print('', colour.bold(colour.cyan(`$ touchstone ${command}`)));
}
