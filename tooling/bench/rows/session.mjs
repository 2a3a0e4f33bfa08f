import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median } from '../helpers/bench.mjs';
import { readLogs, withFreshIds } from '../helpers/repeat-logs.mjs';

const BASELINE = fileURLToPath(new URL('../helpers/parse-lines.mjs', import.meta.url));
const ID = 'one-long-session';
const TURNS = 9;
/** The monitor and the baseline take turns, so that a change of load falls on both. */
const ROUNDS = 3;

/** Joins Claude Code logs into one session of that size. */
function writeLog(bench, folder, size) {
  const logs = readLogs(bench.logs).filter(
    ({ text }) => text.includes('"sessionId"') && !text.includes('"isSidechain":true'),
  );
  if (logs.length === 0) throw new Error(`There is no Claude Code log in ${bench.logs}.`);
  mkdirSync(folder, { recursive: true });
  let bytes = 0;
  for (let index = 0; bytes < size; index++) {
    const copy = withFreshIds(logs[index % logs.length].text, Math.floor(index / logs.length));
    const text = `${copy.replace(/(?<="sessionId": ?")[^"]+/g, ID).trimEnd()}\n`;
    appendFileSync(join(folder, `${ID}.jsonl`), text, 'latin1');
    bytes += text.length;
  }
  return bytes;
}

/** Times what the page asks of a monitor that has just started. */
async function timePage({ program, env, folder }) {
  const child = spawn(process.execPath, [program, 'monitor', '--no-open'], { env, cwd: folder });
  try {
    const { origin, search } = new URL(String((await once(child.stdout, 'data'))[0]).split('\n')[0]);
    const ask = async (route, query) => {
      const start = performance.now();
      const reply = await (await fetch(`${origin}/${route}${search}&${new URLSearchParams(query)}`)).json();
      if (route === 'session' && !reply.steps?.length) throw new Error(`No steps came: ${reply.error ?? reply.notice}`);
      return { ...reply, ms: performance.now() - start };
    };
    const [list, first] = [await ask('sessions', {}), await ask('session', { id: ID })];
    const turns = [];
    for (let turn = 1; turn <= TURNS; turn++)
      turns.push((await ask('session', { id: ID, at: Math.ceil((first.total * turn) / TURNS) })).ms);
    return { list, first, turns, found: await ask('session', { id: ID, q: 'permission denied' }) };
  } finally {
    child.kill();
  }
}

/** The session reader on one log of 100 MB, against one thread that only parses it. */
export default async function session(bench) {
  const folder = join(bench.folder, '.claude', 'projects', 'app');
  const bytes = writeLog(bench, folder, bench.scaled(1e8));
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++)
    rounds.push({ parsed: await bench.node([BASELINE, folder]), ...(await timePage(bench)) });
  const [baseline, list, first, found] = ['parsed', 'list', 'first', 'found'].map((name) =>
    median(rounds.map((round) => round[name].ms)),
  );
  const turns = rounds.flatMap((round) => round.turns);
  const whole = await bench.touchstone(['session', ID], { usage: true });
  const parsing = { baseline, against: 'reading, splitting and parsing', unit: 'ms' };
  const size = `${Math.round(bytes / 1e6)} MB and ${rounds[0].first.total} steps`;
  return [
    { work: `listing a session of ${size}`, value: list, unit: 'ms' },
    { work: 'its first page', value: first, ...parsing, atMost: 3 },
    {
      work: 'any other page',
      value: median(turns),
      unit: 'ms',
      atMost: 300,
      note: `slowest: ${Math.round(Math.max(...turns))} ms`,
    },
    { work: 'a search in it', value: found, ...parsing, atMost: 3 },
    {
      work: 'printing all of it',
      value: whole.ms,
      ...parsing,
      note: `${Math.round(whole.cpuMs)} ms of processor time`,
    },
    { work: 'its peak memory', value: whole.peakMb, unit: 'MB', atMost: 300 },
  ];
}
