import { createReadStream, existsSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expandHome } from '@touchstone/config';
import { InputError } from '@touchstone/host';
import { remark } from '../terminal/terminal.js';
import type { ViewChoice, ViewName } from '../web/create-view.js';

export interface SourceFlags {
  readonly bundle?: string;
  readonly view?: ViewName;
  readonly events?: string;
  readonly pack?: string;
}

const SNIFFED_BYTES = 64 * 1024;

function checkedPath(flag: string, path: string, kind: 'file' | 'folder'): string {
  if (!existsSync(path)) remark(`${path} does not exist yet; the page fills in once it does.`);
  else if (statSync(path).isDirectory() !== (kind === 'folder')) {
    throw new InputError(
      `${path} is not a ${kind}, which ${flag} needs; give a folder with --bundle, or a file with --events.`,
    );
  }
  return path;
}

/** Goes by the file's first events, if it has any. */
async function viewOfFile(path: string): Promise<ViewName | undefined> {
  const start = await buffer(createReadStream(path, { end: SNIFFED_BYTES })).catch(() => '');
  const [, type] = /"type":\s*"(judge|verdict|master|preflight|run|cell)/.exec(start.toString()) ?? [];
  if (!type) return undefined;
  return ['judge', 'verdict', 'master'].includes(type) ? 'judge' : 'eval';
}

async function pick(
  decide: () => Promise<ViewName | undefined>,
  guess: ViewName,
): Promise<Pick<ViewChoice, 'view' | 'decide'>> {
  const view = await decide();
  return view ? { view } : { view: guess, decide };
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
    const guess = /judge/i.test(basename(events)) ? 'judge' : 'eval';
    return { ...(await pick(async () => view ?? viewOfFile(events), guess)), bundle, events };
  }
  if (bundle) {
    const { likelyView } = await import('@touchstone/rubric');
    return { ...(await pick(async () => view ?? likelyView(bundle), 'eval')), bundle, pack };
  }
  if (view && view !== 'sessions') throw new InputError(`The ${view} view needs a source; add --bundle or --events.`);
  return { view: 'sessions' };
}
