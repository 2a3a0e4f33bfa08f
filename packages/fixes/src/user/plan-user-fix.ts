import { isAbsolute } from 'node:path';
import { AGENT_VARIABLES } from '@touchstone/config';
import { InputError, now, orUndefined } from '@touchstone/host';
import { type Ledger, redactFinding, type StoredProject, type StoredUserFix, UnknownIdError } from '@touchstone/ledger';
import { Grouping, readWhole, resolveProblem, summariseProblem } from '@touchstone/problems';
import { Projects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { ProjectFiles } from '../apply/project-files.js';
import { readInstructions } from '../apply/read-instructions.js';
import { withImports } from '../apply/readers.js';
import { isInPlace, makeReceipt, receiptSchema, undoReceipt } from '../apply/receipt.js';
import { chooseRule, ruleLine, rulePoints } from '../apply/rule-line.js';
import { stageFor } from '../apply/stage-instruction.js';
import { type FollowUp, followUp } from '../follow-up/follow-up.js';
import { fixesOf } from '../plan-undo.js';
import { readProposal } from '../propose/proposal.js';
import { projectTextFinder } from './project-text.js';
import { changesTo, saveAll, USER_AGENTS, type UserFile, userFile, userReceiptSchema } from './user-files.js';

export interface UserFixOptions {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
}

/** A change to the person's own instruction files. All of its text is redacted. */
export interface UserChange {
  readonly problem: string;
  /** The rule. */
  readonly summary: string;
  readonly notes: readonly string[];
  readonly diff: string;
  /** The whole path of every file that it writes. */
  readonly files: readonly string[];
}

/** A habit's rule for every project. */
export interface UserFix extends UserChange {
  readonly title: string;
  /** Where the habit was seen. */
  readonly projects: readonly StoredProject[];
  /** The follow-up counts the sessions of every project. */
  readonly applied?: { readonly appliedAt: string; readonly followUp: FollowUp };
}

const partsOf = (fix: StoredUserFix | undefined): ReturnType<typeof userReceiptSchema.parse> =>
  userReceiptSchema.parse(fix?.receipt ?? []);
const standingParts = (fix: StoredUserFix | undefined): ReturnType<typeof partsOf> =>
  partsOf(fix).filter(({ agent, name, receipt }) => isInPlace(userFile(agent, name).files, receipt));

/** Whether none of the person's own files holds a fix any more. One that cannot be read is taken to. */
export const isUserFixTakenOut = (fix: StoredUserFix): boolean => orUndefined(() => standingParts(fix).length) === 0;

const oneText = (text: string): string =>
  rulePoints(text)
    .map((point) => point.text)
    .join(' ');

/** The first wording that holds no project's text: a proposal's general one, its own, or else one of the judge's. */
async function chooseText(
  problem: { readonly id: string; readonly projects: readonly StoredProject[] },
  outlines: Parameters<typeof readWhole>[1],
  { ledger, redactor }: UserFixOptions,
): Promise<string> {
  const projects = await Projects.read(ledger, redactor);
  const all = (await readWhole(ledger, outlines)).map((finding) => redactFinding(finding, redactor));
  const applied = (await ledger.fixes.list()).flatMap(({ receipt }) => receiptSchema.parse(receipt).additions);
  // What Touchstone itself wrote into a project is not that project's text.
  const withoutFixes = ({ path, text }: { path: string; text: string }): string => {
    const files = new ProjectFiles();
    files.write(path, text);
    undoReceipt(files, { additions: applied.filter((one) => 'passage' in one || 'lineHash' in one), traces: [] });
    return files.read(path) ?? '';
  };
  const known = [];
  for (const project of problem.projects) {
    const own = all.filter((finding) => finding.project.id === project.id);
    const findings = [];
    for (const { id } of own) findings.push(redactFinding(await ledger.findings.get(id), redactor));
    const [root] = projects.checkouts(project.id, []);
    const files = root ? readInstructions(root, USER_AGENTS).filter(({ path }) => !isAbsolute(path)) : [];
    const proposal = await readProposal(ledger, project.id, { id: problem.id, findingIds: own.map(({ id }) => id) });
    known.push({ project, findings, instructions: files.map(withoutFixes), proposed: proposal?.instruction });
  }
  const find = projectTextFinder(known);
  const proposed = [...known.map((one) => one.proposed?.general), ...known.map((one) => one.proposed?.text)]
    .map((text) => redactor.redact(text ?? ''))
    .filter(oneText);
  const rules = all.map(({ fix }) => ruleLine(fix));
  const text = proposed.find((one) => !find(oneText(one))) ?? chooseRule(rules.filter((rule) => !find(rule)));
  if (text) return text;

  const best = proposed[0] ?? chooseRule(rules);
  const why = best
    ? `The rule for this problem holds ${find(oneText(best))}, which may belong to one project, and your own files are read in all of them`
    : 'The judge gave no short rule for this problem';
  const general =
    proposed.length > 0
      ? 'write a general rule by hand'
      : `run \`touchstone propose ${problem.id}\` for a general wording`;
  throw new InputError(`${why}: ${general}, or leave out --user to fix one project.`);
}

/** Works out a habit's rule for the person's own instruction files. Nothing is written until `apply`. */
export async function planUserFix(
  id: string,
  options: UserFixOptions,
): Promise<{ readonly fix: UserFix; apply(): Promise<UserFix> }> {
  const { ledger, redactor } = options;
  const grouping = await Grouping.read(ledger);
  const { id: problemId } = await resolveProblem(ledger, grouping, id);
  // A teammate's words have no place in files that every project reads.
  const outlined = grouping
    .keeping(({ person }) => person === undefined)
    .problems()
    .find((one) => one.id === problemId);
  if (!outlined)
    throw new InputError(
      'Only teammates have had this problem, and --user takes a rule from your own findings alone: leave it out to fix one project.',
    );
  const problem = summariseProblem(outlined, redactor);
  const { projects, title } = problem;
  const findingIds = outlined.findings.map((finding) => finding.id);
  const sessions = await ledger.logs.judgedSessions();
  const affected = new Set(outlined.findings.map(({ session }) => session));
  const had = new Set(sessions.flatMap((one) => (affected.has(one.id) ? (one.agent ?? 'claude-code') : [])));
  const targets = USER_AGENTS.filter((agent) => had.has(agent)).map((agent) => userFile(agent));
  if (targets.length === 0) throw new InputError('No agent that had this habit has a file for --user: leave it out.');

  const stored = await ledger.fixes.user.list();
  const earlier = stored.find(
    (fix) => fix.problemId === problem.id || fix.findingIds.some((one) => findingIds.includes(one)),
  );
  const kept = standingParts(earlier);
  const open = targets
    .filter(({ place }, index) => targets.findIndex((other) => other.place === place) === index)
    .filter(({ place, agent }) => !kept.some((part) => part.place === place || part.agent === agent));
  const standing = kept.length > 0 ? earlier : undefined;
  const text =
    open.length === 0
      ? redactor.redact(standing?.summary || 'Its words were forgotten with their session')
      : await chooseText(problem, outlined.findings, options);

  const parts = open.map((target) => {
    const { file, files } = target;
    if (files.root === undefined)
      throw new InputError(`The folder for ${redactor.redact(target.path)} was not found: make it, and try again.`);
    const reader = {
      home: file,
      loaded: ['claude-code', 'gemini'].includes(target.agent) ? withImports(files, [file]) : [],
    };
    return { ...target, ...stageFor([reader], { text, replaces: '', heading: '' }, files) };
  });
  const changed = parts.filter(({ additions }) => additions.length > 0);
  const notes = parts.flatMap((part) => part.notes);
  if (projects.length === 1 && changed.length > 0)
    notes.push('This habit was seen in one project only. Without --user, the fix would bind that project alone.');
  if (kept.length < partsOf(earlier).length)
    notes.push('This fix was applied before, but has since been reworded or taken out of a file.');

  const followed = (appliedAt: string): UserFix['applied'] => ({
    appliedAt,
    followUp: followUp({ problem: outlined, appliedAt, sessions }),
  });
  const fix: UserFix = {
    ...{ problem: problem.id, title, projects, summary: oneText(text) },
    notes: notes.map((note) => redactor.redact(note)),
    ...changesTo(changed, redactor),
    applied: standing && followed(standing.appliedAt),
  };

  async function apply(): Promise<UserFix> {
    const receipts = changed.map(({ agent, name, place, files, additions }) => {
      const others = stored.flatMap(partsOf).flatMap((part) => (part.place === place ? part.receipt : []));
      return { agent, name, place, receipt: makeReceipt(files, additions, others) };
    });
    const appliedAt = standing?.appliedAt ?? new Date(now()).toISOString();
    const record = { summary: fix.summary, findingIds, appliedAt, receipt: [...kept, ...receipts] };
    await saveAll(changed, () => ledger.fixes.user.set(earlier?.problemId ?? problem.id, record));
    return { ...fix, applied: followed(appliedAt) };
  }
  return { fix, apply };
}

/** Works out what taking a rule out of the person's own files would change. Nothing is written until `undo`. */
export async function planUserUndo(
  id: string,
  { ledger, redactor }: UserFixOptions,
): Promise<UserChange & { undo(): Promise<void> }> {
  const [stored] = await fixesOf(id, await ledger.fixes.user.list(), ledger, await Grouping.read(ledger));
  if (!stored) throw new UnknownIdError(`No fix for "${id}" is in your own files, so there is nothing to undo.`);
  const notes: string[] = [];
  const parts = partsOf(stored).map(({ agent, name, place, receipt }): UserFile & { folders: string[] } => {
    const target = userFile(agent, name);
    if (!isInPlace(target.files, receipt)) {
      const variable = AGENT_VARIABLES[agent];
      if (target.place !== place)
        throw new InputError(`This fix went into another ${name}: set ${variable} as it was then, and try again.`);
      notes.push(`The rule in ${target.file} has been reworded or removed since, and is left as it is.`);
    }
    undoReceipt(target.files, receipt);
    return { ...target, folders: receipt.folders };
  });
  return {
    problem: stored.problemId,
    summary: redactor.redact(stored.summary || 'Its words were forgotten with their session'),
    notes: notes.map((note) => redactor.redact(note)),
    ...changesTo(parts, redactor),
    async undo() {
      await saveAll(parts, () => ledger.fixes.user.set(stored.problemId, undefined));
      for (const { files, folders } of parts) for (const folder of folders) files.removeIfEmpty(folder);
    },
  };
}
