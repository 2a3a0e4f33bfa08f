import { existsSync } from 'node:fs';
import { findPlaces } from '@touchstone/config';
import { readHookStatus } from '@touchstone/hook';
import { now } from '@touchstone/host';
import { packetTokens } from '@touchstone/judge';
import { checkModel, describeModel, PRICES_AS_OF } from '@touchstone/models';
import { activePause, dailyBudgetProblem, readStatus, type Status, setAsideSessions } from '@touchstone/pass';
import { defaultLogFolders, discoverLogs } from '@touchstone/transcripts';
import { idleExclusionWarnings } from './exclusion-warnings.js';
import { type SetUp, setUp } from './set-up.js';
import { withLedger } from './store.js';
import { count, describeInstallation, describePause } from './wording.js';

interface Verdict {
  readonly status: 'ok' | 'note' | 'fail';
  readonly message: string;
}

export interface Diagnosis {
  readonly ok: boolean;
  readonly checks: readonly (Verdict & { readonly name: string })[];
}

const ok = (message: string): Verdict => ({ status: 'ok', message });
const note = (message: string): Verdict => ({ status: 'note', message });
const fail = (message: string): Verdict => ({ status: 'fail', message });

const DAY_MS = 86_400_000;
const STALE_PRICE_DAYS = 180;

async function checkBackend({ settings }: SetUp): Promise<Verdict> {
  packetTokens(settings.batchTokens, describeModel(settings.judge).contextTokens);
  const result = await checkModel(settings.judge);
  return (result.ok ? ok : fail)(result.message);
}

/** Nothing, unless the model's price comes from the built-in table. */
function checkPrices({ settings: { judge } }: SetUp): Verdict | undefined {
  if (judge.price || !describeModel(judge).price) return undefined;
  const days = Math.max(0, Math.floor((now() - Date.parse(PRICES_AS_OF)) / DAY_MS));
  const age = `The model's price is from a table of ${PRICES_AS_OF}, which is ${count(days, 'day')} old`;
  return days > STALE_PRICE_DAYS ? note(`${age}: update Touchstone, or set \`price\` in the config.`) : ok(age);
}

/** Undefined where the config or the store is at fault, which their own checks say. */
async function statusIfSound(load: () => SetUp): Promise<Status | undefined> {
  try {
    const { settings, redactor } = load();
    return await withLedger((ledger) => readStatus(ledger, redactor, settings));
  } catch {
    return undefined;
  }
}

async function checkLogs(status: Status | undefined): Promise<Verdict> {
  const unlisted: string[] = [];
  const files = await discoverLogs({ onUnreadable: (_, { message }) => unlisted.push(message) });
  const all = defaultLogFolders();
  const where = new Intl.ListFormat('en-GB').format(files.length > 0 ? all.filter((path) => existsSync(path)) : all);
  const unreadable = status?.unreadable ?? unlisted;
  if (unreadable.length > 0)
    return fail([...unreadable, `${count(files.length, 'file')} found in ${where}`].join('\n'));
  if (files.length > 0) return ok(`${count(files.length, 'file')} in ${where}`);
  return note(`None in ${where}: set CLAUDE_CONFIG_DIR or CODEX_HOME, or give judge the path of your logs.`);
}

async function checkExclusions(context: SetUp): Promise<Verdict> {
  const warnings = await idleExclusionWarnings(context);
  return warnings.length > 0 ? note(warnings.join('\n')) : ok(context.settings.excludeProjects.join(', '));
}

async function checkStore(): Promise<Verdict> {
  const { storeFile } = findPlaces();
  const made = !existsSync(storeFile);
  await withLedger((ledger) => ledger.verify(), { create: true });
  return ok(`${storeFile} ${made ? 'has been created' : 'is sound and can be written'}`);
}

function checkHealth({ settings, redactor }: SetUp): Promise<Verdict> {
  return withLedger(async (ledger) => {
    const pause = activePause(await ledger.health());
    if (pause) return fail(`Background judging is paused ${describePause(pause)}`);
    const budgetProblem = dailyBudgetProblem(settings);
    if (budgetProblem) return fail(budgetProblem);
    const { length } = await setAsideSessions(ledger, redactor);
    return length > 0
      ? note(`${count(length, 'session')} set aside: \`touchstone status\` says why.`)
      : ok('Not paused');
  });
}

async function checkHook(): Promise<Verdict> {
  const { installations, problems } = readHookStatus();
  if (problems.length > 0) return fail(problems.join('\n'));
  if (installations.length > 0) return ok(installations.map(describeInstallation).join('\n'));
  return note('Not installed: `touchstone hook install` has sessions judged in the background.');
}

/** Checks the set-up, without spending anything. */
export async function doctor({ judgeConfig }: { readonly judgeConfig?: string } = {}): Promise<Diagnosis> {
  const checks: (Verdict & { name: string })[] = [];
  const run = async (name: string, check: () => Promise<Verdict | undefined>): Promise<boolean> => {
    const verdict = await check().catch((error: unknown) =>
      fail(error instanceof Error ? error.message : String(error)),
    );
    if (verdict) checks.push({ name, ...verdict });
    return verdict?.status !== 'fail';
  };

  const load = (): SetUp => setUp({ judgeConfigFile: judgeConfig });
  const configured = await run('config', async () =>
    ok(load().settings.files.join(', ') || `Defaults: there is no ${findPlaces().configFile}`),
  );
  if (configured) {
    await run('model', () => checkBackend(load()));
    await run('prices', async () => checkPrices(load()));
  }
  const state = await statusIfSound(load);
  await run('logs', () => checkLogs(state));
  if (state?.withheld.length) checks.push({ name: 'held', ...note(state.withheld.join('\n')) });
  if (state?.cleanUp) checks.push({ name: 'cleanup', ...note(state.cleanUp.message) });
  if (configured && load().settings.excludeProjects.length > 0) await run('exclude', () => checkExclusions(load()));
  if ((await run('store', checkStore)) && configured) await run('health', () => checkHealth(load()));
  if (state?.warnings.length) checks.push({ name: 'results', ...note(state.warnings.join('\n')) });
  await run('hook', checkHook);

  return { ok: checks.every(({ status }) => status !== 'fail'), checks };
}
