import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BundleContent, judgementRow, responseRow, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { onTestFinished } from 'vitest';
import { type Bundle, openBundle } from '../../bundle/open-bundle.js';

type Row = Record<string, unknown>;

export const PROMPTS = ['A1', 'A2', 'C4', 'E1'];
export const GOOD = [4, 4, 4, 4, 4, 4, 5];

/** The rows of one judged group. `scores` are those of Q1 to Q7, with 0 for a missing one. */
export function judgedGroup(scores: readonly number[], flagged: readonly string[] = [], group: Row = {}) {
  const dim_scores = Object.fromEntries(scores.flatMap((score, index) => (score ? [[`Q${index + 1}`, score]] : [])));
  return {
    responses: PROMPTS.map((id) => responseRow(id, group)),
    judgements: PROMPTS.map((id) => judgementRow(id, 4, { red_flag: flagged.includes(id), ...group })),
    reports: [{ model: 'alpha', variant: 'none', dim_scores, dim_rationales: {}, ...group }] as Row[],
  };
}

export function judgedGroups(groups: readonly Row[]): BundleContent {
  const parts = groups.map((group) => judgedGroup(GOOD, [], group));
  return {
    responses: parts.flatMap((part) => part.responses),
    judgements: parts.flatMap((part) => part.judgements),
    reports: parts.flatMap((part) => part.reports),
  };
}

/** Writes and opens a bundle, with any further files, that is removed when the test ends. */
export function bundleOf(content: BundleContent, files: Record<string, string> = {}): Bundle {
  const folder = mkdtempSync(join(tmpdir(), 'touchstone-scorecard-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeBundle(folder, content);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return openBundle(folder);
}
