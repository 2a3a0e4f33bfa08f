import { join } from 'node:path';
import { readLogs, repeatLogs } from '../helpers/repeat-logs.mjs';
import { withStandInJudge } from '../helpers/stand-in-judge.mjs';

/** An unchanged log is never opened, so its length does not matter, and a short one is quicker to judge first. */
const LINES = 6;

/** `judge` over 5,000 logs that have all been judged. */
export default async function nothingNew(bench) {
  const beginnings = readLogs(bench.logs).map(({ name, text }) => ({
    name,
    text: `${text.split('\n', LINES).join('\n')}\n`,
  }));
  const { files } = repeatLogs(beginnings, join(bench.folder, '.claude', 'projects'), { files: bench.scaled(5000) });
  await withStandInJudge({}, (url) => {
    bench.configure(url, { daily_tokens: 1e12 });
    return bench.touchstone(['judge', '--yes']);
  });
  const judge = async () => {
    const timed = await bench.touchstone(['judge']);
    if (!timed.stderr.includes('Nothing new')) throw new Error(`There was something to judge: ${timed.stderr}`);
    return timed;
  };
  return bench.againstBareNode({ [`judge with nothing new in ${files} logs`]: judge }, { runs: 11, atMost: 6 });
}
