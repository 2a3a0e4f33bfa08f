import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadSettings } from '@touchstone/config';
import { createModel, recordingModel, replayModel } from '@touchstone/models';
import { createRedactor } from '@touchstone/redact';
import { EXIT, type ExitCode } from '../exit-code.js';
import { type ShowView, type WebFlags, withMonitor } from '../monitor/monitor.js';
import { printJson, remark } from '../terminal/terminal.js';
import { withLedger } from '../with-ledger.js';
import { demoBundle } from './demo-bundle.js';
import { demoFix } from './demo-fix.js';
import { demoLogs } from './demo-logs.js';
import { narrate, type Stage, shipped } from './stage.js';

export interface DemoFlags extends WebFlags {
  readonly keep?: boolean;
  readonly record?: string;
  readonly json?: boolean;
}

const RECORDINGS = shipped('demo/recordings');

async function perform(stage: Stage, flags: DemoFlags): Promise<void> {
  const replies = flags.record
    ? `are being recorded from ${stage.model.name}`
    : `are recordings of ${stage.model.name}, so nothing is sent and nothing is spent`;
  narrate(stage, `This is the real pipeline on sample sessions, in a scratch store. The model's replies ${replies}.`);
  const logs = await withLedger(
    async (ledger) => ({ ...(await demoLogs(stage, ledger)), ...(await demoFix(stage, ledger)) }),
    {
      create: true,
      path: join(stage.home, 'store.db'),
    },
  );
  const scorecard = await demoBundle(stage);
  if (flags.json) printJson({ ...logs, scorecard });
  narrate(
    stage,
    '\nFor your own sessions, `touchstone scan` says what judging would cost, and `touchstone judge` asks before it sends. `touchstone init` starts a rubric.',
  );
}

async function showViews(home: string, show: ShowView): Promise<void> {
  const setUp = { settings: loadSettings({ env: { TOUCHSTONE_HOME: home } }), redactor: createRedactor() };
  const named =
    (name: string) =>
    (text: string): void =>
      remark(text.replace('Monitor:', `Monitor, ${name} view:`));
  await show({ view: 'sessions', storeFile: join(home, 'store.db'), setUp }, named('sessions'));
  for (const view of ['judge', 'eval'] as const) await show({ view, bundle: join(home, 'bundle') }, named(view));
}

export async function demo(flags: DemoFlags): Promise<ExitCode> {
  const home = await mkdtemp(join(tmpdir(), 'touchstone-demo-'));
  try {
    return await withMonitor(flags, async (show) => {
      const fresh = join(home, 'recordings');
      const model = flags.record
        ? recordingModel(createModel(loadSettings({ judgeConfigFile: flags.record }).judge), fresh)
        : replayModel(RECORDINGS);
      await perform({ model, home, json: flags.json }, flags);
      if (flags.record) {
        await rm(RECORDINGS, { recursive: true, force: true });
        await cp(fresh, RECORDINGS, { recursive: true });
      }
      if (flags.keep) remark(`The store and the bundle are kept: try TOUCHSTONE_HOME=${home} touchstone findings`);
      await showViews(home, show);
      return EXIT.done;
    });
  } finally {
    if (!flags.keep) await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
