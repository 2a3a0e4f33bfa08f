import { existsSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { expandHome, InputError } from '@touchstone/config';
import { remark } from '../output/terminal.js';
import type { ViewChoice, ViewName } from '../web/create-view.js';

export interface SourceFlags {
  readonly bundle?: string;
  readonly view?: ViewName;
  readonly events?: string;
  readonly pack?: string;
}

function checkedPath(flag: string, path: string, kind: 'file' | 'folder'): string {
  if (!existsSync(path)) remark(`${path} does not exist yet; the page fills in once it does.`);
  else if (statSync(path).isDirectory() !== (kind === 'folder')) {
    throw new InputError(
      `${path} is not a ${kind}, which ${flag} needs; give a folder with --bundle, or a file with --events.`,
    );
  }
  return path;
}

/** Goes by the file's first events or, if it has none, by its name. */
async function viewOfFile(path: string): Promise<ViewName> {
  const file = await open(path).catch(() => undefined);
  const start = await file?.read().finally(() => file.close());
  const text = start?.buffer.toString('utf8', 0, start.bytesRead) ?? '';
  const [, type] = /"type":\s*"(judge|verdict|master|preflight|run|cell)/.exec(text) ?? [];
  return /judge|verdict|master/i.test(type ?? basename(path)) ? 'judge' : 'eval';
}

/** Works out the view and its source from the flags of `monitor`. */
export async function chooseView(flags: SourceFlags): Promise<ViewChoice> {
  const { view, pack } = flags;
  for (const name of ['bundle', 'events'] as const) {
    if (flags[name] === '') throw new InputError(`--${name} is empty; give it a path.`);
    if (flags[name] && view === 'sessions')
      throw new InputError(`The sessions view shows the store; remove --${name}.`);
  }
  const bundle = flags.bundle && checkedPath('--bundle', resolve(expandHome(flags.bundle)), 'folder');
  if (flags.events) {
    const isInBundle = bundle && basename(flags.events) === flags.events;
    const path = isInBundle ? join(bundle, flags.events) : resolve(expandHome(flags.events));
    const events = checkedPath('--events', path, 'file');
    return { view: view ?? (await viewOfFile(events)), bundle, events };
  }
  if (bundle) return { view: view ?? (await import('@touchstone/rubric')).likelyView(bundle), bundle, pack };
  if (view && view !== 'sessions') throw new InputError(`The ${view} view needs a source; add --bundle or --events.`);
  return { view: 'sessions' };
}
