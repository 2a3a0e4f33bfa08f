import { describeModel } from '@touchstone/models';
import type { HeldAgent } from '@touchstone/projects';
import { type Scan, type ScanOptions, scanLogs } from '@touchstone/scan';
import { defaultLogFolders } from '@touchstone/transcripts';
import { readAgentConsent } from './agents-consent.js';
import { missedExclusionWarnings } from './exclusion-warnings.js';
import { setUp, shipped, type Warns } from './set-up.js';
import { withLedger } from './store.js';

export interface ScanRequest extends Warns, Pick<ScanOptions, 'paths' | 'onRead'> {
  readonly judgeConfig?: string;
}

export interface ScanResult extends Scan {
  /** The model that the estimate is for. */
  readonly model: string;
  /** The files and folders that were searched. */
  readonly searched: readonly string[];
  /** Whether the estimate leaves out the sessions that a program ran. */
  readonly excludeAutomated: boolean;
  /** Sessions that are counted, and that `judge` would not send without a consent to their agent. */
  readonly heldAgents: readonly HeldAgent[];
}

/** Reads logs without a model: what they hold, and what judging them would cost. */
export async function scan({ paths = [], judgeConfig, onRead, onWarning }: ScanRequest = {}): Promise<ScanResult> {
  const { settings, redactor } = setUp({ judgeConfigFile: judgeConfig });
  const model = describeModel(settings.judge);
  const { memory, consent } = await withLedger(async (ledger) => ({
    memory: await ledger.projectRecords.read(),
    consent: await readAgentConsent(ledger, settings, { destination: model.destination, paths }),
  }));
  const threads = { script: shipped('scan-thread.cjs'), redaction: settings.redact };
  const result = await scanLogs({ ...settings, paths, memory, redactor, model, threads, onRead });
  const { sessions, heldProjects, unrecognised, warnings, withheld } = result;
  const projects = [...sessions.map(({ project }) => project), ...heldProjects];
  const missed = await missedExclusionWarnings({ settings, redactor }, paths, projects);
  for (const warning of new Set([...unrecognised, ...warnings, ...withheld, ...missed])) onWarning?.(warning);
  const searched = paths.length > 0 ? paths : defaultLogFolders();
  for (const session of sessions) consent.admits({ ...session, sessionId: session.id });
  return {
    ...result,
    model: model.name,
    searched,
    heldAgents: consent.held,
    excludeAutomated: settings.excludeAutomated ?? false,
  };
}
