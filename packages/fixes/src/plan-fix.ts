import { realpathSync } from 'node:fs';
import { homeFolder, now } from '@touchstone/host';
import type { StoredFinding, StoredFix, StoredProject } from '@touchstone/ledger';
import { redactFinding } from '@touchstone/ledger';
import { Grouping, readWhole, resolveProblem, summariseProblem } from '@touchstone/problems';
import { Projects } from '@touchstone/projects';
import { type Agent, projectIdOf } from '@touchstone/transcripts';
import { ProjectFiles } from './apply/project-files.js';
import { readInstructions } from './apply/read-instructions.js';
import { checksHeld, isInPlace, makeReceipt, receiptSchema } from './apply/receipt.js';
import { unifiedDiff } from './apply/unified-diff.js';
import type { Backtest } from './backtest/backtest.js';
import type { Incident } from './backtest/incident.js';
import { type History, type HistoryOptions, projectHistory } from './backtest/project-history.js';
import { type Reach, reachOf } from './backtest/reach.js';
import { readIncidents, storedIncident } from './backtest/read-incidents.js';
import { chooseProject, foldersMeant } from './choose-project.js';
import { chooseRemedy, type Remedy } from './derive/choose-remedy.js';
import type { FollowedChecks } from './follow-up/follow-checks.js';
import { type AppliedFix, describeFix } from './follow-up/follow-fixes.js';
import { followReceipt } from './follow-up/follow-receipt.js';
import { needsChecks } from './guard/as-check.js';
import { asChecks, derivedOffer, type Offer, proposedOffer, redactAll } from './offer.js';
import { type Proposal, readProposal } from './propose/proposal.js';

export interface FixOptions extends HistoryOptions {
  /** A name, an id or a path, for a problem that is in several projects. */
  readonly project?: string;
  /** The text of the hook's script: `runGuard`, bundled. */
  readonly script: string;
  /** The text of the script that runs checks. Without it, a stored proposal is passed over. */
  readonly checksScript?: string;
}

/** A problem's fix in one project. All of its text is redacted, and comes from that project. */
export interface Fix {
  readonly problem: string;
  readonly title: string;
  readonly project: StoredProject;
  readonly otherProjects: readonly StoredProject[];
  readonly findings: readonly string[];
  readonly kind: Remedy['kind'];
  readonly summary: string;
  readonly notes: readonly string[];
  /** Empty when there is nothing to add. */
  readonly diff: string;
  /** Every file that applying it writes. */
  readonly files: readonly string[];
  readonly backtest?: Backtest & { readonly logsGone: History['gone']; readonly logsOf?: readonly Reach[] };
  /** What `propose` stored for it, if anything. */
  readonly proposal?: Proposal;
  readonly applied?: AppliedFix;
  /** What its checks have done since it was applied. */
  readonly firings?: FollowedChecks;
}

export interface FixPlan {
  readonly fix: Fix;
  /** Why it cannot be applied here, if it cannot. */
  readonly obstacle?: string;
  /** Writes the files and records the fix, or does neither. */
  apply(): Promise<AppliedFix>;
}

async function incidentsOf(
  findings: readonly StoredFinding[],
  { logs }: History,
  { ledger, redactor }: FixOptions,
): Promise<Incident[]> {
  const found = new Map<StoredFinding, Incident>();
  for (const log of logs) {
    const own = findings.filter((finding) => finding.session === log.session && !found.has(finding));
    if (own.length > 0)
      for (const incident of await readIncidents(log.open(), own)) found.set(incident.finding, incident);
  }
  const stored = async (finding: StoredFinding): Promise<Incident> =>
    storedIncident(finding, redactFinding(await ledger.findings.get(finding.id), redactor).context);
  return Promise.all(findings.map((finding) => found.get(finding) ?? stored(finding)));
}

/** What the project's latest session had loaded, which stands in for its files where those are out of reach. */
export async function loggedInstructions(
  { logs }: History,
  { ledger, redactor }: HistoryOptions,
): Promise<{ path: string; text: string }[]> {
  for (const { info } of logs.toReversed()) {
    const files = (await ledger.logs.sources(info.path)).filter(
      ({ kind, name }) => kind === 'instruction' && name.endsWith('.md'),
    );
    if (files.length > 0) return files.map(({ name, text }) => ({ path: redactor.redact(name), text }));
  }
  return [];
}

/** A problem's title, unless that may hold the words of another project. One of its findings' own then stands in. */
export function titleIn(grouping: Grouping, problemId: string, projectId: string): string {
  const problems = grouping.titledWithin([projectId]).problems({ projectIds: [projectId] });
  return problems.find(({ id }) => id === problemId)?.title ?? '';
}

function obstacleAt(root: string | undefined, project: StoredProject): string | undefined {
  if (root === undefined)
    return `${project.root || project.name} was not found on this machine, so the fix cannot be applied here: run this in the project's folder, on the machine that has it.`;
  if (root === realpathSync.native(homeFolder()))
    return 'These sessions ran in your home folder, where a fix would bind every project: make the change by hand if you want that.';
  return undefined;
}

/** Works out a problem's fix and tests it on the project's history. Nothing is written until `apply`. */
export async function planFix(id: string, options: FixOptions): Promise<FixPlan> {
  const { ledger, redactor, script, checksScript } = options;
  const revision = await ledger.revision();
  const grouping = await Grouping.read(ledger);
  const outlined = await resolveProblem(ledger, grouping, id);
  const problem = summariseProblem(outlined, redactor);
  const projects = await Projects.read(ledger, redactor);
  const project = chooseProject(problem.projects, options.project, projects);
  const local = outlined.findings.filter((finding) => finding.project.id === project.id);
  const findings = (await readWhole(ledger, local)).map((finding) => redactFinding(finding, redactor));
  const findingIds = findings.map((finding) => finding.id);
  const title = redactor.redact(titleIn(grouping, problem.id, project.id));

  const history = await projectHistory(project, options, projects);
  const proposal = checksScript ? await readProposal(ledger, project.id, { id: problem.id, findingIds }) : undefined;
  const proposed = proposal && proposedOffer(proposal, checksScript ?? '');
  const incidents = proposed ? [] : await incidentsOf(findings, history, options);
  const [root] = projects.checkouts(project.id, foldersMeant(options.project));
  const folderId = root && projectIdOf(root);
  const obstacle = obstacleAt(root, project);
  const files = new ProjectFiles(obstacle ? undefined : root);
  const agents = new Set<Agent>(history.logs.map(({ info }) => info.agent));
  for (const { agent } of history.gone) agents.add(agent ?? 'claude-code');
  const imported = new Set(findings.flatMap(({ person, session }) => (person ? session : [])));
  for (const { id: session, agent } of imported.size > 0 ? await ledger.logs.judgedSessions({ team: true }) : [])
    if (agent && imported.has(session)) agents.add(agent);

  const inProject = (await ledger.fixes.list()).filter((fix) => fix.project.id === project.id);
  const siblings = inProject.filter((fix) => !root || (fix.folderId ?? project.id) === folderId);
  const held = new Set(findingIds);
  const isSame = (fix: StoredFix): boolean =>
    fix.problemId === problem.id || fix.findingIds.some((one) => held.has(one));
  const inOtherClone = inProject.find((fix) => isSame(fix) && !siblings.includes(fix));
  // A fix from another clone may have reached this one through git.
  const pulled = inOtherClone && isInPlace(files, receiptSchema.parse(inOtherClone.receipt)) ? inOtherClone : undefined;
  // Problems that have been merged may each have a fix, and the id that was given says which is meant.
  const same = siblings.filter(isSame);
  const earlier = same.find(({ problemId }) => problemId.startsWith(id.trim().toLowerCase())) ?? same[0] ?? pulled;
  const kept = earlier && (obstacle || isInPlace(files, receiptSchema.parse(earlier.receipt))) ? earlier : undefined;
  const instructions = root ? readInstructions(root, [...agents]) : await loggedInstructions(history, options);
  const masked = instructions.map((file) => ({ ...file, text: redactor.redact(file.text) }));
  const derive = (): Offer => {
    const chosen = chooseRemedy(incidents, masked);
    const offer = derivedOffer(
      chosen,
      findings.map(({ at }) => at),
    );
    return 'rules' in chosen && checksScript && needsChecks([...agents])
      ? asChecks(offer, chosen.rules, checksScript)
      : offer;
  };
  const remedy = proposed ?? derive();
  const { additions, notes } =
    kept && !remedy.follows(kept.appliedAt)
      ? { additions: [], notes: [] }
      : remedy.stage({
          files,
          agents: [...agents],
          incidents,
          script,
          shared: checksHeld(siblings.filter((fix) => fix !== earlier)),
        });
  const unseen = findingIds.filter((one) => proposal && !proposal.findingIds.includes(one)).length;
  if (unseen > 0)
    notes.push(
      `The proposal was made without ${unseen} of these incidents: \`touchstone propose ${problem.id}\` writes it anew.`,
    );
  for (const other of same.filter((fix) => fix !== earlier))
    notes.push(`The fix of ${other.problemId}, which is now part of this problem, is applied too: ${other.summary}`);
  const teammates = [...new Set(findings.flatMap(({ person }) => person ?? []))].sort();
  if (teammates.length > 0 && additions.length > 0)
    notes.push(
      `This rests on findings imported from ${teammates.join(', ')}, whose words the diff may hold and whose logs are not here to check: read it before you apply it.`,
    );
  if (findings.length === 1 && additions.length > 0) notes.push('This rests on one incident in this project.');
  if (earlier && !kept)
    notes.push('This fix was applied before, but part of it has since been taken out of the project.');
  if (inOtherClone && !earlier) notes.push('This fix was applied in another clone, and has not reached this one.');
  if (obstacle && additions.length > 0) notes.push(`${obstacle} The diff is against an empty project.`);

  const standing = kept && additions.length === 0 ? await describeFix(ledger, redactor, kept, grouping) : undefined;
  const isForgotten = async (key: string): Promise<boolean> =>
    (await ledger.logs.judgedIn([key])).get(key)?.session === null;
  const sessions = history.logs.map((log) => log.open());
  const tested =
    standing?.kind === 'rule'
      ? undefined
      : redactAll(await remedy.backtest({ incidents, sessions, isForgotten }), redactor);
  const firings =
    kept &&
    (await followReceipt(receiptSchema.parse(kept.receipt), new ProjectFiles(files.root), history, kept.appliedAt));
  const fix: Fix = {
    problem: problem.id,
    title,
    project: root ? { ...project, root: redactor.redact(root) } : project,
    otherProjects: problem.projects.filter((other) => other !== project),
    findings: findingIds,
    kind: standing?.kind ?? (additions.length > 0 ? remedy.kind : 'none'),
    summary: standing?.summary ?? redactor.redact(remedy.summary),
    notes: notes.map((note) => redactor.redact(note)),
    diff: unifiedDiff(files.changes, redactor),
    files: files.changes.map(({ file }) => file),
    backtest: tested && {
      ...tested,
      logsGone: history.gone,
      logsOf: await reachOf(ledger, redactor, history.logs, { projectIds: [project.id] }),
    },
    proposal: redactAll(proposal, redactor),
    firings: redactAll(firings, redactor),
    applied: kept && (standing ?? (await describeFix(ledger, redactor, kept, grouping))),
  };

  async function apply(): Promise<AppliedFix> {
    if (obstacle || remedy.kind === 'none') throw new RangeError('This fix cannot be applied.');
    const receipt = makeReceipt(
      files,
      additions,
      siblings.map((sibling) => receiptSchema.parse(sibling.receipt)),
    );
    if (earlier) receipt.additions.push(...receiptSchema.parse(earlier.receipt).additions);
    const stored: StoredFix = {
      problemId: earlier?.problemId ?? problem.id,
      project,
      folderId,
      findingIds,
      kind: remedy.kind,
      title,
      summary: fix.summary,
      appliedAt: new Date(now()).toISOString(),
      receipt,
    };
    projects.see({ cwd: root });
    // A pass may have run while the person was deciding.
    const isCurrent = (await ledger.revision()) === revision;
    files.save();
    try {
      await ledger.fixes.record(stored);
      await projects.save(ledger);
    } catch (error) {
      files.revert();
      throw error;
    }
    return describeFix(ledger, redactor, stored, isCurrent ? grouping : undefined);
  }
  return { fix, obstacle, apply };
}
