import { existsSync } from 'node:fs';
import { loadSettings, type Settings } from '@touchstone/config';
import { type HookStatus, readBindings, readHookStatus } from '@touchstone/hook';
import type { Ledger, StoredCall, Teammate } from '@touchstone/ledger';
import { describeModel } from '@touchstone/models';
import {
  activePause,
  budgetStopToday,
  dailyBudgetProblem,
  readStatus,
  type Status,
  type UnreadLog,
} from '@touchstone/pass';
import { type Binding, describeHeld } from '@touchstone/projects';
import { readAgentConsent } from './agents-consent.js';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';
import { count, time } from './wording.js';

export interface BudgetTrouble {
  readonly state: 'too small' | 'spent';
  readonly message: string;
}

export interface StatusResult extends Status {
  readonly dailyTokens: number;
  readonly budget: BudgetTrouble | null;
  readonly line: string;
  readonly hook: HookStatus;
  /** Projects that stay bound to a destination, though their hook went with its folder. */
  readonly lapsedBindings: readonly Binding[];
  /** What has been imported, which is in none of the other counts. */
  readonly teammates: readonly Teammate[];
  /** Empty unless asked for. */
  readonly calls: readonly StoredCall[];
}

async function budgetTrouble(ledger: Ledger, settings: Settings): Promise<BudgetTrouble | null> {
  const problem = dailyBudgetProblem(settings);
  if (problem) return { state: 'too small', message: problem };
  const stop = await budgetStopToday(ledger, settings.dailyTokens);
  return stop ? { state: 'spent', message: `Stopped the last pass at ${time(stop.at)}. ${stop.message}` } : null;
}

/** A status bar gets its line even while the config is broken. */
function settingsIfSound(): Settings | undefined {
  try {
    return loadSettings({});
  } catch {
    return undefined;
  }
}

async function lineOf(ledger: Ledger, hook: HookStatus): Promise<string> {
  const { new: unmarked } = await ledger.findings.counts();
  const state = (await ledger.runningPid()) ? ', judging' : activePause(await ledger.health()) ? ', paused' : '';
  const settings = settingsIfSound();
  const trouble = settings && (await budgetTrouble(ledger, settings));
  const budget = trouble ? `, daily budget ${trouble.state}` : '';
  return `touchstone: ${count(unmarked, 'new finding')}${state}${budget}${hook.problems.length > 0 ? ', hook stopped' : ''}`;
}

/** One short line for a status bar. It opens no log. */
export function statusLine(): Promise<string> {
  return withLedger((ledger) => lineOf(ledger, readHookStatus()));
}

/** Coverage, spend, masks, the last failure and the hook. `paths` are the logs to count as unread. */
export function status(
  request: { readonly paths?: readonly string[]; readonly calls?: boolean } = {},
): Promise<StatusResult> {
  return withLedger(async (ledger) => {
    const { settings, redactor } = setUp();
    const hook = readHookStatus();
    const calls = request.calls ? await ledger.spending.calls() : [];
    const { paths } = request;
    const consent = await readAgentConsent(ledger, settings, {
      paths,
      destination: describeModel(settings.judge).destination,
    });
    // What waits for a consent is unread all the same.
    const select = ({ info }: UnreadLog): boolean => consent.admits(info) || true;
    const coverage = await readStatus(ledger, redactor, { ...settings, paths, select });
    return {
      ...coverage,
      withheld: [...coverage.withheld, ...describeHeld(consent.held)],
      dailyTokens: settings.dailyTokens,
      budget: await budgetTrouble(ledger, settings),
      line: await lineOf(ledger, hook),
      hook,
      lapsedBindings: hook.problems.length > 0 ? [] : readBindings().filter(({ folder }) => !existsSync(folder)),
      teammates: (await ledger.team.list()).map((one) => ({ ...one, person: redactor.redact(one.person) })),
      calls: calls.map((call) => ({ ...call, failure: call.failure && redactor.redact(call.failure) })),
    };
  });
}
