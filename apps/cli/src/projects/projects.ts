import type { ListedProject } from '@touchstone/core';
import { InputError } from '@touchstone/host';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { count } from '../terminal/format.js';
import { colour, oneLine, print, printJson } from '../terminal/terminal.js';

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
    sessions > 0 ? count(sessions, 'session') : 'no session judged yet',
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

function show(projects: readonly ListedProject[], { json }: Flags, closing: string): ExitCode {
  if (json) printJson({ projects });
  else print(...projects.flatMap(projectLines), closing);
  return EXIT.done;
}

export async function list(paths: string[], flags: Flags): Promise<ExitCode> {
  const projects = await touchstone.projects({ paths });
  if (projects.length === 0)
    return show([], flags, 'No projects yet. `touchstone projects PATH` looks at logs that lie elsewhere.');
  const isHeld = projects.some(({ leftOut }) => leftOut === 'held');
  const release = isHeld ? ' `touchstone projects release ID` lets one that is held back be judged.' : '';
  return show(
    projects,
    flags,
    `${count(projects.length, 'project')}. \`touchstone projects merge A B\` joins two that are one repository.${release}`,
  );
}

export async function merge(first: string, others: string[], flags: Flags): Promise<ExitCode> {
  const project = await touchstone.mergeProjects([first, ...others]);
  return show(
    [project],
    flags,
    `Merged. \`touchstone projects unmerge ${project.merged.length === 1 ? project.id : 'FOLDER'}\` undoes it.`,
  );
}

export async function unmerge(project: string, flags: Flags): Promise<ExitCode> {
  const projects = await touchstone.unmergeProject(project);
  return show(projects, flags, `They are ${count(projects.length, 'project')} again.`);
}

export async function release(names: string[], flags: Flags & { readonly all?: boolean }): Promise<ExitCode> {
  if (names.length > 0 === Boolean(flags.all))
    throw new InputError(
      'Name the projects to release, or give --all: `touchstone projects` shows which are held back.',
    );
  const projects = await touchstone.releaseProjects(names);
  return show(
    projects,
    flags,
    projects.length > 0 ? 'Released. The next pass judges their sessions.' : 'Nothing is held back.',
  );
}
