import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readLogs, repeatLogs } from '../helpers/repeat-logs.mjs';
import { withStandInJudge } from '../helpers/stand-in-judge.mjs';

/** An unchanged log is never opened, so its length does not matter, and a short one is quicker to judge first. */
const LINES = 6;

/** `judge` over 5,000 logs that have all been judged, under the usual flags, and then with most of them excluded. */
export default async function nothingNew(bench) {
  const beginnings = readLogs(bench.logs).map(({ name, text }) => ({
    name,
    text: `${text.split('\n', LINES).join('\n')}\n`,
  }));
  const { files } = repeatLogs(beginnings, join(bench.folder, '.claude', 'projects'), { files: bench.scaled(5000) });
  const { sessions } = JSON.parse((await bench.touchstone(['scan', '--json'])).stdout);
  const byProject = new Map();
  for (const { project } of sessions) byProject.set(project, (byProject.get(project) ?? 0) + 1);
  const [smallest, ...others] = [...byProject].sort(([, a], [, b]) => a - b).map(([project]) => project);
  writeFileSync(join(bench.folder, 'judge.yaml'), 'max_retries: 1\n');

  const judgeAll = (settings) =>
    withStandInJudge({}, (url) => {
      bench.configure(url, { daily_tokens: 1e12, ...settings });
      return bench.touchstone(['judge', '--yes']);
    });
  const idle = (flags) => async () => {
    const timed = await bench.touchstone(['judge', ...flags]);
    if (!timed.stderr.includes('Nothing new')) throw new Error(`There was something to judge: ${timed.stderr}`);
    return timed;
  };
  // The first run with another `--judge-config` or `--project` loads the whole program, which a median does not show.
  const compare = (works) => bench.againstBareNode(works, { runs: 11, atMost: 6 });

  await judgeAll({});
  const judged = await compare({
    [`judge with nothing new in ${files} logs`]: idle([]),
    'the same with --yes --json': idle(['--yes', '--json']),
    'the same with --judge-config': idle(['--judge-config', 'judge.yaml']),
    'the same with --limit and --since': idle(['--limit', '10', '--since', '7d']),
    'the same with --project': idle(['--project', smallest]),
  });
  await judgeAll({ exclude_projects: others.map((name) => name.split('/').at(-1)) });
  return [
    ...judged,
    ...(await compare({ 'the same with every project but one excluded, and never judged': idle([]) })),
  ];
}
