import { basename, dirname, join } from 'node:path';
import { findPlaces } from '@touchstone/config/places';
import { tailFile } from '@touchstone/host';
import {
  EVAL_EVENTS_FILE,
  evalView,
  JUDGE_EVENTS_FILE,
  judgeView,
  type LineSource,
  type LiveView,
  provisionalView,
  RESOURCES_FILE,
  sessionsView,
} from '@touchstone/views';
import type { VIEW_NAMES } from '../monitor/commands.js';
import type { SetUp } from '../set-up.js';

export type ViewName = (typeof VIEW_NAMES)[number];

/** A view and where its source lies. Paths are absolute. */
export interface ViewChoice {
  readonly view: ViewName;
  /** Set while `view` is only a guess. It names the view once the source shows which suits it. */
  readonly decide?: () => Promise<ViewName | undefined>;
  readonly bundle?: string;
  /** An event file, in place of the bundle's own. */
  readonly events?: string;
  /** Never derive events from the bundle's rows, since the run at hand writes them. */
  readonly eventsOnly?: boolean;
  readonly pack?: string;
  /** For the sessions view. The defaults are the person's own. */
  readonly storeFile?: string;
  readonly setUp?: SetUp;
}

const folderOf = ({ bundle, events }: ViewChoice): string => bundle ?? dirname(events ?? '.');

async function eventsOf(
  choice: ViewChoice,
  view: 'eval' | 'judge',
  fileName: string,
): Promise<{ title: string; events: LineSource }> {
  const folder = folderOf(choice);
  const title = basename(folder);
  if (choice.events || choice.eventsOnly) return { title, events: tailFile(choice.events ?? join(folder, fileName)) };
  const { bundleSource } = await import('@touchstone/rubric');
  return { title, events: bundleSource({ folder, view, packPath: choice.pack, tail: tailFile }) };
}

const VIEWS: Record<ViewName, (choice: ViewChoice) => Promise<LiveView>> = {
  judge: async (choice) => judgeView(await eventsOf(choice, 'judge', JUDGE_EVENTS_FILE)),
  eval: async (choice) =>
    evalView({
      ...(await eventsOf(choice, 'eval', EVAL_EVENTS_FILE)),
      resources: tailFile(join(folderOf(choice), RESOURCES_FILE)),
    }),
  async sessions({ storeFile = findPlaces().storeFile, setUp }) {
    const { storeSource } = await import('@touchstone/reports');
    const { settings, redactor } = setUp ?? (await import('../set-up.js')).setUp();
    return sessionsView(storeSource({ storeFile, redactor, dailyTokens: settings.dailyTokens }));
  },
};

/** Hands a view its source. */
export async function createView(choice: ViewChoice): Promise<LiveView> {
  const { view, decide } = choice;
  const first = await VIEWS[view](choice);
  if (!decide) return first;
  return provisionalView(first, async () => {
    const name = await decide();
    return name === view ? first : name && VIEWS[name](choice);
  });
}
