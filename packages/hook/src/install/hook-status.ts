import { existsSync } from 'node:fs';
import { findPlaces, loadSettings } from '@touchstone/config';
import { environment, orUndefined } from '@touchstone/host';
import { dailyBudgetProblem } from '@touchstone/pass';
import { sourceOf } from '@touchstone/transcripts';
import { HookFolder, isOutdated } from '../trigger/hook-folder.js';
import { WorkerLock } from '../trigger/worker-lock.js';
import { logFileIn } from '../worker/worker-log.js';
import { checkConsent, commandFor } from './check-consent.js';
import { type Consent, hasLapsed, hookedAgentOf, readConsents } from './consent.js';
import { restoreEnvironment } from './environment.js';
import { HOOKED } from './hooked-agents.js';

export type Installation = Omit<Consent, 'env' | 'node' | 'program'> & {
  /** Its config now allows passages of files, which it was not installed for. */
  readonly withholdsFileContents?: true;
};

export interface HookStatus {
  readonly installations: readonly Installation[];
  /** Why background passes do not run, each with its remedy. */
  readonly problems: readonly string[];
  readonly workerPid: number | null;
  readonly logFile: string;
}

function installationOf({ env, node, program, ...installation }: Consent): Installation {
  const { judgeConfigFile, fileContents } = installation;
  const settings = orUndefined(() => loadSettings({ env: restoreEnvironment(env, environment()), judgeConfigFile }));
  return { ...installation, ...(settings?.fileContents && !fileContents && { withholdsFileContents: true }) };
}

function problemOf(consent: Consent): string | undefined {
  const { settingsFile, judgeConfigFile, node, program } = consent;
  const missing = [node, program].find((path) => !existsSync(path));
  if (missing) return `The hook runs ${missing}, which has gone: run ${commandFor('install', consent)} again.`;
  try {
    const env = restoreEnvironment(consent.env, environment());
    const settings = loadSettings({ env, judgeConfigFile });
    checkConsent(consent, settings, env);
    const agent = hookedAgentOf(consent);
    const off = HOOKED[agent].read(settingsFile).switch;
    return off
      ? `${settingsFile} sets ${off}: remove that, so that ${sourceOf(agent).title} runs the hook.`
      : dailyBudgetProblem(settings);
  } catch (error) {
    return (error as Error).message;
  }
}

/** Where the hook is installed, and whatever stops it. */
export function readHookStatus(): HookStatus {
  const { dataFolder, logFolder } = findPlaces();
  const folder = new HookFolder(dataFolder);
  const common = { workerPid: WorkerLock.holder(folder.lockFolder) || null, logFile: logFileIn(logFolder) };
  let consents: Consent[];
  try {
    consents = readConsents(folder).filter((consent) => !hasLapsed(consent));
  } catch (error) {
    return { installations: [], problems: [(error as Error).message], ...common };
  }
  // The worker has a session's variables, and so can meet trouble that this process cannot see.
  const schedule = folder.readSchedule();
  const met = isOutdated(schedule) ? {} : schedule.problems;
  return {
    installations: consents.map(installationOf),
    problems: [...new Set(consents.flatMap((consent) => problemOf(consent) ?? met[consent.settingsFile] ?? []))],
    ...common,
  };
}
