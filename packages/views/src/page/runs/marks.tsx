import { type AnswerKind, answerKind } from '../../eval/answer-kind.js';
import type { VerdictRow } from '../../wire.js';
import { Badge, type Tone } from '../components/basics.js';

type Verdict = Pick<VerdictRow, 'score' | 'unscored' | 'red_flag'>;

export function Score({ score, unscored }: Verdict) {
  return unscored ? <span class="score">–</span> : <span class={`score score-${score}`}>{score}</span>;
}

export function VerdictMark({ unscored, red_flag }: Verdict) {
  if (unscored) return <Badge tone="warn">Unscored</Badge>;
  return red_flag ? <Badge tone="flag">Red flag</Badge> : null;
}

export const ANSWER_KINDS: Readonly<Record<AnswerKind, readonly [Tone, string]>> = {
  whole: ['good', 'OK'],
  empty: ['warn', 'Empty'],
  cut_off: ['warn', 'Cut off'],
  failed: ['bad', 'Failed'],
};

export function AnswerMark(answer: Parameters<typeof answerKind>[0]) {
  const [tone, label] = ANSWER_KINDS[answerKind(answer)];
  return <Badge tone={tone}>{label}</Badge>;
}
