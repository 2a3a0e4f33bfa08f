import { type Proportion, proportion } from '@touchstone/statistics';
import type { ComparedSession } from './label-agreement.js';

/** A labelled turn that has no finding. */
export interface TurnMiss {
  readonly session: string;
  readonly turn: number;
  /** How many episodes are labelled in it. */
  readonly episodes: number;
  /** What the judge found in the session's other turns. */
  readonly findings: readonly { readonly id: string; readonly turn?: number; readonly title: string }[];
}

export interface TurnAgreement {
  /** Of the episodes that name a turn, those with a finding in it. */
  readonly episodes: Proportion;
  /** Of the sessions with such an episode, those with a finding in a labelled turn. */
  readonly sessions: Proportion;
  readonly misses: readonly TurnMiss[];
}

/** Sets findings against the turns that labels name, whatever their dimensions. */
export function turnAgreement(compared: readonly ComparedSession[]): TurnAgreement {
  const sessions = compared.flatMap(({ session, turns = [], findings }) => {
    const missed = turns.filter((turn) => !findings.some((finding) => finding.turn === turn));
    return turns.length > 0 ? [{ session, findings, turns, missed }] : [];
  });
  const labelled = sessions.flatMap(({ turns }) => turns).length;
  return {
    episodes: proportion(labelled - sessions.flatMap(({ missed }) => missed).length, labelled),
    sessions: proportion(sessions.filter(({ turns, missed }) => missed.length < turns.length).length, sessions.length),
    misses: sessions.flatMap(({ session, findings, missed }) =>
      Array.from(new Set(missed), (turn) => ({
        session,
        turn,
        episodes: missed.filter((other) => other === turn).length,
        findings: findings.map(({ id, turn, title }) => ({ id, turn, title })),
      })),
    ),
  };
}
