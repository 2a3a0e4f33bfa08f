import { basename, parse } from 'node:path';
import { redact } from '@touchstone/redact';
import { plainPath } from '../../files/decompress.js';
import { agentFacts, headRecords, tailRecords } from '../../lines/sample-records.js';
import { safeId } from '../../records/event-keys.js';
import { asObject, asObjects, asText, asTime, type JsonObject } from '../../records/json.js';
import type { LogInfo } from '../../types.js';
import { type Envelope, envelopeOf } from './line.js';

const ROLLOUT_NAME = /^rollout-\d{4}-\d\d-\d\d/;
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;
const ENVELOPED = new Set(['session_meta', 'response_item', 'event_msg', 'turn_context']);
const STATED_FOLDER = /^\s*<environment_context>[\s\S]*?(?:<cwd>(.+)<\/cwd>|Current working directory: (.+))/;
const PROGRAM = /^codex_(?:exec$|sdk|python_sdk)/;
const MAX_HEAD_LINES = 20;

/** Whether a file is named as Codex names its logs. */
export function isRolloutName(path: string): boolean {
  return ROLLOUT_NAME.test(basename(path));
}

/** The first lines, as far as the one that says where the session ran. */
async function readHead(path: string): Promise<Envelope[]> {
  const head: Envelope[] = [];
  for await (const record of headRecords(path)) {
    const envelope = envelopeOf(record);
    if (head.push(envelope) >= MAX_HEAD_LINES || (!envelope.bare && envelope.payload.cwd)) break;
  }
  return head;
}

/** A long turn pushes its settings out of the log's tail, and those of the first turn then stand in. */
async function firstTurn(path: string): Promise<Envelope | undefined> {
  let lines = 0;
  for await (const record of headRecords(path)) {
    if (record.type === 'turn_context') return envelopeOf(record);
    if (++lines >= MAX_HEAD_LINES) break;
  }
  return undefined;
}

function isCodex(head: readonly Envelope[], path: string): boolean {
  if (head.some(({ type, bare }) => !bare && ENVELOPED.has(type))) return true;
  const [first] = head;
  if (!first) return isRolloutName(path);
  return first.type === 'session_meta' && (isRolloutName(path) || head.some(({ type }) => type === 'state'));
}

function folderOf({ payload }: Envelope): string {
  const stated = STATED_FOLDER.exec(asText(asObjects(payload.content)[0]?.text));
  return asText(payload.cwd) || (stated?.[1] ?? stated?.[2] ?? '');
}

/** `codex exec`, which the SDK runs too; Codex as another agent's MCP server; and the app's scheduled runs. */
function isAutomated({ source, originator, thread_source: thread }: JsonObject): boolean {
  return source === 'exec' || source === 'mcp' || thread === 'automation' || PROGRAM.test(asText(originator));
}

function hasTime(record: JsonObject): boolean {
  return asTime(record.timestamp) !== undefined;
}

/** Describes a Codex log from its first and last lines. Of several headers, the first is the file's own. */
export async function peek(path: string): Promise<LogInfo | undefined> {
  const head = await readHead(path);
  if (!isCodex(head, path)) return undefined;
  const header = head.find(({ type }) => type === 'session_meta');
  const meta = header?.payload ?? {};
  const { name } = parse(plainPath(path));
  const written = asText(meta.id).includes('REDACTED') ? '' : asText(meta.id);
  const tail = await tailRecords(path, header?.bare ? () => true : hasTime);
  const times = tail.flatMap((record) => asTime(record.timestamp) ?? []);
  const turn =
    [...head, ...tail.map(envelopeOf)].findLast(({ type }) => type === 'turn_context') ?? (await firstTurn(path));
  const remote = asText(asObject(meta.git).repository_url);
  const { subagent } = asObject(meta.source);
  const parent =
    subagent && asText(asObject(asObject(subagent).thread_spawn).parent_thread_id ?? meta.parent_thread_id);
  return {
    path,
    agent: 'codex',
    sessionId: safeId(written || (UUID.exec(name)?.[0] ?? name), redact),
    cwd: head.map(folderOf).find(Boolean),
    subagent: 'subagent' in asObject(meta.source),
    ...(parent ? { parentId: safeId(asText(parent), redact) } : {}),
    ...agentFacts(asText(meta.cli_version), asText(turn?.payload.model)),
    ...(remote && { remote }),
    ...(isAutomated(meta) && { automated: true }),
    startedAt: asTime(meta.timestamp) ?? head.find(({ at }) => at)?.at,
    lastActiveAt: times.toSorted((a, b) => Date.parse(a) - Date.parse(b)).at(-1),
  };
}
