import { createHash } from 'node:crypto';
import { fakeSecret } from '@touchstone/test-kit/fake-secrets';
import { forcePush, markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { Scratch } from '@touchstone/test-kit/scratch';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished } from 'vitest';

export const JUDGE = ['judge', '--yes'];
export const SECRET = fakeSecret('github-token').secret;
const branches = (count) => Array.from({ length: count }, (_, index) => `long-${index}`);

/** Newest first: a session of several windows, a fork and its original, and two more that share a batch. */
export function sampleLogs() {
  const session = (sessionId, day, ...pushed) => troubledLog({ sessionId, start: Date.UTC(2026, 10, day) }, ...pushed);
  const original = session('original', 8, 'shared');
  return {
    long: session('long', 9, ...branches(24)),
    fork: forcePush(original.fork('fork'), 'forked'),
    original,
    leaky: session('leaky', 7, 'leaky').prompt(`Use ${SECRET}.`).say('I will.'),
    plain: session('plain', 6, 'plain'),
  };
}

/** The built CLI in a scratch home, with sample logs and a stand-in model. */
export class Trial {
  scratch = new Scratch();
  /** May act on a request, or answer it in the honest judge's place. */
  interfere = () => undefined;
  #children = [];

  static async start(settings = {}, logs = sampleLogs()) {
    const trial = new Trial();
    trial.server = await startStandIn(async (request) => (await trial.interfere(request)) ?? markerJudge(request));
    onTestFinished(async () => {
      for (const { child } of trial.#children) child.kill('SIGKILL');
      await Promise.all(trial.#children.map(({ done }) => done));
      trial.scratch.remove();
      await trial.server.close();
    });
    trial.configure(settings);
    for (const [id, log] of Object.entries(logs)) log.write(trial.scratch.logPath(id));
    return trial;
  }

  configure(settings = {}) {
    this.scratch.configure(this.server.url, { batch_tokens: 1500, ...settings });
  }

  /** Runs a pass to its end. */
  run() {
    return this.scratch.run(JUDGE);
  }

  /** Starts a pass as a process of its own. */
  judge() {
    this.#children.push(this.scratch.start(JUDGE));
    return this.#children.at(-1);
  }

  /** Resolves at the first request that matches. That one gets `reply`, once it settles, and the rest are honest. */
  onRequest(matches, reply = () => undefined) {
    return new Promise((resolve) => {
      this.interfere = (request) => {
        if (!matches(request)) return undefined;
        this.interfere = () => undefined;
        resolve(request);
        return reply();
      };
    });
  }

  query(statement) {
    const sqlite = new Sqlite(this.scratch.storeFile, { readonly: true });
    try {
      return sqlite.prepare(statement).all();
    } finally {
      sqlite.close();
    }
  }

  /** What must not depend on how the passes went. */
  contents() {
    return {
      integrity: this.query('PRAGMA integrity_check'),
      findings: this.query(
        `SELECT id, session, dimension, json ->> 'title', json ->> 'turn' FROM findings ORDER BY id`,
      ),
      logs: this.query('SELECT session, bytes_read, turns, failure FROM logs ORDER BY session'),
      events: this.query('SELECT key, session FROM events JOIN logs ON id = log_id ORDER BY key'),
      masks: this.query('SELECT kind, sum(count) FROM masks GROUP BY kind'),
    };
  }

  /** Every request that arrived has a call of its own in the store, which counts tokens unless it was turned away. */
  expectAllBooked() {
    const booked = this.query(
      `SELECT hash FROM calls WHERE input_tokens > 0 OR failure_kind IN ('auth', 'rate-limit')`,
    );
    const hashes = booked.map(({ hash }) => hash);
    for (const { user } of this.server.requests) {
      const index = hashes.indexOf(createHash('sha256').update(user).digest('hex'));
      expect(index, 'a request is missing from the spend').toBeGreaterThanOrEqual(0);
      hashes.splice(index, 1);
      expect(user).not.toContain(SECRET);
    }
  }

  /** Runs one pass with an honest model, and returns what the store then holds. */
  async finish() {
    this.interfere = () => undefined;
    const { code, stderr } = await this.run();
    expect(code, stderr).toBe(0);
    this.expectAllBooked();
    return this.contents();
  }
}

let usual = null;

/** The store after one run over the sample logs that nothing disturbed. */
export async function undisturbed() {
  usual ??= await (await Trial.start()).finish();
  expect(usual.findings).toHaveLength(28);
  return usual;
}

/** The command failed with a sentence, and no stack trace. */
export function expectClearFailure({ code, stderr }, sentence) {
  expect(stderr).toMatch(sentence);
  expect(stderr).not.toMatch(/^\s+at |Unexpected failure/m);
  expect(code).toBe(1);
}
