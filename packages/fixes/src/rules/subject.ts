import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { CHECKED_AGENTS, type Check } from '@touchstone/checks';
import { absolutePath, homeFolder, InputError, realOrGiven } from '@touchstone/host';
import type { StoredProject } from '@touchstone/ledger';
import { type ConsentOptions, LeftOut, Projects } from '@touchstone/projects';
import { checkoutOf } from '@touchstone/transcripts';
import { readInstructions } from '../apply/read-instructions.js';
import { type History, type HistoryOptions, historyOf } from '../backtest/project-history.js';
import type { Instructions } from '../derive/same-rule.js';
import type { TriedCheck } from '../propose/proposal.js';

export interface RulesOptions extends Pick<HistoryOptions, 'ledger' | 'redactor' | 'paths'>, ConsentOptions {
  /** The project, or a folder in it. */
  readonly folder?: string;
  readonly signal?: AbortSignal;
}

/** A model's reading of one instruction file, as it is stored. */
export interface Reading {
  /** Of the text that was read. */
  readonly hash: string;
  readonly model: string;
  /** An ISO time. */
  readonly readAt: string;
  readonly rules: readonly {
    readonly quote: string;
    readonly checks: readonly Check[];
    /** What was wrong with the checks that the model wrote. */
    readonly faults: readonly string[];
  }[];
  /** How many quotes were not in the file. */
  readonly dropped: number;
  /** By `fingerprint`, how the checks fared that were tried for enforcing. */
  readonly tried?: Readonly<Record<string, TriedCheck>>;
}

/** A project whose rules are audited. */
export interface Subject {
  readonly root: string;
  readonly project: StoredProject;
  readonly projects: Projects;
  readonly history: History;
  /** Masked. A file has a reading only while its text is the one that was read. */
  readonly files: readonly (Instructions & { readonly reading?: Reading })[];
  /** Why nothing of it may go to the destination. */
  readonly withheld?: string;
}

export const fingerprint = (value: unknown): string => hash('sha256', JSON.stringify(value));

/** The instruction files that some agents may read, less the person's own, which are not the project's. */
export const projectInstructions = (root: string, agents: readonly string[]): Instructions[] =>
  readInstructions(root, agents).filter(({ path, text }) => !isAbsolute(path) && text.trim());

function rootOf(folder = '.'): string {
  const start = absolutePath(folder);
  if (!statSync(start, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${start} is not a folder: name the project's folder, and then any logs.`);
  const root = realOrGiven(checkoutOf(realOrGiven(start)) ?? start);
  if (root === realOrGiven(homeFolder()))
    throw new InputError("Your home folder is no project: name one project's folder.");
  return root;
}

/** With a destination, the history holds only what may be sent there. */
export async function readSubject(options: RulesOptions): Promise<Subject> {
  const { ledger, redactor, paths = [] } = options;
  const root = rootOf(options.folder);
  // One file is often a link to another.
  const found = projectInstructions(root, CHECKED_AGENTS).filter(
    ({ text }, index, all) => all.findIndex((other) => other.text === text) === index,
  );
  if (found.length === 0)
    throw new InputError(
      `${root} has no CLAUDE.md or AGENTS.md, nor another agent's instruction file: name the folder of a project that has one.`,
    );
  const projects = await Projects.read(ledger, redactor);
  const leftOut = new LeftOut(projects, options, (await ledger.forgotten()).projects);
  const sighting = projects.see({ cwd: root });
  const own = (): StoredProject => projects.project(sighting.id);
  const history = await historyOf(
    () => [own()],
    { ledger, redactor, paths, leftOut, onlyPaths: paths.length > 0 },
    projects,
  );
  const project = own();
  const verdict = leftOut.verdict(sighting);
  if (leftOut.coversProject(project.id) || verdict?.reason === 'excluded' || verdict?.reason === 'forgotten')
    throw new InputError(`${root} is under exclude_projects in config.yaml, or was forgotten, so it is not read.`);
  const withheld =
    verdict?.reason === 'bound'
      ? `This project goes only to ${verdict.binding.destination}, so nothing was sent: --ignore-binding overrides that.`
      : verdict &&
        `This folder may belong to ${verdict.suspect}, so nothing was sent: \`touchstone projects\` can release it.`;
  const readings = await ledger.drafts.list<Reading>(project.id, 'audit');
  const files = found.map((file) => {
    const [path, text] = [redactor.redact(file.path.replaceAll('\\', '/')), redactor.redact(file.text)];
    const reading = readings.get(path);
    return { path, text, reading: reading?.hash === fingerprint(text) ? reading : undefined };
  });
  return { root, project, projects, history, files, withheld };
}
