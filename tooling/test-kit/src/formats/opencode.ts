import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { type Format, type Session, type StampedStep, save, stamped } from './session.js';

interface Message {
  readonly info: { readonly time: { readonly created: number } };
  readonly parts: readonly object[];
}

function messagesOf({ does, text, output = '', exit = 0, id: callID, time, cwd }: StampedStep): Message[] {
  const user = (...parts: object[]): Message => ({ info: { ...{ role: 'user' }, time: { created: time } }, parts });
  const reply = (parts: object[], fields: object = {}): Message => ({
    info: { ...{ role: 'assistant', path: { cwd }, ...fields }, time: { created: time + 1 } },
    parts,
  });
  const call = (tool: string, input: object, state: object): Message[] => [
    reply([{ type: 'tool', tool, callID, state: { status: 'completed', input, ...state } }]),
  ];
  switch (does) {
    case 'prompt':
      return [user({ type: 'text', text }, { type: 'text', text: 'A file.', synthetic: true })];
    case 'say':
      return [
        reply([
          { type: 'reasoning', text: 'Hm.' },
          { type: 'text', text },
        ]),
      ];
    case 'inject':
      return [user({ type: 'text', text, synthetic: true })];
    case 'compact':
      return [user({ type: 'compaction', auto: true }), reply([{ type: 'text', text }], { summary: true })];
    case 'interrupt':
      return [reply([], { error: { name: 'MessageAbortedError' } })];
    case 'reject':
      return call(
        'bash',
        { command: text },
        { status: 'error', error: 'The user rejected permission to use this specific tool call.' },
      );
    case 'run':
      return call('bash', { command: text }, { output, metadata: { exit } });
    case 'read':
      return call('read', { filePath: text }, { output });
    case 'edit':
      return call('edit', { filePath: text, oldString: 'old', newString: output }, { output: 'Edited.' });
  }
}

const TABLES = `
  CREATE TABLE IF NOT EXISTS session (id PRIMARY KEY, parent_id, directory, version, time_created);
  CREATE TABLE IF NOT EXISTS message (id PRIMARY KEY, session_id, time_created, time_updated, data);
  CREATE TABLE IF NOT EXISTS part (id PRIMARY KEY, message_id, session_id, time_updated, data);
  CREATE INDEX IF NOT EXISTS message_session ON message (session_id, time_created, id);
  CREATE INDEX IF NOT EXISTS part_session ON part (session_id);`;

let writes = 0;

export const opencodeDatabase: Format = {
  agent: 'opencode',
  loads: ['AGENTS.md'],
  write(home, session: Session) {
    const { id, cwd, start } = session;
    const file = join(home, '.local/share/opencode/opencode.db');
    mkdirSync(dirname(file), { recursive: true });
    const database = new Sqlite(file).exec(`PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; BEGIN; ${TABLES}`);
    const put = (table: string, ...row: unknown[]): unknown =>
      database.prepare(`REPLACE INTO ${table} VALUES (${row.map(() => '?')})`).run(row);
    for (const table of ['message', 'part']) database.prepare(`DELETE FROM ${table} WHERE session_id = ?`).run(id);
    put('session', id, null, cwd, '1.19.5', start);
    writes++;
    // A fork has ids of its own.
    for (const [index, { info, parts }] of stamped(session).flatMap(messagesOf).entries()) {
      put('message', `${id}-${index}`, id, info.time.created, start + writes, JSON.stringify(info));
      for (const [place, part] of parts.entries())
        put('part', `${id}-${index}-${place}`, `${id}-${index}`, id, start + writes, JSON.stringify(part));
    }
    database.exec('COMMIT').close();
    return `${file}#${id}`;
  },
};

export const opencodeExport: Format = {
  ...opencodeDatabase,
  lacks: ['own folder'],
  write(home, session) {
    const info = { id: session.id, directory: session.cwd, time: { created: session.start } };
    return save(
      home,
      `exports/${session.id}.json`,
      JSON.stringify({ info, messages: stamped(session).flatMap(messagesOf) }, null, 2),
    );
  },
};
