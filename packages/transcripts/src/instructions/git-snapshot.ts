import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { join, relative, sep } from 'node:path';
import { environment } from '@touchstone/host';

/** A file in a commit. The blob of a link holds its target. */
export interface GitEntry {
  readonly path: string;
  readonly link: boolean;
  read(): Promise<Buffer | undefined>;
}

/** Lists the files at or below some paths of a checkout. */
export type GitSnapshot = (paths: readonly string[]) => Promise<GitEntry[]>;

/** A repository's own settings must not get to run a program or reach the network. */
const INERT = ['core.fsmonitor=false', `core.hooksPath=${devNull}`, 'protocol.allow=never'];

/** Undefined when git is absent or fails: the history is then unknown, which is no error. */
function git(checkout: string, command: readonly string[]): Promise<Buffer | undefined> {
  // An inherited GIT_DIR, as inside a git hook, would point at another repository.
  const inherited = Object.entries(environment()).filter(([name]) => !name.startsWith('GIT_'));
  const env = { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  const flags = ['-C', checkout, '--literal-pathspecs', ...INERT.flatMap((setting) => ['-c', setting])];
  const options = { env, encoding: 'buffer', timeout: 20_000, maxBuffer: 8 << 20, windowsHide: true } as const;
  return new Promise((resolve) => {
    execFile('git', [...flags, ...command], options, (error, stdout) => resolve(error ? undefined : stdout));
  });
}

/** The checked-out branch as it stood at a time. It lists nothing if the branch had no commit by then. */
export async function gitSnapshot(checkout: string, time: number): Promise<GitSnapshot> {
  // Commit times are whole seconds, so one in the same second may be the later.
  const before = `--min-age=${Math.floor(time / 1000) - 1}`;
  // First parents only: a rule on a side branch was not in force until the merge.
  const commit = (await git(checkout, ['rev-list', '-1', '--first-parent', before, 'HEAD', '--']))?.toString().trim();
  return async (paths) => {
    if (!commit) return [];
    const names = paths.map((path) => relative(checkout, path).replaceAll(sep, '/'));
    const listing = (await git(checkout, ['ls-tree', '-r', '-z', commit, '--', ...names]))?.toString() ?? '';
    return [...listing.matchAll(/(\d+) blob (\w+)\t([^\0]+)\0/g)].map(([, mode, blob = '', name = '']) => ({
      path: join(checkout, name),
      link: mode === '120000',
      read: () => git(checkout, ['cat-file', 'blob', blob]),
    }));
  };
}
