import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { decodeText } from '@touchstone/host';
import { isCompressed } from '../../files/decompress.js';
import { LogPathError, walkFiles } from '../../files/walk-files.js';
import type { History } from '../../lines/line-source.js';
import { readLines } from '../../lines/read-lines.js';
import { headRecords } from '../../lines/sample-records.js';
import { asObject, asObjects, asText, asTime, type JsonObject, parseObject } from '../../records/json.js';
import type { LogInfo } from '../../types.js';
import { claudeCode } from '../claude-code/source.js';
import { peek } from './peek.js';

const IMPORTS = 'external_agent_session_imports.json';
const DATE_FOLDERS = /[\\/]\d{4}[\\/]\d\d[\\/]\d\d$/;
const SESSIONS_FOLDER = /[\\/](?:archived_)?sessions$/;
const MAX_HEAD_LINES = 8;

/** Whether a turn is one that Codex copied from another agent's session. */
export function isImportedTurn(turnId: unknown): boolean {
  return asText(turnId).startsWith('external-import-turn-');
}

/** The Codex home that a log lies in, and its folders of logs. For a copy, the folder that holds it serves as both. */
function surroundings(path: string): { readonly home: string; readonly folders: readonly string[] } {
  const root = dirname(path).replace(DATE_FOLDERS, '');
  if (!SESSIONS_FOLDER.test(root)) return { home: root, folders: [root] };
  const home = dirname(root);
  return { home, folders: [join(home, 'sessions'), join(home, 'archived_sessions')] };
}

/** The offset of the first record that is past the end of some history. */
async function endOf(path: string, isPast: (record: JsonObject, offset: number) => boolean): Promise<number> {
  let end = 0;
  for await (const lines of readLines(path, { start: 0 })) {
    for (const { text = '', offset } of lines) {
      if (isPast(parseObject(text) ?? {}, offset)) return end;
      end = offset;
    }
  }
  return end;
}

/** Finds a log near `path` by the id that ends its name, which in a reverted thread is not the thread's. */
export async function logNamed({ path }: Pick<LogInfo, 'path'>, id: string): Promise<LogInfo | undefined> {
  if (!/^[\w-]+$/.test(id)) return undefined;
  const fileName = new RegExp(`(?:^|[-_])${id}\\.jsonl(?:\\.zst)?$`);
  const walks = surroundings(path).folders.map((folder) => walkFiles(folder, { fileName }).catch(() => []));
  const paths = (await Promise.all(walks)).flat().map((file) => file.realPath);
  const found = paths.find((each) => !isCompressed(each)) ?? paths[0];
  return found === undefined ? undefined : peek(found);
}

async function pointedAt(path: string, pointer: JsonObject): Promise<History | undefined> {
  const { thread_id: id, end_ordinal_exclusive: ordinal, end_byte_offset: bytes } = pointer;
  if (typeof ordinal !== 'number' && typeof bytes !== 'number') return undefined;
  const info = await logNamed({ path }, asText(id));
  if (!info) return undefined;
  // Ordinals outlast a copy that changed line ends or masked names.
  const until = await endOf(info.path, (record, offset) =>
    typeof record.ordinal === 'number' && typeof ordinal === 'number'
      ? record.ordinal >= ordinal
      : !(offset <= Number(bytes)),
  );
  return { info, until };
}

/** The original of an imported session, as far as it had got by then. Its copy no longer says who wrote what, or where. */
async function importedFrom({ path, sessionId, startedAt }: LogInfo): Promise<History | undefined> {
  const list = await readFile(join(surroundings(path).home, IMPORTS)).then(decodeText, () => '');
  const entry = asObjects(parseObject(list.trim())?.records).find((each) => each.imported_thread_id === sessionId);
  const original = asText(entry?.source_path);
  const info = original && (await claudeCode.peek(original, original));
  if (!info) return undefined;
  const time = Date.parse(startedAt ?? '');
  const until = await endOf(info.path, ({ timestamp }) => Date.parse(asTime(timestamp) ?? '') > time);
  return { info, until, format: claudeCode };
}

/** What the first lines of a log say of its history. */
export async function openingOf(path: string): Promise<{ readonly pointer?: JsonObject; readonly imported?: true }> {
  let count = 0;
  for await (const record of headRecords(path)) {
    const { history_base: pointer, turn_id: turn } = asObject(record.payload);
    if (pointer) return { pointer: asObject(pointer) };
    if (isImportedTurn(turn)) return { imported: true };
    if (turn || ++count >= MAX_HEAD_LINES) break;
  }
  return {};
}

/** The log that a fork or a reverted thread points at, or that a session was imported from. */
export async function historyOf(info: LogInfo): Promise<History | undefined> {
  const { pointer, imported } = await openingOf(info.path);
  try {
    return pointer ? await pointedAt(info.path, pointer) : imported && (await importedFrom(info));
  } catch (error) {
    if (error instanceof LogPathError) return undefined;
    throw error;
  }
}
