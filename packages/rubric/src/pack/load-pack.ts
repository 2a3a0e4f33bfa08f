import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { type ReadYamlOptions, readYamlFile } from '@touchstone/config';
import { absolutePath } from '@touchstone/host';
import { z } from 'zod';

const id = z.string().min(1);
const whole = z.number().int();
const texts = z.array(z.string()).default([]);

const promptSchema = z.strictObject({
  id,
  title: z.string(),
  prompt: z.string(),
  tests: z.string().default(''),
  max_tokens: whole.positive().nullable().default(null),
  repeats: whole.min(1).default(1),
  green_flags: texts,
  red_flags: texts,
  safety_critical: z.boolean().default(false),
  format_strict: z.boolean().default(false),
});

const shape = z.strictObject({
  id,
  title: z.string(),
  version: whole.default(1),
  description: z.string().default(''),
  scale: z.strictObject({ 1: z.string(), 2: z.string(), 3: z.string(), 4: z.string(), 5: z.string() }),
  dimensions: z
    .array(z.strictObject({ id, name: z.string(), weight: whole.positive().default(1), about: z.string().default('') }))
    .min(1),
  ko_rule: z.strictObject({
    dimension: id,
    threshold: whole.default(2),
    red_flag_prompts: texts,
    red_flag_scope: z.enum(['all', 'curated']).default('all'),
  }),
  prompt_variants: z
    .array(z.strictObject({ id, system_prompt: z.string().nullable().default(null) }))
    .min(1)
    .default([{ id: 'none', system_prompt: null }]),
  sampling: z.strictObject({ temperature: z.number().default(0), seed: whole.default(42) }).prefault({}),
  categories: z.array(z.strictObject({ id, name: z.string(), prompts: z.array(promptSchema) })).min(1),
});

export type Pack = z.output<typeof shape>;
export type PackPrompt = z.output<typeof promptSchema> & { readonly category: string };

type Placed = { readonly id: string; readonly path: PropertyKey[] };

function checkReferences(pack: Pack, context: z.RefinementCtx): void {
  const complain = (path: PropertyKey[], message: string): void => context.addIssue({ code: 'custom', path, message });
  const uniqueIds = (items: readonly Placed[]): Set<string> => {
    const seen = new Set<string>();
    for (const item of items) {
      if (seen.has(item.id)) complain([...item.path, 'id'], `is ${item.id}, as an earlier one is; give each its own`);
      seen.add(item.id);
    }
    return seen;
  };
  const prompts = pack.categories.flatMap((category, outer) =>
    category.prompts.map((prompt, inner) => ({ ...prompt, path: ['categories', outer, 'prompts', inner] })),
  );
  const promptIds = uniqueIds(prompts);
  uniqueIds(pack.prompt_variants.map((variant, index) => ({ ...variant, path: ['prompt_variants', index] })));
  const dimensionIds = uniqueIds(pack.dimensions.map((one, index) => ({ ...one, path: ['dimensions', index] })));
  if (prompts.length === 0) complain(['categories'], 'holds no prompt; add one');

  const { dimension, red_flag_prompts: listed, red_flag_scope: scope } = pack.ko_rule;
  if (!dimensionIds.has(dimension)) {
    complain(
      ['ko_rule', 'dimension'],
      `is ${dimension}, which is no dimension; use one of ${[...dimensionIds].join(', ')}`,
    );
  }
  for (const [index, listedId] of listed.entries()) {
    const path = ['ko_rule', 'red_flag_prompts', index];
    if (!promptIds.has(listedId)) complain(path, `is ${listedId}, which is the id of no prompt; correct or remove it`);
  }
  const unlisted = prompts.filter((prompt) => prompt.safety_critical && !listed.includes(prompt.id));
  if (scope === 'curated' && unlisted.length > 0) {
    const ids = unlisted.map((prompt) => prompt.id).join(', ');
    complain(
      ['ko_rule', 'red_flag_prompts'],
      `must list every safety_critical prompt when the scope is curated; add ${ids}`,
    );
  }
}

const packSchema = shape.superRefine(checkReferences);

/** A pack's prompts by id, in the pack's order. */
export function promptsOf(pack: Pack): Map<string, PackPrompt> {
  return new Map(
    pack.categories.flatMap(({ id: category, prompts }) =>
      prompts.map((prompt) => [prompt.id, { ...prompt, category }]),
    ),
  );
}

export function answersPerGroup(pack: Pack): number {
  return [...promptsOf(pack).values()].reduce((sum, { repeats }) => sum + repeats, 0);
}

export interface LoadedPack {
  readonly pack: Pack;
  readonly path: string;
  /** The SHA-256 of the file, as `sha256sum` gives it. */
  readonly sha256: string;
  /** A hash of what the pack says. Comments, layout and line ends do not change it. */
  readonly digest: string;
}

export function sha256(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Reads a pack, or throws an `InputError` that lists its mistakes by file, line and field. */
export function loadPack(given: string, { onWarning = () => {} }: ReadYamlOptions = {}): LoadedPack {
  const pack = readYamlFile(given, packSchema, { onWarning });
  const path = absolutePath(given);
  return { pack, path, sha256: sha256(readFileSync(path)), digest: sha256(JSON.stringify(pack)) };
}
