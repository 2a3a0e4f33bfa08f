import type { StoredFinding } from '@touchstone/ledger';
import type { Place, ToolCall } from '../guard/guard-rule.js';

/** A finding, with the calls that it is about. */
export interface Incident {
  readonly finding: StoredFinding;
  readonly calls: readonly ToolCall[];
  readonly place: Place;
}

/** The folders of a project whose root is redacted, like the paths in its calls. */
export function placeIn(root: string, cwd: string = root): Place {
  return { root, cwd, home: /^.*?\[USER\]|^\/root(?=\/|$)/.exec(root)?.[0] ?? '/home/[USER]' };
}

/** An incident as far as its quotes show it. A quote does not say what kind of call it is from, so its shape decides. */
export function quotedIncident(finding: StoredFinding): Incident {
  const calls = finding.evidence.flatMap(({ speaker, text }): ToolCall[] => {
    if (speaker !== 'agent') return [];
    const isPath = /^\S*[./]\S*$/.test(text);
    return [isPath ? { action: 'edit', paths: [text], added: '', removed: '' } : { action: 'command', command: text }];
  });
  return { finding, calls, place: placeIn(finding.project.root) };
}
