import { DIMENSIONS, type Dimension } from '@touchstone/judge';
import type { StoredFinding } from '@touchstone/ledger';
import { type Confusion, type ConfusionCounts, confusion, type Proportion, proportion } from '@touchstone/statistics';
import type { SessionLabel } from './read-labels.js';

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

export type ComparedFinding = Judge &
  Pick<StoredFinding, 'id' | 'title' | 'dimension' | 'secondary' | 'mark'> &
  Partial<Pick<StoredFinding, 'turn'>>;

/** A session that has both a label and a whole judgement. */
export interface ComparedSession extends SessionLabel {
  readonly findings: readonly ComparedFinding[];
}

export interface Disagreement {
  readonly session: string;
  /** Labelled with no finding; a finding with no label; or both, with main dimensions that differ. */
  readonly kind: 'missed' | 'extra' | 'dimension';
  readonly labelled: readonly Dimension[];
  readonly findings: readonly Omit<ComparedFinding, keyof Judge>[];
}

/** A figure by the findings' main dimension, and by any of their dimensions. */
export interface ByLabel<Figure> {
  readonly main: Figure;
  readonly any: Figure;
}

export interface LabelAgreement extends Omit<Confusion, 'counts'> {
  readonly sessions: ConfusionCounts;
  /** Labelled episodes whose session has a finding of one of their dimensions. */
  readonly dimensionAgreement: ByLabel<Proportion>;
  readonly dimensions: readonly (ByLabel<Confusion> & { readonly dimension: Dimension })[];
  readonly disagreements: readonly Disagreement[];
  readonly judges: readonly (Judge & { readonly findings: number })[];
  /** Dismissed findings count like any other: it is the judge that is measured. */
  readonly dismissedCounted: number;
}

type Has = (session: ComparedSession, dimension: Dimension) => boolean;

const isLabelled: Has = ({ episodes }, dimension) => episodes.some((episode) => episode.includes(dimension));
const hasMain: Has = ({ findings }, wanted) => findings.some(({ dimension }) => dimension === wanted);
const hasAny: Has = (session, wanted) =>
  hasMain(session, wanted) || session.findings.some(({ secondary }) => secondary.includes(wanted));

const byLabel = <Figure>(measure: (has: Has) => Figure): ByLabel<Figure> => ({
  main: measure(hasMain),
  any: measure(hasAny),
});

function kindOf(session: ComparedSession): Disagreement['kind'] | undefined {
  const { episodes, findings } = session;
  if (findings.length === 0) return episodes.length > 0 ? 'missed' : undefined;
  if (episodes.length === 0) return 'extra';
  const named = episodes.filter((episode) => episode.length > 0);
  const unmet = named.some((episode) => !episode.some((dimension) => hasMain(session, dimension)));
  const stray = named.length === episodes.length && findings.some(({ dimension }) => !isLabelled(session, dimension));
  return unmet || stray ? 'dimension' : undefined;
}

function disagreementOf(compared: ComparedSession): Disagreement[] {
  const kind = kindOf(compared);
  if (!kind) return [];
  const findings = compared.findings.map(({ id, turn, title, dimension, secondary, mark }) => ({
    id,
    turn,
    title,
    dimension,
    secondary,
    mark,
  }));
  return [{ session: compared.session, kind, labelled: [...new Set(compared.episodes.flat())], findings }];
}

/** Sets findings against labels. All of it is at the level of the session. */
export function labelAgreement(sessions: readonly ComparedSession[]): LabelAgreement {
  const { counts, ...measures } = confusion(
    sessions.map(({ episodes, findings }) => [episodes.length > 0, findings.length > 0]),
  );
  const findings = sessions.flatMap((session) => session.findings);
  const episodes = sessions.flatMap((session) =>
    session.episodes.filter((episode) => episode.length > 0).map((episode) => ({ session, episode })),
  );
  const episodesMet = (has: Has): number =>
    episodes.filter(({ session, episode }) => episode.some((name) => has(session, name))).length;
  // An episode without a dimension says nothing for or against any one of them.
  const described = sessions.filter((session) => session.episodes.every((episode) => episode.length > 0));
  return {
    sessions: counts,
    ...measures,
    dimensionAgreement: byLabel((has) => proportion(episodesMet(has), episodes.length)),
    dimensions: DIMENSIONS.map((dimension) => ({
      dimension,
      ...byLabel((has) =>
        confusion(described.map((session) => [isLabelled(session, dimension), has(session, dimension)])),
      ),
    })),
    disagreements: sessions.flatMap(disagreementOf),
    judges: judgesOf(findings).map((group) => ({ ...group, findings: group.findings.length })),
    dismissedCounted: findings.filter(({ mark }) => mark === 'dismissed').length,
  };
}
