import { existsSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { redact } from '@touchstone/redact';
import { plainPath } from '../../files/decompress.js';
import { openWatched } from '../../lines/as-hooks.js';
import { lineSource } from '../../lines/line-source.js';
import { agentFacts, headRecords, tailRecords } from '../../lines/sample-records.js';
import { safeId } from '../../records/event-keys.js';
import { asObject, asText, asTime, isObject, type JsonObject } from '../../records/json.js';
import type { LogInfo } from '../../types.js';
import { cleanUpPeriod } from './clean-up.js';
import { watchHooks } from './hook-sight.js';
import { openRecords } from './open-records.js';
import { BOOKKEEPING, CONVERSATION } from './record-types.js';
import { configFolder, startupInstructions } from './startup-instructions.js';

const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
const WORKFLOW_JOURNAL = /[\\/]workflows[\\/].*journal\.jsonl$/;
/** `sdk-cli` is `claude -p`. The desktop app and the editors also go through the SDK, but under their own names. */
const PROGRAM = /^(?:sdk-|mcp$|claude-code-github-action$)/;
const MAX_FOREIGN_LINES = 200;
const MAX_HEAD_LINES = 5000;

function isMessage(record: JsonObject): boolean {
  return (record.type === 'user' || record.type === 'assistant') && isObject(record.message);
}

function isClaudeCode(record: JsonObject): boolean {
  // The output of `claude -p --output-format stream-json` looks alike, but marks subagent briefs in another way.
  if ('session_id' in record && !('sessionId' in record)) return false;
  if (isMessage(record)) return 'uuid' in record || 'sessionId' in record || 'parentUuid' in record;
  if (BOOKKEEPING.has(record.type)) return 'sessionId' in record || 'leafUuid' in record || 'messageId' in record;
  return CONVERSATION.has(record.type) && 'sessionId' in record && ('uuid' in record || 'operation' in record);
}

/** What a line says of its session, without its content. */
interface Stamp {
  readonly sessionId: string;
  readonly cwd: string;
  readonly at: string | undefined;
  readonly chain: 'main' | 'side' | undefined;
  readonly hasAgentId: boolean;
  readonly version: string;
  readonly model: string;
  /** Who drove the session at this line, where it says. */
  readonly driver: 'person' | 'program' | undefined;
}

function driverOf({ entrypoint, origin }: JsonObject): Stamp['driver'] {
  if (asObject(origin).kind === 'human') return 'person';
  if (!asText(entrypoint)) return undefined;
  return PROGRAM.test(asText(entrypoint)) ? 'program' : 'person';
}

/** A subagent may run on another model, and `<synthetic>` marks a reply that the client wrote itself. */
function modelOf({ type, isSidechain, message }: JsonObject): string {
  return type === 'assistant' && !isSidechain ? asText(asObject(message).model).replace('<synthetic>', '') : '';
}

function stampOf(record: JsonObject): Stamp {
  const chain = record.isSidechain ? 'side' : 'main';
  return {
    sessionId: asText(record.sessionId),
    cwd: asText(record.cwd),
    at: asTime(record.timestamp),
    chain: isMessage(record) ? chain : undefined,
    version: asText(record.version),
    model: modelOf(record),
    hasAgentId: 'agentId' in record,
    driver: driverOf(record),
  };
}

/** The stamps up to the first message. Undefined when the file has lines and none is Claude Code's. */
async function readHead(path: string): Promise<Stamp[] | undefined> {
  const stamps: Stamp[] = [];
  let foreign = 0;
  for await (const record of headRecords(path)) {
    if (isClaudeCode(record)) {
      if (stamps.push(stampOf(record)) >= MAX_HEAD_LINES || isMessage(record)) break;
    } else if (++foreign >= MAX_FOREIGN_LINES) break;
  }
  return stamps.length === 0 && foreign > 0 ? undefined : stamps;
}

/** Describes a Claude Code log from its first and last lines. It names no remote: a `pr-link` may be to any repository. */
async function peek(path: string): Promise<LogInfo | undefined> {
  const head = await readHead(path);
  if (!head || WORKFLOW_JOURNAL.test(path)) return undefined;
  const tail = await tailRecords(path, isMessage, (record) => modelOf(record) !== '');
  const stamps = [...head, ...tail.filter(isClaudeCode).map(stampOf)];
  const { name } = parse(plainPath(path));
  const written = stamps.findLast((stamp) => stamp.sessionId && !stamp.sessionId.includes('REDACTED'))?.sessionId;
  // Old versions write subagents inline, so a session's own file can begin and end with their lines.
  const subagent =
    !stamps.some((stamp) => stamp.chain === 'main') &&
    (name.startsWith('agent-') || (name !== written && stamps.some((stamp) => stamp.chain && stamp.hasAgentId)));
  const times = stamps.flatMap((stamp) => stamp.at ?? []);
  const drivers = new Set(stamps.map((stamp) => stamp.driver));
  return {
    path,
    agent: 'claude-code',
    // The name is right even while a fork holds only copied lines. A renamed copy goes by its last line.
    sessionId: safeId(UUID.test(name) && !subagent ? name : (written ?? name), redact),
    cwd: stamps.find((stamp) => stamp.cwd)?.cwd,
    subagent,
    ...agentFacts(stamps.findLast(({ version }) => version)?.version, stamps.findLast(({ model }) => model)?.model),
    // A run that a person began or took over is theirs.
    ...(drivers.has('program') && !drivers.has('person') && { automated: true }),
    startedAt: times[0],
    lastActiveAt: times.toSorted((a, b) => Date.parse(a) - Date.parse(b)).at(-1),
  };
}

const subagentFolder = ({ path, sessionId }: LogInfo): string => join(dirname(path), sessionId, 'subagents');

/** Version 2.0 keeps a subagent's log beside its parent's. */
async function subagentLog(info: LogInfo, id: string): Promise<LogInfo | undefined> {
  if (!/^[\w-]+$/.test(id)) return undefined;
  const paths = [subagentFolder(info), dirname(info.path)].map((folder) => join(folder, `agent-${id}.jsonl`));
  const path = paths.find((each) => existsSync(each));
  return path === undefined ? undefined : peek(path);
}

export const claudeCode = lineSource({
  agent: 'claude-code',
  title: 'Claude Code',
  folders: (machine) => [join(configFolder(machine), 'projects')],
  peek,
  open: (start) =>
    openWatched(
      start,
      ({ redactor, state, leaveOut }) => openRecords(redactor, state, leaveOut),
      watchHooks(() => existsSync(subagentFolder(start.info))),
    ),
  subagentLog,
  keepsTextWhole: true,
  startupInstructions,
  cleanUp: { setting: 'cleanupPeriodDays', period: cleanUpPeriod },
});
