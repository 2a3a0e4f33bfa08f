import { sessionLabel } from '@touchstone/batcher';
import { PassInputError } from '@touchstone/host';
import { type ForgetTarget, hashPath, type Ledger } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { findUnread } from './planning/find-unread.js';
import { eventKeys } from './planning/read-steps.js';

export interface NamedTarget extends ForgetTarget {
  readonly name: string;
}

const MIN_PREFIX = 4;

/** A log that cannot be read must not stand in the way of forgetting. A pass that can read it notes its keys. */
async function keysOf(paths: Iterable<string>, redactor: Redactor): Promise<string[]> {
  const keys: string[][] = [];
  for (const path of paths) keys.push((await eventKeys(path, redactor)) ?? []);
  return keys.flat();
}

/** Finds the one session or project that is meant, among those in the store and those still unread. */
export async function resolveForgetTarget(
  ledger: Ledger,
  redactor: Redactor,
  given: { readonly session?: string; readonly project?: string },
): Promise<NamedTarget> {
  const { logs, projects } = await findUnread(ledger, redactor, {});
  const asked = await ledger.answers.list();
  const { session = '', project } = given;
  const found = new Map<string, NamedTarget>();
  if (project === undefined) {
    const judged = (await ledger.logs.judgedSessions({ team: true })).map(({ id }) => ({ session: id }));
    const ids = [...(await ledger.logs.list()), ...logs, ...judged, ...asked].flatMap((log) => log.session ?? []);
    const exact = ids.filter((id) => id === sessionLabel(session, redactor));
    const matches =
      exact.length > 0 || session.length < MIN_PREFIX ? exact : ids.filter((id) => id.startsWith(session));
    for (const id of matches) found.set(id, { kind: 'session', id, name: id });
  } else {
    projects.seeFolder(project);
    const { exact } = projects.named(project);
    const known = [...(await ledger.logs.projects()), ...[...logs, ...asked].map((log) => log.project)];
    const meant = projects.meant(
      project,
      known.filter(({ id }) => exact.has(projects.book.head(id))),
    );
    for (const { id, name, root } of meant)
      found.set(projects.book.head(id), { kind: 'project', id: projects.book.head(id), name: root || name });
  }

  const [target, another] = found.values();
  const what = project === undefined ? `session "${session}"` : `project "${project}"`;
  if (!target)
    throw new PassInputError(
      `There is no ${what}, or it is forgotten already: \`touchstone scan --json\` lists sessions and their projects.`,
    );
  if (!another) {
    // Its folders must be known when they are met again, after the logs that show them have gone.
    await projects.save(ledger);
    const stored = (await ledger.logs.list()).filter(({ path, pathHash }) => hashPath(path) === pathHash);
    const paths = [...stored, ...logs.map((log) => ({ ...log, projectId: log.project.id }))]
      .filter((log) => (target.kind === 'session' ? log.session : log.projectId) === target.id)
      .map(({ path }) => path);
    return { ...target, readKeys: () => keysOf(new Set(paths), redactor) };
  }
  const names = [...found.values()].slice(0, 5).map(({ id, name }) => (id === name ? id : `${id} (${name})`));
  throw new PassInputError(`More than one ${what} matches: name one of ${names.join(', ')}.`);
}
