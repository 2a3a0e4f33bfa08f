import { basename, dirname, join } from 'node:path';
import { tailFile } from '@touchstone/host';
import { bundleSource } from '@touchstone/rubric';
import {
  EVAL_EVENTS_FILE,
  evalView,
  JUDGE_EVENTS_FILE,
  judgeView,
  type LiveView,
  provisionalView,
  RESOURCES_FILE,
} from '@touchstone/views';
import { chooseView, type ViewChoice, type ViewName, type ViewRequest } from './choose-view.js';

export interface OpenedView {
  readonly name: ViewName;
  readonly view: LiveView;
  /** Signs the links to a view of the store, so that they outlast a restart. */
  readonly secret?: string;
}

function bundleView(name: 'eval' | 'judge', { bundle, events: file, eventsOnly, pack }: ViewChoice): LiveView {
  const folder = bundle ?? dirname(file ?? '.');
  const events =
    file || eventsOnly
      ? tailFile(file ?? join(folder, name === 'eval' ? EVAL_EVENTS_FILE : JUDGE_EVENTS_FILE))
      : bundleSource({ folder, view: name, packPath: pack, tail: tailFile });
  const source = { title: basename(folder), events };
  return name === 'judge'
    ? judgeView(source)
    : evalView({ ...source, resources: tailFile(join(folder, RESOURCES_FILE)) });
}

/** Gives a live view its source, for the monitor to serve. */
export async function view(request: ViewRequest = {}): Promise<OpenedView> {
  const choice = await chooseView(request);
  const { view: name, decide } = choice;
  if (name === 'sessions') return { name, ...(await (await import('./store-view.js')).storeView()) };
  const first = bundleView(name, choice);
  if (!decide) return { name, view: first };
  const settled = async (): Promise<LiveView | undefined> => {
    const suited = await decide();
    return suited === name ? first : suited && bundleView(suited === 'judge' ? 'judge' : 'eval', choice);
  };
  return { name, view: provisionalView(first, settled) };
}
