import { Ledger } from '@touchstone/ledger';

/** Records a fix for every finding of a project, at a time that `fix --apply` could not choose. */
export async function recordFix(scratch, projectName: string, appliedAt: string, summary: string): Promise<void> {
  const ledger = new Ledger(scratch.storeFile);
  const findings = (await ledger.findings.list()).filter(({ project }) => project.name === projectName);
  const [{ id, project, title }] = findings;
  const receipt = { additions: [], traces: [], folders: [] };
  const fix = { problemId: `p${id}`, project, title, summary, appliedAt, receipt };
  await ledger.fixes.record({ ...fix, kind: 'guard', findingIds: findings.map((finding) => finding.id) });
  ledger.close();
}
