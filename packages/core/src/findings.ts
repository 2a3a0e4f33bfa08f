import { InputError } from '@touchstone/host';
import { type ContextLine, DIMENSIONS, isDimension } from '@touchstone/judge';
import { type ForgetTarget, type Mark, redactFinding, type StoredFinding } from '@touchstone/ledger';
import { resolveForgetTarget } from '@touchstone/pass';
import { markFindings } from '@touchstone/problems';
import { resolveProjects } from '@touchstone/projects';
import { findTeammate } from '@touchstone/team';
import { clearChecked } from './judge/idle.js';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';

export interface FindingsRequest {
  /** A name, an id or a path. */
  readonly project?: string;
  readonly since?: Date;
  readonly dimension?: string;
  readonly session?: string;
  /** Only the findings that were imported from this teammate. */
  readonly person?: string;
  /** Leaves out all that were imported. */
  readonly own?: boolean;
  readonly limit?: number;
  /** Includes dismissed findings. */
  readonly all?: boolean;
  /** Takes the findings a page at a time in place of the result, so that a long list is never held whole. False stops. */
  readonly onPage?: (page: readonly StoredFinding[]) => boolean | Promise<boolean>;
}

export interface FindingsResult {
  /** Newest first. */
  readonly findings: readonly StoredFinding[];
  /** How many match, whatever the limit. */
  readonly total: number;
  /** How many the store holds, dismissed or not. */
  readonly stored: number;
}

export type FindingInContext = StoredFinding & { readonly context: readonly ContextLine[] };

export interface ForgetRequest {
  readonly session?: string;
  readonly project?: string;
  readonly confirm?: (target: Forgettable) => boolean | Promise<boolean>;
}

export interface Forgettable extends Pick<ForgetTarget, 'kind' | 'id'> {
  readonly name: string;
}

/** Lists findings, masked by today's rules. */
export async function findings(request: FindingsRequest = {}): Promise<FindingsResult> {
  const { project, limit, onPage } = request;
  const dimension = request.dimension?.toLowerCase();
  if (dimension !== undefined && !isDimension(dimension)) {
    throw new InputError(`There is no dimension "${dimension}": use one of ${DIMENSIONS.join(', ')}.`);
  }
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    const projects = project === undefined ? undefined : await resolveProjects(ledger, redactor, project);
    const session = request.session && (await ledger.logs.fullSessionId(request.session));
    const projectIds = projects?.map(({ id }) => id);
    const filter = {
      projectIds,
      session,
      dimension,
      limit,
      since: request.since?.toISOString(),
      dismissed: request.all,
      team: !request.own,
      sources: request.person === undefined ? undefined : (await findTeammate(ledger, request.person)).sources,
    };
    const kept: StoredFinding[] = [];
    for await (const page of ledger.findings.pages(filter)) {
      const masked = page.map((finding) => redactFinding(finding, redactor));
      if (!onPage) kept.push(...masked);
      else if (!(await onPage(masked))) break;
    }
    const stored = Object.values(await ledger.findings.counts({ team: true })).reduce((sum, count) => sum + count);
    return { findings: kept, total: await ledger.findings.count(filter), stored };
  });
}

/** One finding, by its id or the start of that, with the turns around its quotes. */
export async function finding(id: string): Promise<FindingInContext> {
  const { redactor } = setUp();
  return redactFinding(await withLedger((ledger) => ledger.findings.get(id)), redactor);
}

/** Confirms or dismisses findings or whole problems, or with null takes their marks off. Returns the findings' ids. */
export function mark(ids: readonly string[], as: Mark | null): Promise<string[]> {
  return withLedger((ledger) => markFindings(ledger, ids, as));
}

/** Removes a session or a project from the store for good. Undefined if `confirm` said no. */
export async function forget({
  confirm,
  ...given
}: ForgetRequest): Promise<(Forgettable & { logs: number; findings: number; answers: number }) | undefined> {
  const { redactor } = setUp();
  return withLedger(
    async (ledger) => {
      const target = await resolveForgetTarget(ledger, redactor, given);
      const { kind, id, name } = target;
      if ((await confirm?.({ kind, id, name })) === false) return undefined;
      const removed = await ledger.forget(target);
      clearChecked();
      return { kind, id, name, ...removed };
    },
    { create: true },
  );
}
