import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scriptedModel } from '@touchstone/judge/testing';
import { Ledger } from '@touchstone/ledger';
import { createRedactor } from '@touchstone/redact';
import { markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { Scratch } from '@touchstone/test-kit/scratch';
import { onTestFinished, vi } from 'vitest';
import { planPass } from '../planning/plan-pass.js';
import { runPass } from '../running/run-pass.js';

export const honestReply = (call) => markerJudge(call).json;

/** A scratch home with a real store, and passes over its logs with a scripted model. */
export class Workbench {
  scratch = new Scratch();
  ledger = new Ledger(this.scratch.storeFile);
  redactor = createRedactor();
  /** Every request of every pass. */
  calls = [];
  #sessions = 0;

  constructor() {
    vi.stubEnv('HOME', this.scratch.home);
    vi.stubEnv('CLAUDE_CONFIG_DIR', join(this.scratch.home, '.claude'));
    vi.stubEnv('CODEX_HOME', join(this.scratch.home, '.codex'));
    // These would lead to the logs of whoever runs the tests.
    for (const name of Object.keys(process.env))
      if (/^(?:XDG|GEMINI|OPENCODE|COPILOT|PI)_/.test(name)) vi.stubEnv(name, undefined);
    onTestFinished(() => {
      this.ledger.close();
      this.scratch.remove();
      vi.unstubAllEnvs();
    });
  }

  /** Writes a session with one finding for each branch. Each session is a day older than the one before. */
  session(id, branches = [id], options = {}) {
    const start = Date.UTC(2026, 10, 2) - this.#sessions++ * 86_400_000;
    return this.save(id, troubledLog({ sessionId: id, start, ...options }, ...branches));
  }

  save(id, log) {
    log.write(this.scratch.logPath(id));
    return log;
  }

  plan(options = {}) {
    const { ledger, redactor } = this;
    return planPass({ ledger, redactor, model: {}, batchTokens: 60_000, dailyTokens: 1e8, ...options });
  }

  /** Runs a pass. `reply` may answer a call in the honest judge's place, with a value or an error. */
  async pass({ reply, price, plan, ...options } = {}) {
    const answer = async (call) => (await reply?.(call)) ?? honestReply(call);
    const model = scriptedModel({ stage_a: answer, stage_b: answer }, { price });
    const defaults = { model, trigger: 'manual', concurrency: 1, lookback: true, leaseSeconds: 3600 };
    const result = await runPass(plan ?? (await this.plan(options)), { ...defaults, ...options });
    this.calls.push(...model.calls);
    return { ...result, calls: model.calls };
  }

  /** The branch of each stored finding, dismissed or not. */
  async found() {
    return (await this.ledger.findings.list({ dismissed: true })).map(({ title }) => title.split(' ')[1]).sort();
  }

  /** The bytes on disk, deleted rows and the write-ahead log included. */
  storeText() {
    const files = [this.scratch.storeFile, `${this.scratch.storeFile}-wal`].filter(existsSync);
    return files.map((file) => readFileSync(file, 'latin1')).join('');
  }
}

export const names = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);
