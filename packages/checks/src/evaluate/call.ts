import { posix } from 'node:path';

/** A tool call, as a hook's input and a log both describe it. */
export type ToolCall =
  | { readonly action: 'command'; readonly command: string; readonly shell?: 'powershell' }
  | { readonly action: 'read'; readonly paths: readonly string[] }
  | {
      readonly action: 'edit';
      readonly paths: readonly string[];
      readonly added: string;
      readonly removed: string;
      /** Those of the paths that it takes away. */
      readonly deleted?: readonly string[];
    };

/** The folders against which a call's paths are read. */
export interface Place {
  readonly root: string;
  readonly cwd: string;
  readonly home: string;
  /** The branch that is checked out, where that is known. */
  readonly branch?: string;
}

const DRIVE = /^(?=[a-z]:[\\/])/i;

/** A path as rules write it: from the project's root, else from `~`, else absolute. */
export function placePath(path: string, { root, cwd, home }: Place): string {
  const windows = DRIVE.test(root);
  const slashed = (given: string): string =>
    // Git Bash writes `C:\` as `/c/`.
    (windows ? given.replace(/^\/([a-z])\//i, '$1:/') : given).replaceAll('\\', '/').replace(DRIVE, '/');
  const folded = (name = ''): string => (windows ? name.toLowerCase() : name);
  const expanded = path.replace(/^(?:~|\$HOME|\$\{HOME\}|\$env:USERPROFILE)(?=[\\/]|$)/, () => home);
  const whole = posix.resolve('/', slashed(cwd), slashed(expanded));
  const names = whole.split('/').filter(Boolean);
  const within = (folder: string): string | undefined => {
    const start = posix.resolve('/', slashed(folder)).split('/').filter(Boolean);
    const inside = start.every((name, index) => folded(name) === folded(names[index]));
    return inside ? names.slice(start.length).join('/') : undefined;
  };
  const [inProject, inHome] = [within(root), within(home)];
  if (inProject !== undefined) return inProject.replace(/^(?:\.claude\/|\.)worktrees\/[^/]+\//, '');
  return inHome === undefined ? whole : `~/${inHome}`;
}

/** The tools that give the content of the file that they are about, and those that search the one at their `path`. */
export const READERS = ['Read', 'NotebookRead', 'LSP', 'read_file', 'view_image', 'read', 'view', 'ReadFile'];
export const SEARCHERS = ['Grep', 'grep_files', 'grep', 'grep_search', 'read_many_files'];
