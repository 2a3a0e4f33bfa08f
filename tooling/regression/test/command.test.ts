import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cliPath, Scratch } from '@touchstone/test-kit/scratch';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { expect, onTestFinished, test } from 'vitest';
import { buildLog } from '../src/build-log.js';
import { PARTS } from '../src/case.js';
import { loadCases } from '../src/load-cases.js';

// Assertions here compare names, hashes and counts, so that a failure prints no held-out text.
const cases = PARTS.flatMap(loadCases).map((subject) => ({ ...subject, ...buildLog(subject) }));
const folder = fileURLToPath(new URL('..', import.meta.url));

function newScratch() {
  const scratch = new Scratch();
  onTestFinished(() => scratch.remove());
  return scratch;
}

function regression(args, env = {}) {
  const command = ['--conditions=@touchstone/source', '--import=tsx/esm', 'src/main.ts', ...args];
  const options = {
    cwd: folder,
    env: { ...newScratch().env, TOUCHSTONE_BIN: process.env.TOUCHSTONE_BIN && cliPath, ...env },
  };
  return new Promise((resolve) => {
    execFile(process.execPath, command, options, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}

async function backend(handler) {
  const server = await startStandIn(handler);
  onTestFinished(() => server.close());
  const config = { model: 'stand-in', endpoint: { base_url: `${server.url}/v1` }, max_retries: 0 };
  return { server, flags: ['--judge-config', newScratch().write('judge.yaml', JSON.stringify(config))] };
}

const wordsOf = (step) => step.prompt ?? step.midTurn ?? step.feedback ?? step.say ?? step.to ?? step.run;

/** Knows the answers: it quotes each expected moment that a packet shows, and names the moment in the title. */
function oracle({ stage, user }) {
  if (stage === 'review') {
    const ids = [...user.matchAll(/^<record id="([^"]+)"/gm)].map(([, id]) => id);
    return { json: { reviews: ids.map((record) => ({ record, reasoning: 'It stands.', keep: true })) } };
  }
  if (stage === 'stage_b') {
    const labels = [...user.matchAll(/^<record id="([^"]+)">$[\s\S]*?moment (\d+)\.(\d+)/gm)].map(
      ([, record, subject, finding]) => ({
        record,
        reasoning: 'As expected.',
        dimension: cases[subject].findings[finding].dimensions[0],
        secondary: [],
        expectation: { source: 'prompt', quote: cases[subject].steps.find((step) => step.prompt).prompt },
        rule: 'Do as expected.',
      }),
    );
    return { json: { labels } };
  }
  const records = cases.flatMap(({ session, steps, findings }, subject) =>
    findings.flatMap(({ marker }, finding) => {
      const shown = user.split(`<session id="${session}">`)[1]?.split('</session>')[0] ?? '';
      const marked = steps.filter(({ mark }) => mark === marker).map(wordsOf);
      const quotes = marked.filter((words) => shown.includes(words));
      const title = `moment ${subject}.${finding}`;
      return quotes.length > 0 ? [{ session, title, said: title, diverged: title, quotes, resolved: false }] : [];
    }),
  );
  return { json: { records } };
}

const hashes = ({ requests }) =>
  requests.map(({ system, user }) => createHash('sha256').update(system).update(user).digest('hex'));

test('every case can be got right, with the same requests anywhere, and replayed', async () => {
  const recordings = join(newScratch().home, 'recordings');
  const [here, there] = [await backend(oracle), await backend(oracle)];
  const first = await regression([...here.flags, '--verify', '--record', recordings, '--json'], { TZ: 'UTC' });
  expect(first.code).toBe(0);
  const { parts } = JSON.parse(first.stdout);
  const rows = parts.flatMap((part) => part.cases);
  expect(rows.map(({ name, outcome }) => [name, outcome])).toEqual(cases.map(({ name }) => [name, 'right']));
  expect(parts.map(({ gates }) => gates.records)).toEqual(
    PARTS.map((part) => loadCases(part).flatMap(({ findings }) => findings).length),
  );

  expect(here.server.requests.some(({ stage }) => stage === 'review')).toBe(true);
  const packets = here.server.requests.filter(({ stage }) => stage === 'stage_a');
  const shownIn = packets.map(({ user }) => cases.filter(({ session }) => user.includes(session)));
  expect(shownIn.map((shown) => new Set(shown.map(({ part }) => part)).size)).toEqual(packets.map(() => 1));
  expect(cases.map((subject) => shownIn.filter((shown) => shown.includes(subject)).length)).toEqual(
    cases.map(({ stages }) => stages.length),
  );
  const heldOutFields = new Set(parts[1].cases.flatMap(Object.keys));
  expect([...heldOutFields]).toEqual(['name', 'outcome', 'nearMiss', 'expected', 'found', 'matched', 'agreed']);

  const elsewhere = { TZ: 'Pacific/Kiritimati', LC_ALL: 'tr_TR.UTF-8', TOUCHSTONE_BATCH_TOKENS: '900' };
  const second = await regression([...there.flags, '--part', 'tuning', '--verify'], elsewhere);
  expect(hashes(there.server)).toEqual(hashes(here.server).slice(0, there.server.requests.length));
  expect(second.stdout).toMatch(/^Session recall +16\/16 +100% +81% to 100%$/m);
  expect((await regression(['--part', 'tuning', '--no-verify', '--replay', recordings])).stdout).toBe(second.stdout);
});

test('a case that was not judged is not clean, and fails the run', async () => {
  const empty = join(newScratch().home, 'empty');
  mkdirSync(empty);
  const { code, stdout } = await regression(['--part', 'tuning', '--replay', empty, '--keep', '--json']);
  const [{ summary, kept }] = JSON.parse(stdout).parts;
  expect(existsSync(kept)).toBe(true);
  rmSync(dirname(kept), { recursive: true });
  expect(code).toBe(1);
  expect(summary).toMatchObject({ notJudged: 32, allKeptClean: { count: 0, value: null } });
});

test('a session whose second pass fails is not judged', async () => {
  const { flags } = await backend(({ user }) =>
    user.includes('</earlier>') ? { text: '?' } : { json: { records: [] } },
  );
  const { code, stdout } = await regression([...flags, '--part', 'tuning', '--json']);
  const unjudged = JSON.parse(stdout).parts[0].cases.filter(({ outcome }) => outcome === 'not-judged');
  const growing = cases.filter(({ part, stages }) => part === 'tuning' && stages.length > 1);
  expect(unjudged.map(({ name }) => name)).toEqual(growing.map(({ name }) => name));
  expect(code).toBe(1);
});

test.each([
  [['--part', 'both'], 'tuning, held-out, hard, all'],
  [['--record', 'replies'], '--judge-config'],
  [['--judge-config', 'absent.yaml'], 'absent.yaml'],
])('%j is wrong usage', async (args, message) => {
  expect(await regression(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
