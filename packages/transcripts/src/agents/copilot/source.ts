import { basename, dirname, join, resolve } from 'node:path';
import { expandHome } from '@touchstone/host';
import { redact } from '@touchstone/redact';
import { plainPath } from '../../files/decompress.js';
import { foldersOfCheckout, pathsIn, readAll } from '../../instructions/startup-files.js';
import { lineSource } from '../../lines/line-source.js';
import { agentFacts, firstRecords, tailRecords } from '../../lines/sample-records.js';
import { latest } from '../../records/content.js';
import { safeId } from '../../records/event-keys.js';
import { asObject, asText, asTime, type JsonObject } from '../../records/json.js';
import type { InstructionFile, Machine, SessionStart } from '../../source.js';
import type { LogInfo } from '../../types.js';
import { openRecords } from './open-records.js';

const NAMES = ['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];

function copilotHome({ env, home }: Machine): string {
  return resolve(env.COPILOT_HOME ? expandHome(env.COPILOT_HOME, env) : join(home, '.copilot'));
}

const isEventsFile = (path: string): boolean => basename(plainPath(path)) === 'events.jsonl';

function modelOf({ type, data, agentId }: JsonObject): string {
  const { model, currentModel } = asObject(data);
  return !agentId && (type === 'assistant.message' || type === 'session.shutdown') ? asText(model ?? currentModel) : '';
}

async function peek(path: string): Promise<LogInfo | undefined> {
  const [first] = await firstRecords(path, 1);
  const { sessionId, context, copilotVersion, startTime } = asObject(first?.data);
  if (first?.type !== 'session.start' || !asText(sessionId)) return undefined;
  const { cwd, repository, repositoryHost } = asObject(context);
  const tail = await tailRecords(
    path,
    (event) => 'timestamp' in event,
    (event) => modelOf(event) !== '',
  );
  return {
    path,
    agent: 'copilot',
    sessionId: safeId(asText(sessionId), redact),
    cwd: asText(cwd) || undefined,
    subagent: false,
    ...(asText(repository) && asText(repositoryHost) && { remote: `https://${repositoryHost}/${repository}` }),
    ...agentFacts(asText(copilotVersion), tail.map(modelOf).findLast(Boolean)),
    startedAt: asTime(startTime) ?? asTime(first.timestamp),
    lastActiveAt: latest(tail.map(({ timestamp }) => timestamp)),
  };
}

/** Only early versions leave the system prompt out of the log. */
async function startupInstructions(start: SessionStart, machine: Machine): Promise<InstructionFile[]> {
  if ((await firstRecords(start.logPath, 100)).some(({ type }) => type === 'system.message')) return [];
  const personal = start.own ? [join(copilotHome(machine), 'copilot-instructions.md')] : [];
  return readAll(start, [...personal, ...pathsIn(foldersOfCheckout(start.cwd), NAMES)]);
}

/** The events of GitHub Copilot CLI. A session's folder also holds whatever files the agent put there. */
export const copilot = lineSource({
  agent: 'copilot',
  title: 'Copilot CLI',
  needsConsent: true,
  folders: (machine) => [join(copilotHome(machine), 'session-state')],
  mayBeLog: (path) => isEventsFile(path) || basename(dirname(path)) === 'session-state',
  ownsName: isEventsFile,
  peek,
  open: openRecords,
  keepsTextWhole: true,
  startupInstructions,
});
