import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { type History, historyOf, type PastSession } from '@touchstone/fixes';
import { type Ledger, type StoredProject, UnknownIdError } from '@touchstone/ledger';
import { LeftOut, Projects, projectsOpenTo } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { identifyLog, type LogFile, type LogInfo, type ReadOptions, type SessionEvent } from '@touchstone/transcripts';
import type { SessionRow } from '@touchstone/views';
import { Memo } from './memo.js';

export interface ShelfOptions {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  /** Whatever the redactor was made from. What was read under other rules is read again. */
  readonly masking: unknown;
  readonly excludeProjects?: readonly string[];
  /** Logs, and folders of them, in place of the agents' own folders and the logs that the store knows. */
  readonly paths?: readonly string[];
}

/** A session that may be shown. */
export interface Shelved {
  readonly row: Omit<SessionRow, 'title'>;
  readonly model: string | null;
  /** Oldest first. */
  readonly logs: readonly LogInfo[];
  /** Its logs as checks are run over them. */
  open(): PastSession[];
  /** Its files, and a value that differs whenever reading them would give something else. */
  readonly name: string;
  readonly stamp: string;
}

const identified = new Memo<LogInfo | undefined>(100_000);

function versionOf(file: LogFile): string {
  const { size, mtimeMs } =
    file.size > 0
      ? file
      : (statSync(file.path.replace(/#[^/\\]*$/, ''), { throwIfNoEntry: false }) ?? statSync(file.path));
  return `${size} ${mtimeMs}`;
}

const lastActive = ({ row }: Shelved): number => Date.parse(row.lastActiveAt ?? row.startedAt ?? '') || 0;

/** Every session that is on this machine or in the store, less those of excluded and forgotten projects. */
export class Shelf {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  readonly projects: Projects;
  /** The most recently active first. */
  sessions: readonly Shelved[] = [];
  readonly #leftOut: LeftOut;
  readonly #hasForgotten: boolean;

  private constructor(options: ShelfOptions, projects: Projects, leftOut: LeftOut, hasForgotten: boolean) {
    this.ledger = options.ledger;
    this.redactor = options.redactor;
    this.projects = projects;
    this.#leftOut = leftOut;
    this.#hasForgotten = hasForgotten;
  }

  static async read(options: ShelfOptions): Promise<Shelf> {
    const { ledger, redactor, masking, excludeProjects, paths = [] } = options;
    const projects = await Projects.read(ledger, redactor);
    const forgotten = await ledger.forgotten();
    const leftOut = new LeftOut(projects, { excludeProjects }, forgotten.projects);
    const shelf = new Shelf(options, projects, leftOut, forgotten.sessions.size + forgotten.projects.size > 0);
    const versions = new Map<string, string>();
    const identify = async (file: LogFile): Promise<LogInfo | undefined> => {
      const version = versionOf(file);
      versions.set(file.path, version);
      return identified.get(file.path, version, () => identifyLog(file));
    };
    const onlyPaths = paths.length > 0;
    const history = await historyOf(undefined, { ledger, redactor, paths, leftOut, onlyPaths, identify }, projects);
    const logsOf = new Map<string, History['logs']>();
    for (const log of history.logs) logsOf.set(log.session, [...(logsOf.get(log.session) ?? []), log]);

    const judged = new Map(
      (await ledger.logs.judgedSessions({ team: true })).reverse().map((session) => [session.id, session]),
    );
    const open = await projectsOpenTo({ ledger, redactor, excludeProjects });
    const stored = new Map((await ledger.logs.projects()).map((project) => [project.id, project]));
    const counts = await ledger.findings.countsBySession();
    const rules = hash('sha256', JSON.stringify([masking, leftOut.hash, [...forgotten.sessions]]));
    const clean = (text: string | null | undefined): string | null => (text ? redactor.redact(text) : null);

    const shelve = (id: string): Shelved | [] => {
      const [known, past = []] = [judged.get(id), logsOf.get(id)];
      const logs = past.map(({ info }) => info);
      const [first, last] = [logs[0], logs.at(-1)];
      const isOpen = !known || (first ? !leftOut.coversProject(known.projectId) : open.has(known.projectId));
      const project: StoredProject | undefined =
        stored.get(known?.projectId ?? '') ?? (first && projects.project(projects.see(first).id));
      if (!isOpen || !project) return [];
      return {
        row: {
          id,
          project: { id: project.id, name: redactor.redact(project.name) },
          agent: clean(first?.agent ?? known?.agent),
          startedAt: first?.startedAt ?? known?.startedAt ?? null,
          lastActiveAt: last?.lastActiveAt ?? known?.lastActiveAt ?? null,
          log: first ? 'here' : known?.person ? 'imported' : 'gone',
          ...(known?.person && { person: redactor.redact(known.person) }),
          judged: known !== undefined,
          findings: counts.get(id) ?? 0,
        },
        model: clean(last?.agentModel ?? known?.agentModel),
        logs,
        open: () => past.map((log) => log.open()),
        name: logs.map(({ path }) => path).join('\n'),
        stamp: [rules, ...logs.map(({ path }) => versions.get(path))].join(' '),
      };
    };
    const imported = [...judged.values()].flatMap(({ id, person }) => (person ? id : []));
    const ids = [...logsOf.keys(), ...history.gone.flatMap(({ session }) => (judged.has(session) ? session : []))];
    shelf.sessions = [...new Set(onlyPaths ? ids : [...ids, ...imported])]
      .flatMap(shelve)
      .sort((a, b) => lastActive(b) - lastActive(a) || (a.row.id < b.row.id ? -1 : 1));
    return shelf;
  }

  /** The session that has this id, or whose id starts so. */
  find(given: string): Shelved | undefined {
    const prefix = given.trim().toLowerCase();
    const matches = this.sessions.filter(({ row }) => prefix !== '' && row.id.toLowerCase().startsWith(prefix));
    const exact = matches.find(({ row }) => row.id.length === prefix.length);
    if (!exact && matches.length > 1)
      throw new UnknownIdError(`More than one session starts with "${given}": give more of its id.`);
    return exact ?? matches[0];
  }

  /** How every log is read here. */
  readOptions(info: LogInfo): Pick<ReadOptions, 'redactor' | 'leaveOut' | 'resumable' | 'inFull'> {
    return { redactor: this.redactor, leaveOut: this.#leftOut.testFor(info), resumable: false, inFull: true };
  }

  /** A test for some events, since a fork holds copies of those of a session that may have been forgotten. */
  async showable(lines: readonly { events: readonly SessionEvent<string>[] }[]): Promise<(key: string) => boolean> {
    if (!this.#hasForgotten) return () => true;
    const owners = await this.ledger.logs.judgedIn(lines.flatMap(({ events }) => events.map(({ key }) => key)));
    return (key) => owners.get(key)?.session !== null;
  }
}
