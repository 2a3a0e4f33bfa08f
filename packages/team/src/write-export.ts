import { InputError, now } from '@touchstone/host';
import type { Ledger, StoredProject } from '@touchstone/ledger';
import { findUnread } from '@touchstone/pass';
import { type ConsentOptions, Projects, projectsOpenTo, resolveProjects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { Cleaner, isoTime } from './cleaner.js';
import { FORMAT, LIMITS, type Line, VERSION } from './format.js';
import { ownName } from './person.js';

export interface ExportOptions extends Omit<ConsentOptions, 'destination'> {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  /** A name, an id or a path. */
  readonly project?: string;
  readonly person?: string;
  readonly excludeAutomated?: boolean;
}

/** What an export holds. */
export interface ExportSummary {
  readonly person: string;
  /** Their names. */
  readonly projects: readonly string[];
  readonly sessions: number;
  readonly findings: number;
  /** Findings that are confirmed or dismissed. */
  readonly marks: number;
  readonly problems: number;
  /** How many projects were left out for being excluded. */
  readonly excluded: number;
  /** Those of the projects that a hook binds to one destination, which binds no teammate. */
  readonly bound: readonly string[];
}

const CONTENTS =
  "Findings with their quotes and marks, the titles of problems, and each judged session's times, agent and model. Secrets are masked. It holds no prompts or logs beyond the quotes.";

async function chooseProjects(options: ExportOptions, judged: ReadonlySet<string>): Promise<[StoredProject[], number]> {
  const { ledger, redactor, project } = options;
  const named = project === undefined ? undefined : await resolveProjects(ledger, redactor, project);
  const stored = await ledger.logs.projects();
  const wanted = stored.filter(({ id }) => judged.has(id) && (named?.some((one) => one.id === id) ?? true));
  const open = await projectsOpenTo(options);
  const chosen = wanted.filter(({ id }) => open.has(id));
  if (named && wanted.length === 0)
    throw new InputError(`You have judged no session of "${project}", and imported findings are never exported.`);
  if (named && chosen.length === 0)
    throw new InputError(
      `Project "${project}" is excluded: take it out of exclude_projects in config.yaml to export it.`,
    );
  return [chosen, wanted.length - chosen.length];
}

/** The problems of these findings. A model's title may hold words of any finding in its problem, so it needs them all to go. */
async function problemLines(ledger: Ledger, ids: ReadonlySet<string>, clean: Cleaner): Promise<Line[]> {
  const { problems, placements } = await ledger.problems.read();
  const projectOf = new Map((await ledger.problems.briefs()).map(({ id, projectId }) => [id, projectId]));
  const exported = new Set(Array.from(ids, (id) => projectOf.get(id)));
  const [used, mixed] = [new Set<string | null>(), new Set<string | null>()];
  for (const [id, { problemId }] of placements) {
    if (ids.has(id)) used.add(problemId);
    else if (!exported.has(projectOf.get(id))) mixed.add(problemId);
  }
  return [...problems.values()]
    .filter(({ id }) => used.has(id))
    .map(({ id, title, titledBy }) => ({
      type: 'problem',
      id,
      title: title && (titledBy === 'user' || !mixed.has(id)) ? clean.name(title) : null,
    }));
}

/** Writes what was judged on this machine as JSON Lines. Nothing that was imported, excluded or forgotten is in it. */
export async function writeExport(options: ExportOptions): Promise<{ text: string; summary: ExportSummary }> {
  const { ledger, redactor, excludeProjects, excludeAutomated, bindings = [] } = options;
  const clean = new Cleaner(redactor);
  const person = await ownName(ledger, redactor, options.person);
  const [revision, judged] = [await ledger.revision(), await ledger.logs.judgedSessions()];
  const [chosen, excluded] = await chooseProjects(options, new Set(judged.map(({ projectId }) => projectId)));
  const projectIds = chosen.map(({ id }) => id);
  const sessions = judged.filter(({ projectId }) => projectIds.includes(projectId));
  const sessionIds = new Set(sessions.map(({ id }) => id));

  const projects = await Projects.read(ledger, redactor);
  const { logs } = await findUnread(ledger, redactor, { excludeProjects, excludeAutomated });
  const projectLines = chosen.map(({ id, name }): Line => {
    const unread = new Set(
      logs.flatMap((log) => (log.project.id === id && !sessionIds.has(log.session) ? log.session : [])),
    );
    const remotes = projects.book.shown(id, 'remote').slice(0, LIMITS.list);
    return {
      ...{ type: 'project', id, unread: unread.size },
      // Where two projects have one name, it is a whole path.
      name: clean.name(name.split(/[\\/]/).findLast(Boolean) ?? 'unknown'),
      remotes: remotes.map((remote) => clean.name(remote)),
    };
  });

  const { placements } = await ledger.problems.read();
  const [ids, findingLines] = [new Set<string>(), [] as string[]];
  let marks = 0;
  for await (const page of ledger.findings.pages({ projectIds, dismissed: true })) {
    // A pass may be storing sessions meanwhile.
    for (const finding of page.filter(({ session }) => sessionIds.has(session))) {
      const line: Line = {
        type: 'finding',
        ...clean.finding(finding),
        problem: placements.get(finding.id)?.problemId,
        mark: finding.mark,
        foundAt: isoTime(finding.foundAt) ?? '',
      };
      ids.add(finding.id);
      marks += Number(finding.mark !== null);
      findingLines.push(JSON.stringify(line));
    }
  }
  const problems = await problemLines(ledger, ids, clean);

  const counts = { sessions: sessions.length, findings: ids.size, marks, problems: problems.length };
  const header: Line = {
    ...{ type: 'export', format: FORMAT, version: VERSION, person },
    source: await ledger.team.ownSource(),
    exportedAt: new Date(now()).toISOString(),
    revision,
    scope: options.project === undefined ? 'all' : 'some',
  };
  const lines = [
    { ...header, holds: { projects: chosen.length, ...counts }, note: CONTENTS },
    ...projectLines,
    ...sessions.map((session): Line => ({ type: 'session', ...clean.session(session), project: session.projectId })),
    ...problems,
  ];
  const text = `${[...lines.map((line) => JSON.stringify(line)), ...findingLines].join('\n')}\n{"type":"end"}\n`;
  if (Buffer.byteLength(text) > LIMITS.bytes)
    throw new InputError(
      'The export would be over the 128 MiB that `import` takes: write one for each project, with --project.',
    );
  const isBound = ({ id }: StoredProject): boolean => bindings.some(({ folder }) => projects.named(folder).all.has(id));
  const namesOf = (some: readonly StoredProject[]): string[] => some.map(({ name }) => redactor.redact(name));
  return {
    text,
    summary: { person, projects: namesOf(chosen), ...counts, excluded, bound: namesOf(chosen.filter(isBound)) },
  };
}
