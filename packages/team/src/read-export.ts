import { createHash, type Hash } from 'node:crypto';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readTextFile } from '@touchstone/config';
import { InputError, now, orUndefined, usablePath } from '@touchstone/host';
import { FORMAT, LIMITS, type Line, type LineOf, lineSchema, VERSION } from './format.js';

/** An export whose lines are well formed and agree with each other. Its text is as the file has it. */
export interface Export {
  readonly file: string;
  readonly header: LineOf<'export'>;
  /** Orders the exports of one source. */
  readonly stamp: string;
  readonly projects: Map<string, LineOf<'project'>>;
  readonly sessions: Map<string, LineOf<'session'>>;
  readonly problems: Map<string, LineOf<'problem'>>;
  readonly findings: Map<string, LineOf<'finding'>>;
}

const AGAIN = 'ask for a new file from `touchstone export`';
/** A date further ahead than clocks differ would outrank every later export of its source, or every later finding. */
const MOST_AHEAD_MS = 24 * 3_600_000;
const MOST = { lineLength: 4 * 1024 * 1024, projects: 1000 };

/** A message never holds a value from the file. */
function parseLine(text: string, isFirst: boolean, refuse: (why: string) => never): Line {
  if (text.length > MOST.lineLength) refuse(`is over the limit of 4 MiB: ${AGAIN}`);
  const value = orUndefined(() => JSON.parse(text));
  if (isFirst && value?.format !== FORMAT)
    refuse('does not begin a Touchstone export: give a file that `touchstone export` wrote');
  if (value === undefined) refuse(`is not JSON, so the file may have been cut short: ${AGAIN}`);
  if (value?.format === FORMAT && Number.isSafeInteger(value.version) && value.version > VERSION)
    refuse(
      `begins an export of version ${value.version}, and this Touchstone reads up to ${VERSION}: upgrade Touchstone`,
    );
  const { data, error } = lineSchema.safeParse(value);
  if (data) return data;
  const [{ path = [], code } = {}] = error.issues;
  const field = path.join('.') || 'type';
  return refuse(`has ${code === 'too_big' ? 'too large a' : 'no valid'} \`${field}\`: ${AGAIN}`);
}

function timesOf(line: Line): (string | null)[] {
  if (line.type === 'export') return [line.exportedAt];
  if (line.type === 'session') return [line.startedAt, line.lastActiveAt];
  return line.type === 'finding' ? [line.at, line.foundAt] : [];
}

/** Reads the exports in a file, which may be several end to end. */
export function readExports(file: string): Export[] {
  const exports: Export[] = [];
  let open: (Omit<Export, 'stamp'> & { readonly digest: Hash }) | undefined;
  for (const [index, raw] of readTextFile(file, { limit: LIMITS.bytes }).split('\n').entries()) {
    const refuse = (why: string): never => {
      throw new InputError(`Line ${index + 1} of ${file} ${why}. Nothing was imported.`);
    };
    const add = <Entry extends Line & { readonly id: string }>(entries: Map<string, Entry>, entry: Entry): void => {
      if (entries.has(entry.id)) refuse(`has the id of an earlier ${entry.type}: ${AGAIN}`);
      entries.set(entry.id, entry);
    };
    const text = raw.trim();
    if (text === '') continue;
    const line = parseLine(text, !open, refuse);
    const ahead = timesOf(line).find((time) => time && Date.parse(time) > now() + MOST_AHEAD_MS);
    if (ahead) {
      const orForget = open ? ', or have its sender `forget` that session and export again' : '';
      refuse(`is dated ${ahead}, which is in the future: check the clocks of both machines${orForget}`);
    }
    if (line.type === 'export') {
      if (open) refuse(`begins an export before the one above it has ended: ${AGAIN}`);
      const [projects, sessions, problems, findings] = [new Map(), new Map(), new Map(), new Map()];
      open = { file, header: line, projects, sessions, problems, findings, digest: createHash('sha256') };
    }
    if (!open) return refuse(`does not begin a Touchstone export: ${AGAIN}`);
    open.digest.update(JSON.stringify(line));
    if (line.type === 'project') {
      if (open.projects.size === MOST.projects) refuse('passes the limit of 1,000 projects: ask for a file for each');
      add(open.projects, line);
    } else if (line.type === 'problem') add(open.problems, line);
    else if (line.type === 'session') {
      if (!open.projects.has(line.project)) refuse(`names a project that no line above it describes: ${AGAIN}`);
      add(open.sessions, line);
    } else if (line.type === 'finding') {
      if (!open.sessions.has(line.session)) refuse(`names a session that no line above it describes: ${AGAIN}`);
      add(open.findings, line);
    } else if (line.type === 'end') {
      const { digest, ...whole } = open;
      const { exportedAt, revision } = whole.header;
      exports.push({ ...whole, stamp: `${exportedAt} ${String(revision).padStart(16, '0')} ${digest.digest('hex')}` });
      open = undefined;
    }
  }
  if (open || exports.length === 0)
    throw new InputError(`${file} ${open ? 'has been cut short' : 'is empty'}: ${AGAIN}. Nothing was imported.`);
  return exports;
}

/** A folder stands for the `.jsonl` files directly in it. */
export function filesMeant(given: string): string[] {
  const names = orUndefined(() =>
    statSync(usablePath(given)).isDirectory() ? readdirSync(usablePath(given)) : undefined,
  );
  if (!names) return [given];
  const files = names.filter((name) => /^[^.].*\.jsonl$/i.test(name)).sort();
  if (files.length === 0) throw new InputError(`${given} holds no .jsonl file: name the exports themselves.`);
  return files.map((name) => join(given, name));
}
