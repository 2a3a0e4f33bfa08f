import { existsSync } from 'node:fs';
import { expandHome } from '@touchstone/config';
import { InputError } from '@touchstone/host';
import {
  createModel,
  describeModel,
  type Model,
  type ModelDescription,
  offlineModel,
  recordingModel,
} from '@touchstone/models';
import type { SetUp } from './set-up.js';

export interface ModelFlags {
  readonly judgeModel?: string;
  readonly record?: string;
  readonly replay?: string;
}

export interface ChosenModel {
  readonly described: Omit<ModelDescription, 'backend'>;
  /** Only recordings answer, so there is nothing to consent to. */
  readonly offline: boolean;
  /** Reads the key and makes the folder of `--record`, neither of which a dry run needs. */
  create(): Model;
}

/** The model that the settings name, behind the recordings that `--record` and `--replay` name. */
export function chooseModel({ settings: { judge }, redactor }: SetUp, flags: ModelFlags): ChosenModel {
  const name = flags.judgeModel;
  const [record, replay] = [flags.record, flags.replay].map((folder) => folder && expandHome(folder));
  if (record === '' || replay === '') throw new InputError('--record and --replay take a folder; one is empty.');
  if (replay !== undefined && !existsSync(replay)) {
    throw new InputError(`There is no folder ${replay} to replay; \`touchstone judge --record DIR\` makes one.`);
  }
  if (replay !== undefined && record === undefined) {
    const model = offlineModel(replay, { name, preferred: judge.model, contextTokens: judge.context_tokens });
    return { described: model, offline: true, create: () => model };
  }
  return {
    described: describeModel(judge),
    offline: false,
    create: () =>
      record === undefined ? createModel(judge) : recordingModel(createModel(judge), record, { redactor, replay }),
  };
}
