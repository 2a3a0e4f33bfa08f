import { basename, dirname, join, resolve } from 'node:path';
import { redact } from '@touchstone/redact';
import { type DocumentPosition, documentReading, type LoadedSession } from '../../documents/document-source.js';
import { loadDocument } from '../../documents/load-document.js';
import { headText } from '../../files/head-text.js';
import { foldersOfCheckout, pathsIn, readAll } from '../../instructions/startup-files.js';
import { lineSource } from '../../lines/line-source.js';
import { agentFacts, firstRecords, tailRecords } from '../../lines/sample-records.js';
import { latest, textIn } from '../../records/content.js';
import { safeId } from '../../records/event-keys.js';
import { asObject, asObjects, asText, asTime, type JsonObject } from '../../records/json.js';
import type { InstructionFile, Machine, SessionSource, SessionStart } from '../../source.js';
import type { LogInfo, ReadOptions, ReadPosition } from '../../types.js';
import { openRecords } from './open-records.js';
import { readJson, settingsFilesOf, stateFolderOf, workingFolderOf } from './project-folder.js';

const geminiFolder = ({ env, home }: Machine): string => resolve(env.GEMINI_CLI_HOME || home, '.gemini');

/** A tool that sorts keys puts the hash after the messages. */
const namesProject = (file: string): boolean =>
  /^\s*\{(?:[^{]*|[^{]*"messages"\s*:.*\][^{]*)"projectHash"\s*:\s*"/s.test(headText(file, 4096, true));

/** The first line of a journal. A document has none, unless it is all on one line. */
async function journalHeader(path: string): Promise<JsonObject | undefined> {
  const [first] = await firstRecords(path, 1);
  return asText(first?.sessionId) && asText(first?.projectHash) ? first : undefined;
}

async function load(path: string): Promise<LoadedSession & { header: JsonObject }> {
  const { document, size } = await loadDocument(path);
  return { header: document, records: asObjects(document.messages), size };
}

/** What a session says of itself, and at least its last messages. */
async function endsOf(path: string): Promise<{ header: JsonObject; records: readonly JsonObject[] } | undefined> {
  const header = await journalHeader(path);
  if (!header) return namesProject(path) ? load(path) : undefined;
  const tail = await tailRecords(
    path,
    (line) => 'timestamp' in line,
    (line) => 'model' in line,
  );
  return { header, records: [...asObjects(header.messages), ...tail] };
}

async function peek(path: string): Promise<LogInfo | undefined> {
  const { header, records = [] } = (await endsOf(path)) ?? {};
  if (!header || !asText(header.sessionId)) return undefined;
  const cwd = workingFolderOf(path, header.projectHash);
  const subagent = header.kind === 'subagent';
  return {
    path,
    agent: 'gemini',
    sessionId: safeId(asText(header.sessionId), redact),
    ...(cwd ? { cwd } : { unplaced: true }),
    subagent,
    ...(subagent && { parentId: safeId(basename(dirname(path)), redact) }),
    ...agentFacts('', records.map(({ model }) => asText(model)).findLast(Boolean)),
    startedAt: asTime(header.startTime),
    lastActiveAt: latest([header.startTime, ...records.map(({ timestamp }) => timestamp)]),
  };
}

/** The log never has the person's own file. It has the project's, unless it is from an older version. */
async function startupInstructions(start: SessionStart, machine: Machine): Promise<InstructionFile[]> {
  const folder = start.own ? geminiFolder(machine) : undefined;
  const chosen = settingsFilesOf(folder, start.cwd).map((file) => asObject(readJson(file).context).fileName);
  // A project's settings could otherwise name any file on this machine.
  const names = [chosen.find(Boolean), 'GEMINI.md']
    .flat()
    .map(asText)
    .filter((name) => /^[^\\/]+\.(?:md|txt)$/i.test(name));
  const head = (await firstRecords(start.logPath)).flatMap((line) => asObjects(asObject(line.$set).messages ?? [line]));
  const isRecorded = head.some(({ content }) => /^<session_context>.*--- Context from: /s.test(textIn(content)));
  return readAll(
    start,
    pathsIn([...(folder ? [folder] : []), ...(isRecorded ? [] : foldersOfCheckout(start.cwd))], names),
  );
}

const journal = lineSource({
  agent: 'gemini',
  title: 'Gemini CLI',
  needsConsent: true,
  folders: (machine) => [join(geminiFolder(machine), 'tmp')],
  mayBeLog: (file) => (/\.json$/i.test(file) ? namesProject(file) : stateFolderOf(file) !== undefined),
  ownsName: (path) => /^session-\d/.test(basename(path)),
  peek,
  open: openRecords,
  keepsTextWhole: true,
  startupInstructions,
});
const document = documentReading(load, openRecords);

/** The journals of Gemini CLI, and the documents that it wrote before them. */
export const gemini: SessionSource<ReadPosition | DocumentPosition> = {
  ...journal,
  suffixes: [...journal.suffixes, '.json'],
  async *read(info, options) {
    if (await journalHeader(info.path)) yield* journal.read(info, options as ReadOptions);
    else yield* document.read(info, options as ReadOptions<DocumentPosition>);
  },
  async holds(path, position) {
    if ('offset' in position) return journal.holds(path, position);
    return (await document.holds(path, position)) && !(await journalHeader(path));
  },
  sizeBefore: (position) => ('offset' in position ? position.offset : position.size),
};
