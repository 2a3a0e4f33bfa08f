import { compareBundles, openBundle } from '@touchstone/rubric';
import { EXIT, type ExitCode } from '../exit-code.js';
import { comparisonText } from '../output/compare-text.js';
import { print, printJson, remark } from '../output/terminal.js';

export interface CompareFlags {
  readonly pack?: string;
  readonly limit?: number;
  readonly json?: boolean;
}

export async function compare(first: string, second: string, { pack, limit, json }: CompareFlags): Promise<ExitCode> {
  const options = { packPath: pack, onWarning: remark };
  const comparison = compareBundles(openBundle(first, options), openBundle(second, options), { limit });
  if (json) printJson(comparison);
  else print(...comparisonText(comparison));
  return EXIT.done;
}
