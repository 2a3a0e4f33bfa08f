import { sessionLabel } from '@touchstone/batcher';
import { hashPath, type Ledger, redactFinding, type StoredFinding, type StoredLog } from '@touchstone/ledger';
import { findUnread, sizeElsewhere } from '@touchstone/pass';
import type { Redactor } from '@touchstone/redact';
import { type ComparedSession, type LabelAgreement, labelAgreement } from './label-agreement.js';
import { type MarkPrecision, markPrecision } from './mark-precision.js';
import type { SessionLabel } from './read-labels.js';
import { type TurnAgreement, turnAgreement } from './turn-agreement.js';

export type Coverage = 'whole' | 'part' | 'none';

function coverageOf(rows: readonly StoredLog[], sizeNow: number): Coverage {
  const begun = rows.filter(({ turns }) => turns > 0);
  if (begun.length === 0) return 'none';
  const unfinished = rows.some(
    ({ mtimeMs, deferred, turns, failure }) => deferred || (mtimeMs === null && (turns > 0 || failure)),
  );
  return unfinished || begun.every(({ size }) => size < sizeNow) ? 'part' : 'whole';
}

/** How much has been judged of each session under `paths` or, with none, of each that the store knows. */
async function sessionCoverage(
  ledger: Ledger,
  redactor: Redactor,
  paths: readonly string[],
): Promise<{ coverage: Map<string, Coverage>; warnings: readonly string[] }> {
  const rows = await ledger.logs.list();
  const narrowed = paths.length > 0;
  const stored = new Set(rows.map(({ pathHash }) => pathHash));
  const { logs, found, warnings } = await findUnread(ledger, redactor, {
    paths,
    consider: ({ path }) => narrowed || stored.has(hashPath(path)),
  });
  const sizes = new Map<string, number>();
  const noteSize = (session: string, size: number): void => {
    sizes.set(session, Math.max(sizes.get(session) ?? 0, size));
  };
  const bySession = new Map<string, StoredLog[]>();
  for (const row of rows) {
    if (row.session === null) continue;
    bySession.set(row.session, [...(bySession.get(row.session) ?? []), row]);
    if (found.has(row.pathHash)) noteSize(row.session, row.size);
    else if (!narrowed) noteSize(row.session, sizeElsewhere(row));
  }
  for (const { session, size } of logs) noteSize(session, size);
  const coverage = new Map([...sizes].map(([id, size]) => [id, coverageOf(bySession.get(id) ?? [], size)]));
  return { coverage, warnings };
}

export interface CalibrateOptions {
  readonly ledger: Ledger;
  readonly redactor: Redactor;
  /** Only the sessions of these logs. */
  readonly paths?: readonly string[];
  readonly onWarning?: (message: string) => void;
}

/** The sessions that are in none of the figures. */
export interface SessionsApart {
  readonly notJudged: string[];
  readonly partlyJudged: string[];
  /** Labelled, and not under the paths that were given. */
  readonly outsidePaths: string[];
  /** How many were judged and have no label. */
  readonly unlabelled: number;
}

export type LabelCalibration = LabelAgreement & SessionsApart & { readonly turns: TurnAgreement };

/** The agreement of stored findings with labels, over the sessions that were judged to their end. */
export async function calibrateLabels(
  labels: readonly SessionLabel[],
  options: CalibrateOptions,
): Promise<LabelCalibration> {
  const { ledger, redactor, paths = [], onWarning } = options;
  const { coverage, warnings } = await sessionCoverage(ledger, redactor, paths);
  for (const warning of warnings) onWarning?.(warning);
  const byLowerCase = new Map([...coverage.keys()].map((id) => [id.toLowerCase(), id]));
  const judgedAnywhere = new Set((await ledger.logs.judgedSessions()).map(({ id }) => id.toLowerCase()));
  const unlabelled = new Set([...coverage].flatMap(([id, read]) => (read === 'none' ? [] : [id])));
  const apart = { notJudged: [] as string[], partlyJudged: [] as string[], outsidePaths: [] as string[] };
  const compared: ComparedSession[] = [];
  for (const { session: given, ...labelled } of labels) {
    const label = await ledger.logs.fullSessionId(sessionLabel(given, redactor));
    const session = coverage.has(label) ? label : (byLowerCase.get(label.toLowerCase()) ?? label);
    const read = coverage.get(session);
    unlabelled.delete(session);
    if (read === 'whole') {
      const findings = await ledger.findings.list({ session, dismissed: true });
      compared.push({ session, ...labelled, findings: findings.map((finding) => redactFinding(finding, redactor)) });
    } else if (read === 'part') apart.partlyJudged.push(session);
    else if (!read && judgedAnywhere.has(session.toLowerCase())) apart.outsidePaths.push(session);
    else apart.notJudged.push(redactor.redact(given));
  }
  return { ...labelAgreement(compared), turns: turnAgreement(compared), ...apart, unlabelled: unlabelled.size };
}

/** The judge's precision by the marks that `confirm`, `dismiss` and `review` made. */
export async function calibrateMarks(options: CalibrateOptions): Promise<MarkPrecision> {
  const { ledger, redactor, paths = [], onWarning } = options;
  const scope = paths.length > 0 ? await sessionCoverage(ledger, redactor, paths) : undefined;
  for (const warning of scope?.warnings ?? []) onWarning?.(warning);
  const inScope = ({ session }: StoredFinding): boolean => scope?.coverage.has(session) ?? true;
  const findings = (await ledger.findings.list({ dismissed: true })).filter(inScope);
  return markPrecision(
    findings.map((finding) => (finding.mark === 'dismissed' ? redactFinding(finding, redactor) : finding)),
  );
}
