import { hashPath, type Ledger } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { discoverLogs, identifyLog, type LogInfo, projectIdOf, whereIs } from '@touchstone/transcripts';
import { Projects } from './identity/projects.js';
import { unmaskPath } from './identity/spelling.js';

/** Describes every log under some paths, or else in the agents' own folders. One that cannot be read is passed over. */
export async function peekAll(paths?: readonly string[]): Promise<LogInfo[]> {
  const infos: LogInfo[] = [];
  for (const file of await discoverLogs({ paths, onUnreadable: () => {} })) {
    const info = await identifyLog(file).catch(() => undefined);
    if (info && !info.subagent) infos.push(info);
  }
  return infos;
}

/** Brings a version-1 store up to date from its logs: their repositories, agents' versions and models. It runs once. */
export async function surveyStoredProjects(ledger: Ledger, makeRedactor: () => Redactor): Promise<void> {
  if (!(await ledger.projectRecords.needsSurvey())) return;
  const redactor = makeRedactor();
  const projects = await Projects.read(ledger, redactor);
  const folders = (await ledger.logs.projects()).flatMap(({ id, root }) =>
    unmaskPath(root, redactor).filter((cwd) => projectIdOf(whereIs(cwd).folder) === id),
  );
  const own = await peekAll();
  const seen = new Set(own.map(({ path }) => hashPath(path)));
  const elsewhere = (await ledger.logs.list()).flatMap(({ path, pathHash }) =>
    seen.has(pathHash) ? [] : unmaskPath(path, redactor).filter((real) => hashPath(real) === pathHash),
  );
  const infos = [...own, ...(elsewhere.length > 0 ? await peekAll(elsewhere) : [])];
  projects.seeAll([...folders.map((cwd) => ({ cwd })), ...infos]);
  await ledger.logs.describe(infos);
  await projects.save(ledger, { always: true });
  await ledger.projectRecords.noteSurveyed();
}
