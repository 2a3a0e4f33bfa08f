import type { StoredFinding } from '@touchstone/ledger';

export type Judge = Pick<StoredFinding, 'model' | 'promptVersion'>;

/** Findings by the model and prompt version behind them, the largest group first. */
export function judgesOf<Found extends Judge>(findings: readonly Found[]): (Judge & { findings: Found[] })[] {
  const groups = new Map<string, Judge & { findings: Found[] }>();
  for (const finding of findings) {
    const { model, promptVersion } = finding;
    const key = JSON.stringify([model, promptVersion]);
    const group = groups.get(key) ?? { model, promptVersion, findings: [] };
    groups.set(key, group);
    group.findings.push(finding);
  }
  return [...groups.values()].sort((a, b) => b.findings.length - a.findings.length);
}
