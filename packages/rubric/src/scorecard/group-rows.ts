import { existsSync } from 'node:fs';
import { type Bundle, isOutdated } from '../bundle/open-bundle.js';
import { cellId, type Group, groupId, type Judgement, type Report, type Response } from '../bundle/rows.js';
import { promptsOf } from '../pack/load-pack.js';
import type { ScoresByPrompt } from '../statistics/estimate.js';
import { collect } from '../statistics/summaries.js';
import { reportsOf } from './reports-of.js';

/** What a bundle holds on one group. */
export interface GroupRows {
  readonly group: Group;
  readonly responses: readonly Response[];
  /** Without the verdicts of `outdated` answers. */
  readonly judgements: readonly Judgement[];
  /** Withheld while any answer is outdated, since it rests on the verdicts. */
  readonly report: Report | undefined;
  /** Answers that have changed or failed since they were judged. */
  readonly outdated: readonly Response[];
  /** The bundle has had answer rows that cannot be read, so an answer that this group lacks may be among them. */
  readonly hasDamagedAnswers: boolean;
}

/** A bundle's groups by `groupId`, in order of first appearance. One that has lost its answers still counts. */
export function groupRows(bundle: Bundle): Map<string, GroupRows> {
  const responses = collect(bundle.responses.rows.values(), groupId);
  const judgements = collect(bundle.judgements.rows.values(), groupId);
  const reports = reportsOf(bundle);
  const prompts = promptsOf(bundle.pack.pack);
  const hasDamagedAnswers = bundle.responses.unreadable.length > 0 || existsSync(bundle.responses.asidePath);
  const firsts = [...responses.values(), ...judgements.values()].flatMap((rows): Group[] => rows.slice(0, 1));
  return new Map(
    [...firsts, ...reports.values()].map(({ model, variant }) => {
      const [group, id] = [{ model, variant }, groupId({ model, variant })];
      const answers = responses.get(id) ?? [];
      const outdated = answers.filter((answer) => prompts.has(answer.prompt_id) && isOutdated(bundle, answer));
      const cells = new Set(outdated.map(cellId));
      const verdicts = (judgements.get(id) ?? []).filter((verdict) => !cells.has(cellId(verdict)));
      const report = outdated.length > 0 ? undefined : reports.get(id);
      return [id, { group, responses: answers, judgements: verdicts, report, outdated, hasDamagedAnswers }];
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
