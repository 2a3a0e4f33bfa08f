import { existsSync } from 'node:fs';
import type { Settings } from '@touchstone/config';
import { isInside, realOrGiven } from '@touchstone/host';
import type { Ledger } from '@touchstone/ledger';
import { createModel } from '@touchstone/models';
import { activePause, type PassOptions, type PassResult, planPass, runPass, type UnreadLog } from '@touchstone/pass';
import { groupFindings, planGrouping } from '@touchstone/problems';
import { AgentConsent, describeWithheld, Projects, surveyStoredProjects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { defaultLogFolders, peekLog } from '@touchstone/transcripts';
import { agentsOf, bindingsOf, type Consent } from '../install/consent.js';
import type { Schedule } from '../trigger/hook-folder.js';
import { coveredFindings, isCovered, isDue, mayBeCovered, ownerOf } from './select-logs.js';

export interface BackgroundPassOptions {
  readonly consent: Consent;
  readonly consents: readonly Consent[];
  readonly sessions: Schedule['sessions'];
  readonly settings: Settings;
  readonly redactor: Redactor;
  readonly ledger: Ledger;
  readonly signal: AbortSignal;
  readonly log: (text: string) => void;
}

/** A long history goes in slices, so that new sessions get their turn and a spent budget wastes little reading. */
const SESSIONS_PER_PASS = 50;

/** The agents' own folders, and the logs elsewhere that a hook has named. */
async function pathsToSearch(sessions: Schedule['sessions']): Promise<string[] | undefined> {
  const folders = defaultLogFolders().filter((folder) => existsSync(folder));
  const elsewhere = [];
  for (const path of Object.keys(sessions)) {
    if (folders.map(realOrGiven).some((folder) => isInside(folder, path) || path.startsWith(`${folder}#`))) continue;
    if (await peekLog(path).catch(() => undefined)) elsewhere.push(path);
  }
  return elsewhere.length > 0 ? [...folders, ...elsewhere] : undefined;
}

function report({ sessions, findings, spend, setAside, stop }: PassResult, log: (text: string) => void): void {
  const tokens = spend.inputTokens + spend.outputTokens;
  if (spend.calls > 0)
    log(`Judged: sessions ${sessions}, findings ${findings.length}, calls ${spend.calls}, tokens ${tokens}.`);
  for (const { session, reason } of setAside) log(`Session ${session} was set aside: ${reason}`);
  if (stop) log(`Stopped (${stop.cause}): ${stop.message}`);
}

/** Judges what is due under one consent. Returns whether more is due at once. */
export async function backgroundPass(options: BackgroundPassOptions): Promise<boolean> {
  const { consent, consents, sessions, settings, redactor, ledger, signal, log } = options;
  await surveyStoredProjects(ledger, () => redactor);
  const pause = activePause(await ledger.health());
  if (pause) {
    log(`Paused: ${pause.reason}`);
    return false;
  }
  const select = (unread: UnreadLog): boolean =>
    isCovered(unread, consent, sessions[unread.path]) &&
    isDue(unread, settings.hook, sessions[unread.path]) &&
    ownerOf(unread, consents) === consent;
  const model = createModel(settings.judge);
  const paths = await pathsToSearch(sessions);
  const plan = await planPass({
    ...settings,
    ledger,
    redactor,
    model,
    paths,
    bindings: bindingsOf(consents),
    destination: consent.destination,
    agentConsent: new AgentConsent(agentsOf(consent)),
    fileContents: settings.fileContents && consent.fileContents,
    consider: mayBeCovered(consent),
    select,
    signal,
    limit: SESSIONS_PER_PASS,
  });
  for (const warning of [...plan.warnings, ...describeWithheld(plan.withheld, redactor)]) log(warning);
  const finish: PassOptions['finish'] = async (run, { findings }) => {
    const grouping = await planGrouping({
      ...plan.options,
      // `select` lets in the agents of every hook for this destination, so that their habits can be one.
      agentConsent: undefined,
      projectIds: plan.unread.map(({ project }) => project.id),
      newIds: findings.map(({ id }) => id),
      select: coveredFindings(consent, consents, await Projects.read(ledger, redactor)),
    });
    const { stop } = await groupFindings(grouping, run, model, signal);
    if (stop) log(`Findings are grouped next time: ${stop.message}`);
  };
  const result = await runPass(plan, {
    ...settings,
    model,
    trigger: 'hook',
    signal,
    finish: plan.estimate.batches > 0 ? finish : undefined,
    onEvent: (event) => event.type === 'warning' && log(event.message),
  });
  report(result, log);
  return plan.heldBack > 0 && !result.stop && result.sessions + result.setAside.length > 0;
}
