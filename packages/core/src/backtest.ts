import { basename, dirname } from 'node:path';
import { CHECKS_FILE, type Check, describeCheck, failedExamples, readChecksFile } from '@touchstone/checks';
import { type CheckRun, type Firing, historyOf, type Reach, reachOf, runChecks } from '@touchstone/fixes';
import { absolutePath, homeFolder, PassInputError, realOrGiven } from '@touchstone/host';
import type { StoredProject } from '@touchstone/ledger';
import { LeftOut, Projects, type Sighting } from '@touchstone/projects';
import { defaultLogFolders, unrecognisedAmong } from '@touchstone/transcripts';
import { setUp, type Warns } from './set-up.js';
import { withLedger } from './store.js';

export interface BacktestRequest extends Warns {
  /** Logs, and folders of them. The default is the agents' own folders. */
  readonly paths?: readonly string[];
  /** A name, an id or a path. With no `paths`, the default is the project in whose `.touchstone/` the file lies. */
  readonly project?: string;
  readonly since?: Date;
  /** How many of each check's latest firings to give. */
  readonly limit?: number;
  readonly onRead?: (done: number, all: number) => void;
}

/** What one check would have done. */
export interface BacktestedCheck extends Pick<Check, 'id' | 'action'> {
  readonly summary: string;
  /** One that is switched off is tested all the same. */
  readonly enabled: boolean;
  readonly applied: number;
  readonly fired: number;
  /** The sessions in which it fired. */
  readonly sessions: number;
  /** Null where there are no sessions. */
  readonly perHundredSessions: number | null;
  /** Its latest firings, newest first. */
  readonly examples: readonly Omit<Firing, 'key' | 'findings'>[];
  /** Its `fires_on` and `quiet_on`, with a sentence for each that did not come out as it says. */
  readonly tests: { readonly total: number; readonly failures: readonly string[] };
}

export interface BacktestResult {
  readonly checks: readonly BacktestedCheck[];
  readonly sessions: number;
  readonly calls: number;
  /** The projects whose logs were read. Null stands for all. */
  readonly projects: readonly StoredProject[] | null;
  /** The files and folders that were searched. */
  readonly searched: readonly string[];
  /** Sessions whose logs are gone, or could not be read. */
  readonly logsGone: number;
  /** Whose logs were replayed, and whose imported sessions have no log here. */
  readonly logsOf: readonly Reach[];
  /** The folder whose own file of checks this is, which is the one that `checks install` takes. */
  readonly installsIn?: string;
}

const EXAMPLES = 3;

/** The projects that a name or path stands for. Throws if there is none, or all of them are left out. */
function projectsMeant(
  given: string,
  among: readonly StoredProject[],
  projects: Projects,
  leftOut: LeftOut,
): StoredProject[] {
  const isOpen = ({ id }: StoredProject): boolean => !leftOut.coversProject(id);
  const meant = projects.meant(given, among);
  if (meant.some(isOpen)) return meant.filter(isOpen);
  if (meant.length > 0)
    throw new PassInputError(
      `Project "${given}" is under exclude_projects in config.yaml, or was forgotten, so its logs are not read.`,
    );
  const known = [...new Set(among.filter(isOpen).map(({ name }) => name))].sort().slice(0, 20).join(', ');
  const remedy = known ? `use one of ${known}` : 'name the folder that holds its logs';
  throw new PassInputError(`No log belongs to a project "${given}": ${remedy}.`);
}

/** Totals one check's run over some sessions, and keeps its latest firings. */
export function describeRun(
  { check, applied, firings }: CheckRun,
  failures: readonly string[],
  sessions: number,
  limit: number,
): Omit<BacktestedCheck, 'enabled'> {
  return {
    id: check.id,
    action: check.action,
    summary: describeCheck(check),
    applied,
    fired: firings.length,
    sessions: new Set(firings.map(({ session }) => session)).size,
    perHundredSessions: sessions > 0 ? Math.round((1000 * firings.length) / sessions) / 10 : null,
    examples: firings
      .toSorted((a, b) => (b.at ?? '').localeCompare(a.at ?? ''))
      .slice(0, limit)
      .map(({ key: _key, findings: _findings, ...firing }) => firing),
    tests: { total: (check.fires_on?.length ?? 0) + (check.quiet_on?.length ?? 0), failures },
  };
}

/** Runs a file of checks over past sessions, and each check over its own examples. It calls no model, and makes no store. */
export async function backtest(file: string, request: BacktestRequest = {}): Promise<BacktestResult> {
  const { paths = [], project, since, limit = EXAMPLES, onRead, onWarning } = request;
  const { settings, redactor } = setUp();
  const path = absolutePath(file);
  const checks = readChecksFile(path);
  for (const fault of await unrecognisedAmong(paths)) onWarning?.(fault);
  const above = dirname(dirname(path));
  const isInProject =
    basename(dirname(path)) === dirname(CHECKS_FILE) && realOrGiven(above) !== realOrGiven(homeFolder());

  return withLedger(async (ledger) => {
    const projects = await Projects.read(ledger, redactor);
    const { excludeProjects } = settings;
    const leftOut = new LeftOut(projects, { excludeProjects }, (await ledger.forgotten()).projects);
    const stored = await ledger.logs.projects();
    const given = project ?? (isInProject && paths.length === 0 ? above : undefined);
    if (given !== undefined) projects.seeFolder(given);
    let chosen: StoredProject[] | null = null;
    const choose = (seen: readonly Sighting[]): StoredProject[] => {
      const among = [...stored, ...seen.map(({ id }) => projects.project(id))];
      chosen =
        project === undefined
          ? [projects.project(projects.see({ cwd: above }).id)]
          : projectsMeant(project, among, projects, leftOut);
      if (chosen.some(({ id }) => leftOut.coversProject(id)))
        onWarning?.(
          'This project is under exclude_projects in config.yaml, or was forgotten, so its logs are not read.',
        );
      return chosen;
    };
    const options = { ledger, redactor, paths, leftOut, onlyPaths: paths.length > 0 };
    const history = await historyOf(given === undefined ? undefined : choose, options, projects);
    const logs = history.logs.filter(({ info }) => !(since && Date.parse(info.lastActiveAt ?? '') < since.getTime()));
    function* opened(): Iterable<ReturnType<(typeof logs)[number]['open']>> {
      for (const [index, log] of logs.entries()) {
        onRead?.(index, logs.length);
        yield log.open();
      }
    }
    const switchedOn = checks.map((check) => ({ ...check, enabled: true }));
    const { runs, sessions, calls } = await runChecks(switchedOn, opened(), { since: since?.toISOString() });
    return {
      checks: runs.map((run, index) => ({
        ...describeRun(run, failedExamples(run.check), sessions, limit),
        enabled: checks[index]?.enabled !== false,
      })),
      sessions,
      calls,
      projects: chosen,
      searched: paths.length > 0 ? paths : defaultLogFolders(),
      logsGone: history.gone.length,
      logsOf: await reachOf(ledger, redactor, logs, {
        projectIds: (chosen as StoredProject[] | null)?.map(({ id }) => id),
        since,
      }),
      ...(isInProject && basename(path) === basename(CHECKS_FILE) && { installsIn: above }),
    };
  });
}
