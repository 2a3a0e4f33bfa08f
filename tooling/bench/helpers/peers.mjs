import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const INSTALL =
  'npm install --prefix DIR --ignore-scripts secretlint@13.1 ' +
  '@secretlint/secretlint-rule-preset-recommend@13.1 promptfoo@0.121';

/** What a row says in place of a comparison whose peer is absent. */
export const HOW_TO_INSTALL = `for a DIR outside the workspace, run "${INSTALL}" and set TOUCHSTONE_BENCH_PEERS=DIR`;

/** The folder and manifest of a package under `TOUCHSTONE_BENCH_PEERS`, if it is installed there. */
export function findPeer(name) {
  const peers = process.env.TOUCHSTONE_BENCH_PEERS;
  const folder = peers && resolve(peers, 'node_modules', name);
  if (!folder || !existsSync(join(folder, 'package.json'))) return undefined;
  return { ...JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')), folder };
}
