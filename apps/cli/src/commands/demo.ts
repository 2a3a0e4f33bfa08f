import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadSettings } from '@touchstone/config';
import type { Ledger } from '@touchstone/ledger';
import { createModel, type Model, recordingModel, replayModel } from '@touchstone/models';
import { planPass, runPass } from '@touchstone/pipeline';
import { createRedactor } from '@touchstone/redact';
import { EXIT, type ExitCode } from '../exit-code.js';
import { findingDetail } from '../output/finding-text.js';
import { count } from '../output/format.js';
import { colour, hang, print, remark } from '../output/terminal.js';
import { withLedger } from '../with-ledger.js';
import { reportPass } from './report-pass.js';

export interface DemoFlags {
  readonly keep?: boolean;
  readonly record?: string;
  readonly json?: boolean;
}

// Every bundled module lies directly in dist/.
const SAMPLES = fileURLToPath(new URL('../demo/sessions', import.meta.url));
const RECORDINGS = fileURLToPath(new URL('../demo/recordings', import.meta.url));

async function judgeSamples(ledger: Ledger, model: Model, home: string, flags: DemoFlags): Promise<ExitCode> {
  // The person's own settings would change the requests, and a recording answers only the request that it was made for.
  const settings = loadSettings({ env: { TOUCHSTONE_HOME: home } });
  const redactor = createRedactor();
  const plan = await planPass({ ...settings, ledger, redactor, model: { price: model.price }, paths: [SAMPLES] });
  const replies = flags.record
    ? `are being recorded from ${model.name}`
    : `are recordings of ${model.name}, so nothing is sent and nothing is spent`;
  const opening = `Judging ${count(plan.estimate.sessions, 'sample session')} with the real pipeline, in a scratch store. The model's replies ${replies}.`;
  if (flags.json) remark(opening);
  else print(hang('', opening));

  const result = await runPass(plan, { ...settings, model, trigger: 'manual' });
  const exitCode = await reportPass(result, { ledger, redactor, json: flags.json });
  const [first] = await ledger.findings.list({ limit: 1 });
  if (flags.json || exitCode !== EXIT.done || !first) return exitCode;
  print('', colour.bold(`$ touchstone show ${first.id}`), '', ...findingDetail(await ledger.findings.get(first.id)));
  print(
    '',
    hang(
      '',
      'For your own sessions, `touchstone scan` says what judging would cost, and `touchstone judge` asks before it sends.',
    ),
  );
  return exitCode;
}

export async function demo(flags: DemoFlags): Promise<ExitCode> {
  const home = await mkdtemp(join(tmpdir(), 'touchstone-demo-'));
  try {
    const fresh = join(home, 'recordings');
    const model = flags.record
      ? recordingModel(createModel(loadSettings({ judgeConfigFile: flags.record }).judge), fresh)
      : replayModel(RECORDINGS);
    const exitCode = await withLedger((ledger) => judgeSamples(ledger, model, home, flags), {
      create: true,
      path: join(home, 'store.db'),
    });
    if (flags.record && exitCode === EXIT.done) {
      await rm(RECORDINGS, { recursive: true, force: true });
      await cp(fresh, RECORDINGS, { recursive: true });
    }
    if (flags.keep) remark(`The store is kept: try TOUCHSTONE_HOME=${home} touchstone findings`);
    return exitCode;
  } finally {
    if (!flags.keep) await rm(home, { recursive: true, force: true });
  }
}
