import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { absolutePath, type Environment, InputError } from '@touchstone/host';
import { type Ending, EVAL_EVENTS_FILE, type EvalEvent, evalEventSchema, type PreflightRow } from '@touchstone/views';
import { startEventFile } from '../bundle/event-file.js';
import { announce, withLock } from '../bundle/lock-bundle.js';
import { type Bundle, bundleFolder, openBundle } from '../bundle/open-bundle.js';
import { cellId, type Response, timestamp } from '../bundle/rows.js';
import { stopWith } from '../judging/judge-calls.js';
import { loadPack } from '../pack/load-pack.js';
import type { Language } from '../scorecard/describe.js';
import type { Scorecard } from '../scorecard/scorecard.js';
import { writeScorecard } from '../scorecard/write-scorecard.js';
import { answerCells } from './answer-cells.js';
import { type Ask, createAsker, PreflightError, preflight } from './asker.js';
import { type Candidate, configuredCandidates, resumedCandidates, warnOfTwins } from './candidates.js';
import { type EvalConfig, loadEvalConfig } from './eval-config.js';
import { startHostSampler } from './host/host-sampler.js';
import { planCells, strandedModels } from './planned-cell.js';
import {
  makeFolder,
  makeRunFolder,
  openResourceFile,
  prepareBundle,
  requireSamePack,
  requireUnused,
} from './prepare-bundle.js';

export interface EvalStart {
  readonly folder: string;
  readonly total: number;
  /** Good answers from earlier runs. Their `cell_done` events come straight after `run_start`. */
  readonly kept: number;
}

export interface EvalOptions {
  /** Optional with `resume`. */
  readonly packPath?: string;
  readonly configPath: string;
  /** A bundle to continue. It outranks `runDir`, which outranks `out`, which outranks the config's `output_dir`. */
  readonly resume?: string;
  /** The new bundle's own folder. */
  readonly runDir?: string;
  /** The folder in which to make the bundle's. */
  readonly out?: string;
  readonly modelsJson?: string;
  readonly strictPreflight?: boolean;
  /** The default is 1, so that timings mean something. */
  readonly concurrency?: number;
  readonly lang?: Language;
  /** Also writes the events to the bundle's `events.jsonl`. */
  readonly emitEvents?: boolean;
  /** Keep the events of earlier runs in that file, so that a resumed run still shows its preflight. */
  readonly appendEvents?: boolean;
  readonly env?: Environment;
  /** Ends the run. Finished answers are kept, and the result counts the others as missing. */
  readonly signal?: AbortSignal;
  /** Called and awaited once the bundle exists, before the first request. */
  readonly onStart?: (start: EvalStart) => void | Promise<void>;
  readonly onEvent?: (event: EvalEvent) => void;
  /** Hears each distinct warning once. */
  readonly onWarning?: (message: string) => void;
}

export interface EvalResult extends EvalStart {
  readonly ok: number;
  readonly failures: readonly Response[];
  /** Cells that an abort left without a row. */
  readonly missing: number;
  readonly preflight: readonly PreflightRow[];
  readonly scorecard: Scorecard;
}

interface Run extends EvalOptions {
  readonly config: EvalConfig;
  readonly warn: (message: string) => void;
}

async function checkModels(
  candidates: Iterable<Candidate>,
  { folder, pack: { pack } }: Bundle,
  ask: Ask,
  { signal, warn }: Run,
): Promise<PreflightRow[]> {
  const results = [];
  for (const candidate of candidates) {
    announce(folder, 'preflight', candidate.name);
    const result = await preflight(candidate, pack, ask);
    if (signal?.aborted) break;
    if (result.status !== 'ok') warn(`${result.model} failed its preflight check. ${result.detail}`);
    results.push(result);
  }
  return results;
}

async function fillBundle(bundle: Bundle, candidates: readonly Candidate[], run: Run): Promise<EvalResult> {
  const { config, signal, lang, warn, concurrency = 1 } = run;
  const { folder, pack } = bundle;
  const planned = planCells(pack.pack, candidates);
  const rows = (): Response[] => planned.flatMap(({ cell }) => bundle.responses.rows.get(cellId(cell)) ?? []);
  const countGood = (): number => rows().filter(({ ok }) => ok).length;
  const start = { folder, total: planned.length, kept: countGood() };
  const write = run.emitEvents
    ? startEventFile(join(folder, EVAL_EVENTS_FILE), warn, { append: run.appendEvents })
    : undefined;
  const emit = (event: EvalEvent): void => {
    write?.(event);
    // The file needs `NaN` where the contract has null.
    run.onEvent?.(evalEventSchema.parse(event));
  };
  await run.onStart?.(start);

  const sampler = await startHostSampler({
    processMatch: config.server_process_match,
    powerCheck: config.power_check,
    onSample: openResourceFile(folder, warn),
  });
  const stop = stopWith(signal);
  setMaxListeners(0, stop.signal);
  const ask = createAsker({ sampling: pack.pack.sampling, maxRetries: config.max_retries, signal: stop.signal, warn });
  let checks: PreflightRow[] = [];
  let ending: Ending | undefined;
  try {
    if (run.resume === undefined || run.strictPreflight) {
      const due = planned.filter(({ cell }) => !bundle.responses.rows.get(cellId(cell))?.ok);
      checks = await checkModels(new Set(due.map(({ candidate }) => candidate)), bundle, ask, run);
      emit({ ts: timestamp(), type: 'preflight', results: checks });
    }
    const unfit = checks.filter(({ status }) => status !== 'ok').map(({ model }) => model);
    if (run.strictPreflight && unfit.length > 0) {
      throw new PreflightError(
        `No prompt was sent, as ${unfit.join(', ')} failed the preflight check; mend that, or leave out --strict-preflight.`,
      );
    }
    announce(folder, 'eval');
    const { total, kept } = start;
    emit({ ts: timestamp(), type: 'run_start', total, kept, concurrency, config: absolutePath(run.configPath) });
    await answerCells(planned, { bundle, machine: config.machine, concurrency, lang, ask, sampler, stop, emit, warn });
    if (signal?.aborted && countGood() < total) ending = { outcome: 'stopped', reason: 'Interrupted.' };
    return {
      ...start,
      ok: countGood(),
      failures: rows().filter(({ ok }) => !ok),
      missing: start.total - rows().length,
      preflight: checks,
      scorecard: writeScorecard(bundle, { lang }),
    };
  } catch (error) {
    ending = { outcome: 'failed', reason: (error as Error).message };
    throw error;
  } finally {
    sampler.stop();
    emit({ ts: timestamp(), type: 'run_done', total: start.total, ok: countGood(), ...ending });
  }
}

function begin(run: Run): Promise<EvalResult> {
  const { packPath, runDir, config, warn, concurrency = 1 } = run;
  if (packPath === undefined)
    throw new InputError('Give a pack with --pack; `touchstone init` writes one to start from.');
  const pack = loadPack(packPath, { onWarning: warn });
  const candidates = configuredCandidates(config, run.env);
  warnOfTwins(candidates, config, warn);
  const folder = runDir === undefined ? makeRunFolder(run.out ?? config.output_dir, pack.pack.id) : makeFolder(runDir);
  return withLock(folder, 'eval', async () => {
    requireUnused(folder, pack);
    await prepareBundle(folder, { pack, candidates, concurrency, warn });
    const bundle = openBundle(folder);
    bundle.responses.rewrite();
    return fillBundle(bundle, candidates, run);
  });
}

function resume(folder: string, run: Run): Promise<EvalResult> {
  const { packPath, config, warn, concurrency = 1 } = run;
  return withLock(folder, 'eval', async () => {
    const found = openBundle(folder, { packPath, onWarning: warn });
    requireSamePack(found, warn);
    if (found.displacedPack && !found.manifest.pack_sha256) {
      warn(
        `The pack ${found.pack.path} differs from the bundle's own, ${found.displacedPack.path}, so old and new answers may not compare.`,
      );
    }
    const { pack, manifest } = found;
    const candidates = manifest.models?.length
      ? resumedCandidates(manifest.models, config, run)
      : configuredCandidates(config, run.env);
    const stranded = strandedModels(found, candidates);
    for (const { model, lacking } of stranded) {
      const remedy = manifest.models?.length
        ? 'bundle.json does not list it; add it to the models there'
        : 'the config has no model of that name; add it';
      warn(`${model} stays short of ${lacking} answer${lacking === 1 ? '' : 's'}, as ${remedy}, and resume again.`);
    }
    // Recording only the config's models would shut the others out of every later run.
    const recorded = stranded.length > 0 ? [] : candidates;
    await prepareBundle(folder, { pack, candidates: recorded, concurrency, manifest, warn });
    return fillBundle(openBundle(folder), candidates, run);
  });
}

/** Runs a pack into a bundle, or continues one. Every input is checked before the first request. */
export async function runEval(options: EvalOptions): Promise<EvalResult> {
  const said = new Set<string>();
  const warn = (message: string): void => {
    if (!said.has(message)) options.onWarning?.(message);
    said.add(message);
  };
  const modelsJson = options.resume === undefined ? options.modelsJson : undefined;
  if (modelsJson !== options.modelsJson) warn('--models-json is ignored, since a resumed bundle keeps its models.');
  const config = loadEvalConfig(options.configPath, { modelsJson, env: options.env, onWarning: warn });
  const run = { ...options, config, warn };
  return options.resume === undefined ? begin(run) : resume(bundleFolder(options.resume), run);
}
