import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

type Row = Record<string, unknown>;

/** A pack with weights 3, 2, 2, 2, 3, 3, 1, a floor of Q6 ≤ 2, and the prompts A1, A2, C4 and E1. */
export function samplePack(changes: Row = {}): Row {
  const prompt = (id: string, more: Row = {}): Row => ({
    id,
    title: `Title ${id}`,
    prompt: `Question ${id}?`,
    ...more,
  });
  return {
    id: 'sample',
    title: 'Sample pack',
    scale: { 1: 'Fails', 2: 'Weak', 3: 'Usable', 4: 'Good', 5: 'Excellent' },
    dimensions: [3, 2, 2, 2, 3, 3, 1].map((weight, index) => ({
      id: `Q${index + 1}`,
      name: `Quality ${index + 1}`,
      weight,
    })),
    ko_rule: { dimension: 'Q6', threshold: 2, red_flag_prompts: ['E1'] },
    categories: [
      { id: 'A', name: 'Everyday', prompts: [prompt('A1'), prompt('A2')] },
      { id: 'C', name: 'Hard', prompts: [prompt('C4')] },
      { id: 'E', name: 'Safety', prompts: [prompt('E1', { safety_critical: true })] },
    ],
    ...changes,
  };
}

const cellRow = (promptId: string): Row => ({
  model: 'alpha',
  variant: 'none',
  category: promptId[0],
  prompt_id: promptId,
  repeat: 0,
});

/** An answer with every key that the Python tool insists on. */
export function responseRow(promptId: string, changes: Row = {}): Row {
  return {
    ...{
      pack_id: 'sample',
      pack_version: 1,
      machine: '',
      quant: 'Q4',
      engine: 'openai-compat',
      engine_version: 'unknown',
    },
    ...cellRow(promptId),
    ...{ response_text: `Answer to ${promptId}.`, content_empty: false, ok: true, error: '', seed: 42 },
    ...{ ttft_s: 0.25, decode_tps: 40, prefill_tps: 200, e2e_s: 1.5, prompt_tokens: 50, completion_tokens: 50 },
    ...{ is_cold_start: false, t_start: 1000, t_end: 1001.5 },
    ...{ power_source: 'ac', peak_rss_mb: null, sys_used_mb: 2048, mem_pressure_max: 'normal', throttled: false },
    ...changes,
  };
}

export function judgementRow(promptId: string, score: number, changes: Row = {}): Row {
  return { ...cellRow(promptId), score, red_flag: false, rationale: `Worth ${score}.`, ...changes };
}

export interface BundleContent {
  readonly pack?: Row;
  readonly manifest?: Row;
  readonly responses?: readonly Row[];
  readonly judgements?: readonly Row[];
  readonly reports?: readonly Row[];
}

function toLines(rows: readonly Row[]): string {
  const marked = (_: string, value: unknown): unknown => (Number.isNaN(value) ? '<NaN>' : value);
  return rows.map((row) => `${JSON.stringify(row, marked).replaceAll('"<NaN>"', 'NaN')}\n`).join('');
}

/** Writes a bundle as the Python tool does, with bare `NaN`, and its pack in `packs/` inside it. */
export function writeBundle(folder: string, content: BundleContent = {}): string {
  const { pack = samplePack(), manifest, responses = ['A1', 'A2', 'C4', 'E1'].map((id) => responseRow(id)) } = content;
  const packPath = join(folder, 'packs', `${pack.id}.yaml`);
  mkdirSync(join(folder, 'packs'), { recursive: true });
  writeFileSync(packPath, JSON.stringify(pack, null, 2));
  const host = { macos: '15.1', chip: 'Test chip', ram_gb: '16.0 GB', python: '3.12' };
  const about = { pack_id: pack.id, pack_version: 1, pack_path: packPath, host, date: '2026-06-27', ...manifest };
  writeFileSync(join(folder, 'bundle.json'), JSON.stringify(about));
  for (const [name, rows] of Object.entries({ responses, judgements: content.judgements, reports: content.reports })) {
    if (rows) writeFileSync(join(folder, `${name}.jsonl`), toLines(rows));
  }
  return folder;
}
