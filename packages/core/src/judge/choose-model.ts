import { existsSync } from 'node:fs';
import { InputError, usablePath } from '@touchstone/host';
import { inLanguage } from '@touchstone/judge';
import {
  createModel,
  describeModel,
  type Model,
  type ModelDescription,
  offlineModel,
  recordingModel,
  staleStages,
} from '@touchstone/models';
import type { SetUp, Warns } from '../set-up.js';

export interface ModelChoice extends Warns {
  readonly judgeModel?: string;
  /** A model of the caller's own, in place of the one that the settings name. */
  readonly model?: Model;
  /** A folder to save replies in, so that only those that it lacks are paid for. */
  readonly record?: string;
  /** A folder of replies to answer from. */
  readonly replay?: string;
}

interface ChosenModel {
  readonly described: Omit<ModelDescription, 'backend'>;
  /** Only recordings answer, so there is nothing to consent to. */
  readonly offline: boolean;
  /** Reads the key and makes the folder of `--record`, neither of which a dry run needs. */
  create(): Model;
}

/** The model that the settings name, behind the recordings that `--record` and `--replay` name. It warns of those that answer other `prompts`, by stage. */
export function chooseModel(
  { settings: { judge, language }, redactor }: SetUp,
  flags: ModelChoice,
  prompts: Readonly<Record<string, string>> = {},
): ChosenModel {
  const name = flags.judgeModel;
  const [record, replay] = [flags.record, flags.replay].map((folder) => folder && usablePath(folder));
  if (record === '' || replay === '') throw new InputError('--record and --replay take a folder; one is empty.');
  if (replay !== undefined && !existsSync(replay)) {
    throw new InputError(`There is no folder ${replay} to replay; \`touchstone judge --record DIR\` makes one.`);
  }
  const folders = [record ?? [], replay ?? []].flat();
  const masked = Object.entries(prompts).map(([stage, prompt]) => [
    stage,
    redactor.redact(inLanguage(prompt, language)),
  ]);
  const stale = folders.length > 0 ? staleStages(folders, Object.fromEntries(masked)) : [];
  if (stale.length > 0) {
    const then =
      record === undefined
        ? 'Those requests will be missed; --record pays for them alone.'
        : 'Those requests will be sent and paid for again.';
    flags.onWarning?.(
      `The ${stale.join(' and ')} recordings in ${folders.join(' and ')} are stale: the prompt has changed since they were made. ${then}`,
    );
  }
  if (replay !== undefined && record === undefined) {
    const model = offlineModel(replay, { name, preferred: judge.model, contextTokens: judge.context_tokens });
    return { described: model, offline: true, create: () => model };
  }
  const live = (): Model => flags.model ?? createModel(judge);
  return {
    described: flags.model ?? describeModel(judge),
    offline: false,
    create: () => (record === undefined ? live() : recordingModel(live(), record, { redactor, replay })),
  };
}
