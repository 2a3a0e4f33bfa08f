import { createReadStream, existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { absolutePath, InputError } from '@touchstone/host';
import { likelyView } from '@touchstone/rubric';
import type { Warns } from '../set-up.js';

export type ViewName = 'eval' | 'judge' | 'sessions';

export interface ViewRequest extends Warns {
  /** The only logs, or folders of them, that the session reader shows. */
  readonly logs?: readonly string[];
  /** The default is what suits the source. */
  readonly view?: ViewName;
  readonly bundle?: string;
  /** An event file, in place of the bundle's own. With a bundle, a bare name is a file in it. */
  readonly events?: string;
  readonly pack?: string;
}

/** A view and where its source lies. Paths are absolute. */
export interface ViewChoice extends ViewRequest {
  readonly view: ViewName;
  /** Set while `view` is only a guess. It names the view once the source shows which suits it. */
  readonly decide?: () => Promise<ViewName | undefined>;
}

const SNIFFED_BYTES = 64 * 1024;

function checkedPath(flag: string, path: string, kind: 'file' | 'folder', { onWarning }: Warns): string {
  if (!existsSync(path)) onWarning?.(`${path} does not exist yet; the page fills in once it does.`);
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

/** Works out the view and its source. */
export async function chooseView(request: ViewRequest): Promise<ViewChoice> {
  const { view, pack } = request;
  for (const name of ['bundle', 'events'] as const) {
    if (request[name] === '') throw new InputError(`--${name} is empty; give it a path.`);
    if (request[name] && view === 'sessions')
      throw new InputError(`The sessions view shows the store; remove --${name}.`);
  }
  const bundle = request.bundle && checkedPath('--bundle', absolutePath(request.bundle), 'folder', request);
  if (request.events) {
    const isInBundle = bundle && basename(request.events) === request.events;
    const path = isInBundle ? join(bundle, request.events) : absolutePath(request.events);
    const events = checkedPath('--events', path, 'file', request);
    const guess = /judge/i.test(basename(events)) ? 'judge' : 'eval';
    return {
      ...(await pick(async () => view ?? viewOfFile(events), guess)),
      bundle,
      events,
      pack: pack && absolutePath(pack),
    };
  }
  if (bundle) {
    return {
      ...(await pick(async () => view ?? likelyView(bundle), 'eval')),
      bundle,
      pack: pack && absolutePath(pack),
    };
  }
  if (view && view !== 'sessions') throw new InputError(`The ${view} view needs a source; add --bundle or --events.`);
  return { view: 'sessions' };
}
