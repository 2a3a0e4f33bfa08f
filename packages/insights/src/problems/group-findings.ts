import type { StoredFinding } from '@touchstone/ledger';

/** Puts findings, given oldest first, with the earliest one whose title and rule share half their words. */
export function groupFindings(findings: readonly StoredFinding[]): StoredFinding[][] {
  const groups: { words: Set<string>; members: StoredFinding[] }[] = [];
  for (const finding of findings) {
    const words = new Set(`${finding.title} ${finding.fix}`.toLowerCase().match(/[\p{L}\d]{3,}/gu));
    const group = groups.find(
      (one) => [...words].filter((word) => one.words.has(word)).length * 4 > words.size + one.words.size,
    );
    if (group) group.members.push(finding);
    else groups.push({ words, members: [finding] });
  }
  return groups.map(({ members }) => members);
}
