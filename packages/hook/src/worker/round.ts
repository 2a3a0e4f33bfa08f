import { join } from 'node:path';
import { findPlaces, type LoadSettingsOptions, type Settings } from '@touchstone/config';
import { describeOwnFault, type Environment, environment, isOwnFault, now, withSurroundings } from '@touchstone/host';
import { hashPath, LeaseHeldError, LeaseLostError, Ledger } from '@touchstone/ledger';
import { createRedactor, type Redacted, type Redactor } from '@touchstone/redact';
import { checkConsent } from '../install/check-consent.js';
import { type Consent, hasLapsed, readConsents } from '../install/consent.js';
import { restoreEnvironment } from '../install/environment.js';
import { HookFolder, isOutdated, type Schedule, stampOf } from '../trigger/hook-folder.js';
import { backgroundPass } from './background-pass.js';
import { sizeOf } from './take-triggers.js';
import { appendToLog, logFileIn } from './worker-log.js';

export interface RoundOptions {
  readonly dataFolder: string;
  /** The environment that the hook had. */
  readonly env: Environment;
  /** Reads the settings, and makes the redactor that they describe. */
  readonly setUp: (options: LoadSettingsOptions) => { readonly settings: Settings; readonly redactor: Redactor };
  readonly signal: AbortSignal;
}

const SWEEP_MINUTES = 10;
/** Trouble may lie in one session's environment, so another soon gets to try its own. */
const TROUBLED_SWEEP_MINUTES = 1;

/** One look at the logs: a pass for each installation, and then the schedule for the hooks that follow. */
export class Round {
  readonly #options: RoundOptions;
  readonly #sessions: Schedule['sessions'];
  readonly #stamps: Schedule['stamps'] = {};
  readonly #problems: Schedule['problems'] = {};
  readonly #thresholds: Settings['hook'][] = [];
  /** Taken before any pass, so that what a log gains meanwhile still counts as unread. */
  readonly #sizes: Map<string, number>;
  #bytesRead = new Map<string, number>();
  #redactor = createRedactor();
  #logFolder = findPlaces().logFolder;

  constructor({ sessions }: Schedule, options: RoundOptions) {
    this.#options = options;
    this.#sessions = sessions;
    this.#sizes = new Map(Object.keys(sessions).map((path) => [path, sizeOf(path)]));
  }

  /** Whether the consent or the settings have changed since they were read. */
  get outdated(): boolean {
    return isOutdated({ stamps: this.#stamps });
  }

  /** Returns whether another round is needed without a new trigger. */
  async run(): Promise<boolean> {
    const folder = new HookFolder(this.#options.dataFolder);
    this.#stamp(folder.consentFile);
    const consents = readConsents(folder);
    let again = false;
    for (const consent of consents) {
      if (this.#options.signal.aborted) break;
      if (hasLapsed(consent)) continue;
      try {
        const env = restoreEnvironment(consent.env, this.#options.env);
        if (await withSurroundings({ env }, () => this.#serve(consent, consents))) again = true;
      } catch (error) {
        const lostTurn = error instanceof LeaseHeldError || error instanceof LeaseLostError;
        const message = this.#log(
          isOwnFault(error) ? describeOwnFault(error, this.#redactor) : (error as Error).message,
        );
        if (lostTurn) again = true;
        else this.#problems[consent.settingsFile] = message;
      }
    }
    return again;
  }

  get schedule(): Schedule {
    const thresholds = this.#thresholds;
    const enough = Math.min(Number.MAX_SAFE_INTEGER, ...thresholds.map(({ minUnreadBytes }) => minUnreadBytes));
    const longest = Object.keys(this.#problems).length > 0 ? TROUBLED_SWEEP_MINUTES : SWEEP_MINUTES;
    const minutes = Math.min(longest, ...thresholds.map(({ idleMinutes }) => idleMinutes));
    const sessions = Object.entries(this.#sessions).map(([path, session]) => {
      const size = this.#sizes.get(path) ?? 0;
      const mark = (this.#bytesRead.get(hashPath(path)) ?? 0) + enough;
      // A log that is past its mark could not be judged, and must not wake the worker on every turn.
      const wakeAtBytes = mark > size ? mark : size + enough;
      return [path, { ...session, wakeAtBytes, dueBytes: Math.min(session.dueBytes, size) }];
    });
    return {
      sweepAt: now() + minutes * 60_000,
      stamps: this.#stamps,
      sessions: Object.fromEntries(sessions),
      problems: this.#problems,
    };
  }

  async #serve(consent: Consent, consents: readonly Consent[]): Promise<boolean> {
    const { dataFolder, setUp, signal } = this.#options;
    const { judgeConfigFile } = consent;
    const { configFile, logFolder } = findPlaces();
    this.#logFolder = logFolder;
    this.#stamp(configFile);
    if (judgeConfigFile) this.#stamp(judgeConfigFile);
    const { settings, redactor } = setUp({ judgeConfigFile });
    this.#redactor = redactor;
    this.#thresholds.push(settings.hook);
    checkConsent(consent, settings, environment());

    const ledger = new Ledger(join(dataFolder, 'store.db'));
    try {
      const log = (text: string): void => void this.#log(text);
      const again = await backgroundPass({
        consent,
        consents,
        sessions: this.#sessions,
        settings,
        redactor,
        ledger,
        signal,
        log,
      });
      this.#bytesRead = new Map((await ledger.logs.list()).map(({ pathHash, bytesRead }) => [pathHash, bytesRead]));
      return again;
    } finally {
      ledger.close();
    }
  }

  #stamp(path: string): void {
    this.#stamps[path] ??= stampOf(path);
  }

  #log(text: string): Redacted {
    const clean = this.#redactor.redact(text);
    appendToLog(logFileIn(this.#logFolder), clean);
    return clean;
  }
}
