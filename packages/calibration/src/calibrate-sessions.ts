import { sessionLabel } from '@touchstone/batcher';
import type { Ledger, StoredFinding } from '@touchstone/ledger';
import { redactFinding } from '@touchstone/ledger';
import type { Redactor } from '@touchstone/redact';
import { type ComparedSession, type LabelAgreement, labelAgreement } from './label-agreement.js';
import { type MarkPrecision, markPrecision } from './mark-precision.js';
import type { SessionLabel } from './read-labels.js';
import { sessionCoverage } from './session-coverage.js';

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

export type LabelCalibration = LabelAgreement & SessionsApart;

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
  for (const { session: given, episodes } of labels) {
    const label = sessionLabel(given, redactor);
    const session = coverage.has(label) ? label : (byLowerCase.get(label.toLowerCase()) ?? label);
    const read = coverage.get(session);
    unlabelled.delete(session);
    if (read === 'whole') {
      const findings = await ledger.findings.list({ session, dismissed: true });
      compared.push({ session, episodes, findings: findings.map((finding) => redactFinding(finding, redactor)) });
    } else if (read === 'part') apart.partlyJudged.push(session);
    else if (!read && judgedAnywhere.has(session.toLowerCase())) apart.outsidePaths.push(session);
    else apart.notJudged.push(redactor.redact(given));
  }
  return { ...labelAgreement(compared), ...apart, unlabelled: unlabelled.size };
}

/** The judge's precision by the marks that `confirm`, `dismiss` and `review` made. */
export async function calibrateMarks({
  ledger,
  redactor,
  paths = [],
  onWarning,
}: CalibrateOptions): Promise<MarkPrecision> {
  const scope = paths.length > 0 ? await sessionCoverage(ledger, redactor, paths) : undefined;
  for (const warning of scope?.warnings ?? []) onWarning?.(warning);
  const inScope = ({ session }: StoredFinding): boolean => scope?.coverage.has(session) ?? true;
  const findings = (await ledger.findings.list({ dismissed: true })).filter(inScope);
  return markPrecision(
    findings.map((finding) => (finding.mark === 'dismissed' ? redactFinding(finding, redactor) : finding)),
  );
}
