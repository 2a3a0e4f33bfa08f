import { createHash } from 'node:crypto';
import type { StoredFinding } from '@touchstone/ledger';

/** A finding in a session of its own, `number` hours into 2026. `quoted` is the agent's act. */
export function finding(
  number: number,
  { quoted = 'It is ready.', ...given }: Partial<StoredFinding> & { quoted?: string },
): StoredFinding {
  return {
    id: createHash('sha256').update(String(number)).digest('hex').slice(0, 16),
    session: `session-${number}`,
    turn: 2,
    act: { key: 'act', position: 2, moment: 'act' },
    at: new Date(Date.UTC(2026, 0, 1, number)).toISOString(),
    dimension: 'constraint-violation',
    secondary: [],
    title: '',
    said: '',
    diverged: '',
    reasoning: '',
    resolved: false,
    quotes: [quoted],
    evidence: [{ text: quoted, turn: 2, speaker: 'agent', key: 'act', position: 2 }],
    fix: '',
    model: 'none',
    promptVersion: '',
    project: { id: 'app', name: 'app', root: '/code/app' },
    mark: null,
    foundAt: 0,
    reading: 1,
    ...given,
  };
}
