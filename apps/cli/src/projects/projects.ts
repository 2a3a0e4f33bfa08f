import { readBindings } from '@touchstone/hook';
import { InputError } from '@touchstone/host';
import {
  type ListedProject,
  listProjects,
  mergeProjects,
  type ProjectOptions,
  releaseProjects,
  unmergeProject,
} from '@touchstone/projects';
import { clearChecked } from '../checked-settings.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { setUp } from '../set-up.js';
import { count } from '../terminal/format.js';
import { colour, oneLine, print, printJson } from '../terminal/terminal.js';
import { withLedger } from '../with-ledger.js';

interface Flags {
  readonly json?: boolean;
}

const MOST_FOLDERS = 8;
const LEFT_OUT = {
  excluded: 'excluded',
  forgotten: 'forgotten',
  held: 'held back, as it may be part of a project that is left out',
};

function projectLines({ id, name, remote, folders, sessions, leftOut, boundTo, merged }: ListedProject): string[] {
  const states = [
    count(sessions, 'session'),
    merged.length > 0 && `${count(merged.length, 'project')} merged in`,
    leftOut && colour.yellow(LEFT_OUT[leftOut]),
    boundTo && `only to ${oneLine(boundTo)}`,
  ];
  const more = folders.length - MOST_FOLDERS;
  const places = [...(remote ? [remote] : []), ...folders.slice(0, MOST_FOLDERS)].map(oneLine);
  return [
    `${colour.cyan(id)}  ${colour.bold(oneLine(name))}  ${states.filter(Boolean).join('; ')}`,
    ...[...places, ...(more > 0 ? [`… and ${count(more, 'more folder')}`] : [])].map((place) => `  ${place}`),
    '',
  ];
}

async function run(
  work: (options: ProjectOptions) => Promise<readonly ListedProject[]>,
  { json }: Flags,
  closing: (projects: readonly ListedProject[]) => string,
): Promise<ExitCode> {
  const { settings, redactor } = setUp();
  const options = { redactor, excludeProjects: settings.excludeProjects, bindings: readBindings() };
  const projects = await withLedger((ledger) => work({ ...options, ledger }), { create: true });
  clearChecked();
  if (json) printJson({ projects });
  else print(...projects.flatMap(projectLines), closing(projects));
  return EXIT.done;
}

export function list(paths: string[], flags: Flags): Promise<ExitCode> {
  return run(
    (options) => listProjects({ ...options, paths }),
    flags,
    (projects) => {
      if (projects.length === 0) return 'No projects yet. `touchstone projects PATH` looks at logs that lie elsewhere.';
      const release = projects.some(({ leftOut }) => leftOut === 'held')
        ? ' `touchstone projects release ID` lets one that is held back be judged.'
        : '';
      return `${count(projects.length, 'project')}. \`touchstone projects merge A B\` joins two that are one repository.${release}`;
    },
  );
}

export function merge(first: string, others: string[], flags: Flags): Promise<ExitCode> {
  return run(
    async (options) => [await mergeProjects([first, ...others], options)],
    flags,
    ([project]) =>
      `Merged. \`touchstone projects unmerge ${project?.merged.length === 1 ? project.id : 'FOLDER'}\` undoes it.`,
  );
}

export function unmerge(project: string, flags: Flags): Promise<ExitCode> {
  return run(
    (options) => unmergeProject(project, options),
    flags,
    (projects) => `They are ${count(projects.length, 'project')} again.`,
  );
}

export function release(names: string[], flags: Flags & { readonly all?: boolean }): Promise<ExitCode> {
  if (names.length > 0 === Boolean(flags.all))
    throw new InputError(
      'Name the projects to release, or give --all: `touchstone projects` shows which are held back.',
    );
  return run(
    (options) => releaseProjects(names, options),
    flags,
    (projects) => (projects.length > 0 ? 'Released. The next pass judges their sessions.' : 'Nothing is held back.'),
  );
}
