import { spawnSync } from 'node:child_process';
import { appendFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLogs, repeatLogs } from '../helpers/repeat-logs.mjs';
import { withStandInJudge } from '../helpers/stand-in-judge.mjs';

/** "About tenfold" and "flat". A short run ends before the heap has reached its working size. */
const [MOST_TIME, MOST_MEMORY] = [11, 1.5];

const line = (type, payload) => `${JSON.stringify({ timestamp: '2026-03-01T10:00:00Z', type, payload })}\n`;

function codexTurn(number) {
  let lines = line('event_msg', { type: 'user_message', message: `Look at part ${number}.` });
  for (let step = 0; step < 10; step++) {
    const id = { call_id: `call_${number}_${step}` };
    const input = JSON.stringify({ cmd: `cat part-${number}-${step}.txt` });
    const output = Array.from({ length: 400 }, (_, row) => `row ${row * number} of part ${step}`).join('\n');
    lines += line('response_item', { type: 'function_call', name: 'exec_command', arguments: input, ...id });
    lines += line('response_item', { type: 'function_call_output', output, ...id });
  }
  return lines;
}

function writeLongLog(path, bytes) {
  writeFileSync(path, line('session_meta', { id: 'long', cwd: '/work/app' }));
  for (let number = 1; statSync(path).size < bytes; number++) appendFileSync(path, codexTurn(number));
}

/** Time and peak memory at ten times the size: for many logs, and for one long synthetic log. */
export default async function scaling(bench) {
  const logs = readLogs(bench.logs);
  const [folder, long] = [join(bench.folder, 'logs'), join(bench.folder, 'rollout.jsonl')];
  const manyLogs = (bytes) => repeatLogs(logs, folder, { bytes });
  const longLog = (bytes) => writeLongLog(long, bytes);
  const scan = (path) => bench.touchstone(['scan', path], { usage: true });
  const judge = (path) =>
    withStandInJudge({}, (url) => {
      bench.configure(url, { daily_tokens: 1e12 });
      return bench.touchstone(['judge', path, '--yes'], { usage: true });
    });

  const tenfold = async (name, bytes, write, run) => {
    const runs = [];
    for (const size of [bytes, 10 * bytes]) {
      rmSync(folder, { recursive: true, force: true });
      write(size);
      runs.push(await run());
    }
    const [small, large] = runs;
    const [work, against] = [`${name}, ${(10 * bytes) / 1e6} MB`, 'a tenth of it'];
    return [
      { work, value: large.ms, baseline: small.ms, against, unit: 'ms', atMost: MOST_TIME },
      {
        work: 'its peak memory',
        value: large.peakMb,
        baseline: small.peakMb,
        against,
        unit: 'MB',
        atMost: MOST_MEMORY,
      },
    ];
  };
  const archive = async () => {
    const work = 'peak memory of a scan of that log as an archive';
    if (spawnSync('zstd', ['-q', long]).status !== 0) return { work, skipped: 'zstd is not installed' };
    return { work, value: (await scan(`${long}.zst`)).peakMb, unit: 'MB', atMost: 300 };
  };

  return [
    ...(await tenfold('scan of many logs', bench.scaled(50e6), manyLogs, () => scan(folder))),
    ...(await tenfold('judge of many logs', bench.scaled(24e6), manyLogs, () => judge(folder))),
    ...(await tenfold('judge of one log', bench.scaled(15e6), longLog, () => judge(long))),
    ...(await tenfold('scan of one log', bench.scaled(30e6), longLog, () => scan(long))),
    await archive(),
  ];
}
