import { stat } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { redact } from '@touchstone/redact';
import { plainPath } from '../../files/decompress.js';
import { foldersOfCheckout, pathsIn, readAll } from '../../instructions/startup-files.js';
import { lineSource } from '../../lines/line-source.js';
import { firstRecords, tailRecords } from '../../lines/sample-records.js';
import { latest, timeAt } from '../../records/content.js';
import { folderOf, pathsOf } from '../../records/describe-tool.js';
import { digest, safeId } from '../../records/event-keys.js';
import { asObjects, type JsonObject } from '../../records/json.js';
import type { InstructionFile, SessionStart } from '../../source.js';
import type { LogInfo } from '../../types.js';
import { splitScope, withScope } from '../claude-code/rule-scope.js';
import { contentOf, openRecords, timeOf } from './open-records.js';
import { folderNamed, projectNameOf } from './project-folder.js';

const SUBAGENT = /[\\/]([^\\/]+)[\\/]subagents[\\/][^\\/]+$/;
const ABSOLUTE = /^(?:[a-z]:)?[\\/]/i;
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const isMessage = (line: JsonObject): boolean =>
  (line.role === 'user' || line.role === 'assistant') && !('content' in line) && contentOf(line) !== undefined;

/** Older transcripts have no times, but a file that has not been moved is as old as its session. */
async function createdAt(path: string): Promise<string | undefined> {
  const { birthtimeMs, mtimeMs } = await stat(path);
  return timeAt(Math.min(birthtimeMs || mtimeMs, mtimeMs));
}

async function peek(path: string): Promise<LogInfo | undefined> {
  const head = await firstRecords(path, 40);
  if (!head.slice(0, 3).some(isMessage)) return undefined;
  const inputs = head.flatMap((line) => asObjects(contentOf(line)).map(({ input }) => input));
  const folders = inputs.map(folderOf).filter((folder) => ABSOLUTE.test(folder));
  const files = inputs.flatMap((input) => pathsOf('edit', input)).filter((file) => ABSOLUTE.test(file));
  const project = projectNameOf(path);
  const cwd = project ? folderNamed(project, [...folders, ...files]) : folders[0];
  const parent = project && SUBAGENT.exec(path)?.[1];
  const tail = await tailRecords(path, isMessage, (line) => line.role === 'user');
  const { dir, name } = parse(plainPath(path));
  return {
    path,
    agent: 'cursor',
    sessionId: safeId(project || UUID.test(name) ? name : `${name}-${digest(dir).slice(0, 6)}`, redact),
    ...(cwd ? { cwd } : { unplaced: true }),
    subagent: Boolean(parent),
    ...(parent && { parentId: safeId(parent, redact) }),
    startedAt: head.map(timeOf).find(Boolean) ?? (project && (await createdAt(path))),
    lastActiveAt: latest(tail.map(timeOf)),
  };
}

/** A rule that neither always applies nor names files is loaded only on request, and the log does not say when. */
function ruleOf({ path, text }: InstructionFile): InstructionFile[] {
  const matter = /^---\n.*?\n---/s.exec(text)?.[0] ?? '';
  const { body, globs } = splitScope(text.replace(/^globs:/m, 'paths:'));
  if (/^alwaysApply: *true/m.test(matter)) return [{ path, text: body }];
  return globs.length > 0 ? [{ path, text: withScope(body, globs) }] : [];
}

/** The person's own rules are in Cursor's settings, which are not read. */
async function startupInstructions(start: SessionStart): Promise<InstructionFile[]> {
  const plain = await readAll(start, pathsIn(foldersOfCheckout(start.cwd), ['AGENTS.md', '.cursorrules']));
  const rules = await readAll(start, await start.past.list(start.cwd, ['.cursor/rules'], /\.mdc$/i));
  return [...plain, ...rules.flatMap(ruleOf)];
}

/** Cursor's agent transcripts. They record calls, and never their results. */
export const cursor = lineSource({
  agent: 'cursor',
  title: 'Cursor',
  needsConsent: true,
  folders: ({ home }) => [join(home, '.cursor', 'projects')],
  mayBeLog: (file) => projectNameOf(file) !== undefined,
  ownsName: (path) => projectNameOf(path) !== undefined,
  peek,
  open: openRecords,
  keepsTextWhole: true,
  startupInstructions,
});
