import type { LiveView } from '@touchstone/views';
import { bundleView } from './bundle-view.js';
import { chooseView, type ViewName, type ViewRequest } from './choose-view.js';

export interface OpenedView {
  readonly name: ViewName;
  readonly view: LiveView;
  /** Signs the links to a view of the store, so that they outlast a restart. */
  readonly secret?: string;
}

/** Gives a live view its source, for the monitor to serve. */
export async function view(request: ViewRequest = {}): Promise<OpenedView> {
  const choice = await chooseView(request);
  const { view: name } = choice;
  if (name === 'sessions') return { name, ...(await (await import('./store-view.js')).storeView(request.logs)) };
  return { name, view: bundleView(name, choice) };
}
