import type { Bundle } from '../bundle/open-bundle.js';
import { type Group, groupId, type Judgement, type Report, type Response } from '../bundle/rows.js';
import type { ScoresByPrompt } from '../statistics/estimate.js';
import { collect } from './collect.js';
import { reportsOf } from './reports-of.js';

/** What a bundle holds on one group. */
export interface GroupRows {
  readonly group: Group;
  readonly responses: readonly Response[];
  readonly judgements: readonly Judgement[];
  readonly report: Report | undefined;
}

/** A bundle's groups by `groupId`, in order of first appearance. One that has lost its answers still counts. */
export function groupRows(bundle: Bundle): Map<string, GroupRows> {
  const responses = collect(bundle.responses.rows.values(), groupId);
  const judgements = collect(bundle.judgements.rows.values(), groupId);
  const reports = reportsOf(bundle);
  const firsts = [...responses.values(), ...judgements.values()].flatMap((rows): Group[] => rows.slice(0, 1));
  return new Map(
    [...firsts, ...reports.values()].map(({ model, variant }) => {
      const [group, id] = [{ model, variant }, groupId({ model, variant })];
      const rows = { responses: responses.get(id) ?? [], judgements: judgements.get(id) ?? [] };
      return [id, { group, ...rows, report: reports.get(id) }];
    }),
  );
}

export function scoredOnly(judgements: readonly Judgement[]): Judgement[] {
  return judgements.filter(({ unscored }) => !unscored);
}

export function scoresByPrompt(judgements: readonly Judgement[]): ScoresByPrompt {
  const prompts = collect(scoredOnly(judgements), ({ prompt_id }) => prompt_id);
  return new Map([...prompts].map(([id, repeats]) => [id, repeats.map(({ score }) => score)]));
}

/** Reads a record by an id from a pack, which may be `constructor`. */
export function own<Value>(record: Readonly<Record<string, Value>> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
