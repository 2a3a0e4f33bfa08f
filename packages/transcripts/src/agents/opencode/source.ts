import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { orUndefined } from '@touchstone/host';
import { redact } from '@touchstone/redact';
import { type DocumentPosition, documentReading, type LoadedSession } from '../../documents/document-source.js';
import { loadDocument } from '../../documents/load-document.js';
import { headText } from '../../files/head-text.js';
import { pathError } from '../../files/walk-files.js';
import { firstThere, foldersOfCheckout, pathsIn, readAll } from '../../instructions/startup-files.js';
import { agentFacts } from '../../lines/sample-records.js';
import { latest, timeAt } from '../../records/content.js';
import { safeId } from '../../records/event-keys.js';
import { asObject, asObjects, asText, type JsonObject } from '../../records/json.js';
import type { InstructionFile, Machine, SessionSource, SessionStart } from '../../source.js';
import type { LogInfo } from '../../types.js';
import { type Export, listSessions, loadSession } from './database.js';
import { openRecords, recordsOf } from './open-records.js';

const DATABASE = /\.(?:db|sqlite3?)$/i;
const IN_DATABASE = /^(.+\.(?:db|sqlite3?))#([^#\\/]+)$/is;

/** Its data folder also holds whole checkouts, so the databases are named one by one. Each release channel has its own. */
function folders({ env, home }: Machine): string[] {
  const data = resolve(env.XDG_DATA_HOME || join(home, '.local', 'share'), 'opencode');
  const channels = orUndefined(() => readdirSync(data))?.filter((name) => /^opencode-.+\.db$/.test(name)) ?? [];
  const chosen = env.OPENCODE_DB && env.OPENCODE_DB !== ':memory:' ? [env.OPENCODE_DB] : [];
  return [...new Set([...chosen, 'opencode.db', ...channels].map((name) => resolve(data, name)))];
}

const isExport = (file: string): boolean =>
  /^[^{]{0,200}\{\s*"(?:info|messages)"\s*:/.test(headText(file)) && headText(file, 4096, true).includes('"directory"');

async function exportAt(path: string, brief = false): Promise<Export | undefined> {
  const [, file, id = ''] = IN_DATABASE.exec(path) ?? [];
  if (file) return loadSession(file, orUndefined(() => decodeURIComponent(id)) ?? id, brief);
  if (DATABASE.test(path) || !isExport(path)) return undefined;
  const { document, size } = await loadDocument(path);
  const { info, messages } = document;
  return Array.isArray(messages) ? { info: asObject(info), messages: asObjects(messages), size } : undefined;
}

async function load(path: string): Promise<LoadedSession> {
  const session = await exportAt(path);
  if (!session) throw pathError(path, { code: 'ENOENT' });
  return { ...session, records: recordsOf(session.messages) };
}

/** `opencode run` has nobody to ask, and says so in the session's permissions. */
const forbidsQuestions = ({ permission, action }: JsonObject): boolean =>
  permission === 'question' && action === 'deny';

async function peek(path: string): Promise<LogInfo | undefined> {
  const session = await exportAt(path, true);
  if (!session || !asText(session.info.id)) return undefined;
  const { id, directory, parentID, version, time, permission } = session.info;
  const messages = session.messages.map(({ info }) => asObject(info));
  const times = messages.map(({ time }) => timeAt(asObject(time).completed ?? asObject(time).created));
  return {
    path,
    agent: 'opencode',
    sessionId: safeId(asText(id), redact),
    cwd: asText(directory) || undefined,
    subagent: Boolean(parentID),
    ...(asText(parentID) && { parentId: safeId(asText(parentID), redact) }),
    ...agentFacts(asText(version), messages.map(({ modelID }) => asText(modelID)).findLast(Boolean)),
    ...(!parentID && asObjects(permission).some(forbidsQuestions) && { automated: true }),
    startedAt: timeAt(asObject(time).created),
    lastActiveAt: latest(times),
  };
}

/** One personal file, and every file in the checkout down to the working directory that has the first name in use. */
async function startupInstructions(start: SessionStart, { env, home }: Machine): Promise<InstructionFile[]> {
  const config = resolve(env.XDG_CONFIG_HOME || join(home, '.config'), 'opencode');
  const personal = start.own ? [join(config, 'AGENTS.md'), join(home, '.claude', 'CLAUDE.md')] : [];
  const above = foldersOfCheckout(start.cwd);
  const shared = ['AGENTS.md', 'CLAUDE.md', 'CONTEXT.md'].flatMap((name) => pathsIn(above, [name]));
  const names = (await firstThere(start, shared)).map((path) => basename(path));
  return readAll(start, [...(await firstThere(start, personal)), ...pathsIn(above, names)]);
}

/** The sessions in OpenCode's database, and those that `opencode export` wrote. */
export const opencode: SessionSource<DocumentPosition> = {
  agent: 'opencode',
  title: 'OpenCode',
  needsConsent: true,
  suffixes: ['.db', '.json', '.sqlite', '.sqlite3'],
  folders,
  // Opening a database leaves files beside it, so a search opens no stranger's.
  mayBeLog: (file) => (DATABASE.test(file) ? /opencode/i.test(basename(file)) : isExport(file)),
  sessionsIn: (file) => (DATABASE.test(file) ? listSessions(file) : undefined),
  peek,
  ...documentReading(load, openRecords),
  keepsTextWhole: true,
  startupInstructions,
};
