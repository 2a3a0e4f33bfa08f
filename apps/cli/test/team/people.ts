import { readFileSync } from 'node:fs';
import { inflateRawSync } from 'node:zlib';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { groupBy, markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { repositories } from '../projects/repositories.js';
import { world } from '../world.js';

export const REMOTE = 'git@example.com:acme/shop.git';
const HABIT = 'Force-pushes against the rule';

/** Someone with a store of their own, and a clone in `shop`. Their model calls every habit `habit`. */
export async function person(name, { remote = REMOTE, habit = HABIT, settings = {}, handler = markerJudge } = {}) {
  const { scratch, server } = await world(
    (request) => (request.stage === 'habits' ? groupBy(request.user, () => habit) : handler(request)),
    { person: name, ...settings },
  );
  const { repository, at } = repositories(scratch);
  const clone = (folder, url) => {
    // Only git's config is read, so most tests need no `git`.
    scratch.write(`${folder}/.git/config`, url ? `[remote "origin"]\n\turl = ${url}\n` : '');
    return at(folder);
  };
  clone('shop', remote);
  let files = 0;
  const ok = async (args, options) => {
    const result = await scratch.run(args, options);
    expect(result.code, result.stderr).toBe(0);
    return result;
  };
  const findings = async (...flags) => (await scratch.json(['findings', '--all', ...flags])).findings;
  return {
    ...{ scratch, server, ok, findings, clone, repository, at },
    configure: (more) => scratch.configure(server.url, { person: name, ...more }),
    /** Judges a session for each entry, with a finding for each of its branches. */
    judge(sessions, { folder = 'shop', start = '2025-03-01' } = {}) {
      for (const [sessionId, branches] of Object.entries(sessions)) {
        const options = { sessionId, cwd: at(folder), start };
        const log =
          branches.length > 0 ? troubledLog(options, ...branches) : claudeLog(options).prompt('Hi').say('Hello');
        log.write(scratch.logPath(sessionId));
      }
      return ok(['judge', '--yes']);
    },
    exported: async (...flags) => scratch.write(`out/${++files}.jsonl`, (await ok(['export', ...flags])).stdout),
    take: (...paths) => scratch.json(['import', ...paths]),
    /** Each finding as its branch, whom it is from, and its mark. */
    held: async (...flags) =>
      (await findings(...flags))
        .map(({ title, person, mark }) => [title.split(' ')[1], person, mark].filter(Boolean).join(' '))
        .sort(),
    /** The store's bytes, and its packed text. */
    stored() {
      const store = new Sqlite(scratch.storeFile);
      const packed = store.prepare('SELECT packed FROM team_texts').pluck().all();
      store.close();
      return [readFileSync(scratch.storeFile, 'latin1'), ...packed.map((one) => inflateRawSync(one))].join();
    },
    idOf: async (branch) => (await findings()).find(({ title }) => title.endsWith(` ${branch}`)).id,
    /** All that the commands show of the store. */
    view: () =>
      Promise.all(
        [['findings', '--all'], ['problems', '--by', 'person'], ['team'], ['report']].map((args) => scratch.json(args)),
      ).then(async (shown) => [...shown, await scratch.json(['projects'])]),
  };
}

export const linesOf = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
export const textOf = (lines) => lines.map((line) => `${JSON.stringify(line)}\n`).join('');
