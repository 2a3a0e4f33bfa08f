import { join, resolve } from 'node:path';
import { expandHome } from '@touchstone/host';
import { redact } from '@touchstone/redact';
import { firstThere, pathsIn, readAll } from '../../instructions/startup-files.js';
import { lineSource } from '../../lines/line-source.js';
import { agentFacts, firstRecords, tailRecords } from '../../lines/sample-records.js';
import { ancestorsOf } from '../../projects/repository.js';
import { latest } from '../../records/content.js';
import { safeId } from '../../records/event-keys.js';
import { asObject, asText, asTime, type JsonObject } from '../../records/json.js';
import type { InstructionFile, Machine, SessionStart } from '../../source.js';
import type { LogInfo } from '../../types.js';
import { openRecords } from './open-records.js';

/** In each folder, the first of these. */
const NAMES = ['AGENTS.override.md', 'AGENTS.md', 'AGENTS.MD', 'CLAUDE.md', 'CLAUDE.MD'];

function agentFolder({ env, home }: Machine): string {
  return resolve(env.PI_CODING_AGENT_DIR ? expandHome(env.PI_CODING_AGENT_DIR, env) : join(home, '.pi', 'agent'));
}

function folders(machine: Machine): string[] {
  const { env } = machine;
  const chosen = env.PI_CODING_AGENT_SESSION_DIR;
  return [join(agentFolder(machine), 'sessions'), ...(chosen ? [resolve(expandHome(chosen, env))] : [])];
}

const modelOf = ({ message }: JsonObject): string => asText(asObject(message).model);

async function peek(path: string): Promise<LogInfo | undefined> {
  const [header] = await firstRecords(path, 1);
  if (header?.type !== 'session' || !asText(header.id) || typeof header.cwd !== 'string') return undefined;
  const tail = await tailRecords(
    path,
    (entry) => 'timestamp' in entry,
    (entry) => modelOf(entry) !== '',
  );
  return {
    path,
    agent: 'pi',
    sessionId: safeId(asText(header.id), redact),
    cwd: header.cwd || undefined,
    subagent: false,
    ...agentFacts('', tail.map(modelOf).findLast(Boolean)),
    startedAt: asTime(header.timestamp),
    lastActiveAt: latest(tail.map(({ timestamp }) => timestamp)),
  };
}

/** Later versions record the system prompt ahead of the first reply, and with it every file that they loaded. */
async function startupInstructions(start: SessionStart, machine: Machine): Promise<InstructionFile[]> {
  const roles = (await firstRecords(start.logPath)).map(({ message }) => asObject(message).role);
  if (roles.find((role) => role === 'system' || role === 'assistant') === 'system') return [];
  const paths: string[] = [];
  for (const folder of [...(start.own ? [agentFolder(machine)] : []), ...ancestorsOf(start.cwd).reverse()])
    paths.push(...(await firstThere(start, pathsIn([folder], NAMES))));
  return readAll(start, paths);
}

/** The sessions of pi: a tree of entries, in the order in which they were made. */
export const pi = lineSource({
  agent: 'pi',
  title: 'pi',
  needsConsent: true,
  folders,
  peek,
  open: openRecords,
  keepsTextWhole: true,
  startupInstructions,
});
