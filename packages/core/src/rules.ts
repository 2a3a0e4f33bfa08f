import { readFileSync } from 'node:fs';
import {
  type Audit,
  auditRules,
  CHECKS_SCRIPT,
  type Enforcement,
  FIRINGS_PROMPT,
  offeredChecks,
  ProjectFiles,
  planEnforcement,
  planReading,
  RULES_PROMPT,
  type RuleCalls,
  type RuleOffer,
  stageChecks,
  unifiedDiff,
} from '@touchstone/fixes';
import { LeftOut, Projects, peekAll } from '@touchstone/projects';
import { unrecognisedAmong } from '@touchstone/transcripts';
import type { ChecksChange } from './checks.js';
import { type SendPlan, type SendRequest, type Sent, send } from './send.js';
import { setUp, shipped } from './set-up.js';
import { withLedger } from './store.js';

export type RulesPlan = SendPlan & RuleCalls['plan'];
type Asked = Sent<RulesPlan, Awaited<ReturnType<RuleCalls['work']>>>;

export interface RulesRequest extends SendRequest<RulesPlan> {
  /** The project, or a folder in it. The default is the working folder. */
  readonly folder?: string;
  /** Logs, and folders of them. The default is those that the agents' folders or the store name. */
  readonly paths?: readonly string[];
  /** Has the model read the files again, though they have not changed. */
  readonly reread?: boolean;
}

export interface EnforceRequest extends Omit<RulesRequest, 'reread'> {
  /** How many of the most broken rules are tried. */
  readonly limit?: number;
}

export interface RulesResult extends Asked {
  /** There is none if the call was interrupted. */
  readonly audit?: Audit;
}

export interface EnforceResult extends Asked {
  readonly offers: readonly RuleOffer[];
  /** What enforcing the checks that earned it would write, if any did. */
  readonly change?: Pick<ChecksChange, 'root' | 'files' | 'diff' | 'notes'>;
  /** Writes exactly that. */
  apply(): void;
}

/** Counts how often each rule of a project's instruction files applied and was broken. Only a changed file needs a model. */
export async function rules(request: RulesRequest = {}): Promise<RulesResult> {
  const { folder, paths = [], reread, signal } = request;
  for (const fault of await unrecognisedAmong(paths)) request.onWarning?.(fault);
  const sent: Asked = await send(request, { rules: RULES_PROMPT }, (tools) =>
    planReading({ ...tools, folder, paths, reread }),
  );
  return signal?.aborted ? sent : { ...sent, audit: await countRules(request) };
}

/** The audit alone, from the readings that are stored. It calls no model, so a file that has changed has no rules in it. */
export function countRules({
  folder,
  paths,
  signal,
}: Pick<RulesRequest, 'folder' | 'paths' | 'signal'> = {}): Promise<Audit> {
  const { settings, redactor } = setUp();
  // Counting sends nothing, so a binding leaves nothing out of it.
  const { excludeProjects } = settings;
  return withLedger((ledger) => auditRules({ ledger, redactor, excludeProjects, folder, paths, signal }));
}

/** The projects whose instruction files a model has read. `folder` is not masked, and is absent if it is not on this machine. */
export function auditedProjects(): Promise<{ id: string; name: string; folder?: string }[]> {
  const { settings, redactor } = setUp();
  return withLedger(async (ledger) => {
    const projects = await Projects.read(ledger, redactor);
    const ids = await ledger.drafts.projectIds('audit');
    // A project that was never judged is known only by its logs.
    const hints = ids.some((id) => projects.checkouts(id).length === 0) ? await peekAll() : [];
    projects.seeAll(hints);
    const { excludeProjects } = settings;
    const leftOut = new LeftOut(projects, { excludeProjects }, (await ledger.forgotten()).projects);
    const folders = [...new Set(hints.flatMap(({ cwd }) => cwd ?? []))];
    return [...new Set(ids.map((id) => projects.book.head(id)))]
      .filter((id) => !leftOut.coversProject(id))
      .map((id) => ({ id, name: projects.project(id).name, folder: projects.checkouts(id, folders)[0] }))
      .sort((a, b) => a.name.localeCompare(b.name));
  });
}

/** Tries the checks of an audit's most broken rules, and offers those that earn their place. It changes no project. */
export async function enforceRules(audit: Audit, request: EnforceRequest = {}): Promise<EnforceResult> {
  const { folder, paths, limit } = request;
  let planned: Enforcement | undefined;
  const sent: Asked = await send(request, { firings: FIRINGS_PROMPT }, async (tools) => {
    planned = await planEnforcement(audit, { ...tools, folder, paths, limit });
    return planned;
  });
  const offers = planned?.offers() ?? [];
  const checks = offers.flatMap(offeredChecks);
  if (!planned || checks.length === 0) return { ...sent, offers, apply: () => {} };
  const files = new ProjectFiles(planned.root);
  const script = readFileSync(shipped(CHECKS_SCRIPT), 'utf8');
  const { notes } = stageChecks(checks, { files, agents: planned.agents, script });
  const { redactor } = setUp();
  const change = {
    root: redactor.redact(planned.root),
    files: files.changes.map(({ file }) => file),
    diff: unifiedDiff(files.changes, redactor),
    notes,
  };
  return { ...sent, offers, change, apply: () => files.save() };
}
