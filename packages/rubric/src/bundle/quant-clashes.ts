import type { Manifest } from './manifest.js';
import type { RowFile } from './row-file.js';
import type { Response } from './rows.js';

/** A model name that stands for several quantisations, whose cells therefore collide. */
export interface QuantClash {
  readonly model: string;
  readonly quants: readonly string[];
  /** Those of which answers still count. */
  readonly counted: readonly string[];
}

/** The manifest is read too, since it still shows a clash after the hidden rows have been moved aside. */
export function quantClashes(manifest: Manifest, responses: RowFile<Response>): QuantClash[] {
  const rows = [...responses.rows.values()];
  const listed = (manifest.models ?? []).map(({ id, label, quant = '' }) => ({ model: label ?? id, quant }));
  const hidden = responses.superseded.map(({ row }) => row);
  const models = new Set(rows.map(({ model }) => model));
  return [...models].flatMap((model) => {
    const quantsIn = (items: typeof listed): string[] => [
      ...new Set(items.filter((item) => item.model === model).map(({ quant }) => quant)),
    ];
    const quants = [quantsIn([...hidden, ...rows]), quantsIn(listed)].find(({ length }) => length > 1);
    return quants ? [{ model, quants, counted: quantsIn(rows) }] : [];
  });
}

/** Quantisations as a list, in which an empty one can be seen. */
export function quantNames(quants: readonly string[]): string {
  return quants.map((quant) => quant || '""').join(', ');
}

/** A clash in English, with its remedy. */
export function describeClash({ model, quants, counted }: QuantClash): string {
  return `The quantisations ${quantNames(quants)} share the name ${model}, so only the last answer to each prompt counts (${quantNames(counted)}), and scores from the Python tool may mix them. To score each, start a new touchstone eval, which names them ${model}@QUANT.`;
}
