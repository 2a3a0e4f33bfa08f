import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { orUndefined, tailFile } from '@touchstone/host';
import { createRedactor } from '@touchstone/redact';
import { BundleReader, bundleSource } from '@touchstone/rubric';
import {
  evalView,
  judgeView,
  type LineSource,
  type LiveView,
  provisionalView,
  RESOURCES_FILE,
  type RunSource,
} from '@touchstone/views';
import { setUp } from '../set-up.js';
import type { ViewChoice } from './choose-view.js';

type Name = 'eval' | 'judge';

const OTHER = { eval: 'judge', judge: 'eval' } as const;

function eventFile(path: string): LineSource {
  const lines = tailFile(path);
  const absent = `${path} does not exist. Check the path given with --events; if a run is about to write it, this page fills in by itself.`;
  return { read: async (sink) => (await lines.read(sink)) ?? (existsSync(path) ? undefined : absent) };
}

/** The view of a bundle or an event file. A bundle's two views are also served under `eval/` and `judge/`. */
export function bundleView(name: Name, { bundle, events: file, pack, decide }: ViewChoice): LiveView {
  const folder = bundle ?? dirname(file ?? '.');
  const reader = new BundleReader(folder, pack);
  // A bundle can be watched whatever is wrong with the settings.
  const redactor = bundle ? (orUndefined(setUp)?.redactor ?? createRedactor()) : undefined;

  function open(view: Name, { root, events }: { root: string; events?: string }): LiveView {
    const parts = redactor && bundleSource({ folder, view, tail: tailFile, reader, redactor });
    const source: RunSource = {
      title: basename(folder),
      events: parts && !events ? parts : eventFile(events ?? ''),
      bundle: parts,
      otherView: parts && `${root}${OTHER[view]}/`,
    };
    return view === 'judge'
      ? judgeView(source)
      : evalView({ ...source, resources: tailFile(join(folder, RESOURCES_FILE)) });
  }

  const views = { eval: open('eval', { root: '', events: file }), judge: open('judge', { root: '', events: file }) };
  const settled = async (): Promise<LiveView | undefined> => {
    const suited = await decide?.();
    return suited && views[suited === 'judge' ? 'judge' : 'eval'];
  };
  const main = decide ? provisionalView(views[name], settled, Object.keys(views.judge.routes)) : views[name];
  return bundle
    ? { ...main, linked: { eval: open('eval', { root: '../' }), judge: open('judge', { root: '../' }) } }
    : main;
}
