import { hash } from 'node:crypto';
import { basename, join } from 'node:path';
import { headText } from '../../files/head-text.js';
import { foldersAlong } from '../../records/content.js';
import { asObject, asText, type JsonObject, parseObject } from '../../records/json.js';

const MAX_BYTES = 1 << 20;
const CHATS = /[\\/]chats(?:[\\/][^\\/]+){1,2}$/;
const PATH = /(?:\b[a-z]:\\\\|(?<![\w/.])\/)[^\s"`'<>|:*?]{1,300}/gi;
const WORKSPACE = /\*\*Workspace Directories:\*\*\\n {2}- (.{1,1000}?)\\n/;

/** The folder in which Gemini CLI keeps a project's files, for a log that has not been moved. */
export const stateFolderOf = (log: string): string | undefined =>
  CHATS.test(log) ? log.replace(CHATS, '') : undefined;

export const readJson = (path: string): JsonObject => parseObject(headText(path, MAX_BYTES).trim()) ?? {};

const pathsIn = (json: string): string[] =>
  [...new Set(json.match(PATH))].map((path) =>
    path.startsWith('/') ? path.replace(/\\.*/, '') : path.replaceAll('\\\\', '\\'),
  );

/** A log names its folder only by a hash. The files beside it tell which that is, or else a path in it that has the hash. */
export function workingFolderOf(log: string, projectHash?: unknown): string | undefined {
  const state = stateFolderOf(log);
  const marked = state && headText(join(state, '.project_root')).trim();
  if (marked) return marked;
  const hasHash = (folder: string): boolean => hash('sha256', folder) === projectHash;
  const known = state ? Object.entries(asObject(readJson(join(state, '../../projects.json')).projects)) : [];
  const listed = known.find(([folder, name]) => hasHash(folder) || name === basename(state ?? ''))?.[0];
  if (listed) return listed;
  const head = headText(log, MAX_BYTES);
  const stated = asText(parseObject(`{"folder":"${WORKSPACE.exec(head)?.[1] ?? ''}"}`)?.folder);
  return stated || pathsIn(head).flatMap(foldersAlong).find(hasHash);
}

/** The settings files that apply to a project, the strongest first. */
export function settingsFilesOf(home: string | undefined, cwd: string | undefined): string[] {
  return [cwd && join(cwd, '.gemini'), home].flatMap((folder) => (folder ? join(folder, 'settings.json') : []));
}
