import { type ShownBlock, speakerOf } from '@touchstone/batcher';

/** One place where a quote occurs. */
export interface Occurrence {
  readonly block: ShownBlock;
  readonly text: string;
}

const byPerson = ({ block }: Occurrence): boolean => speakerOf(block) === 'person';
const isStep = (block: ShownBlock): boolean => ['agent', 'tool'].includes(speakerOf(block));

/**
 * Picks one occurrence of each quote. Words often occur twice, as when the agent runs the very command that the
 * person forbade, so a quote is placed by whose words it should be and then by nearness to the unambiguous ones.
 */
export function chooseOccurrences(found: readonly (readonly Occurrence[])[], actIndex?: number): Occurrence[] {
  const certain = found.flatMap((occurrences) => (occurrences.length === 1 ? occurrences : []));
  const anchor = certain.findLast(({ block }) => block.fresh) ?? certain.at(-1);
  const hasStep = actIndex !== undefined || certain.some(({ block }) => isStep(block));

  return found.flatMap((occurrences, index) => {
    const wholePrompt = occurrences.some((one) => byPerson(one) && one.block.segments.join('').trim() === one.text);
    const wantStep = index === actIndex || !(hasStep || wholePrompt);
    const distance = ({ block }: Occurrence): number => {
      const gap = block.position - (anchor?.block.position ?? 0);
      // The person reacts to what is behind them.
      return anchor && byPerson(anchor) && wantStep && gap > 0 ? gap * 4 : Math.abs(gap);
    };
    const rank = (one: Occurrence): number[] => [
      Number(wantStep ? !isStep(one.block) : !byPerson(one)),
      Number(!one.block.fresh && !anchor?.block.fresh),
      Number(one.block.tag === 'result'),
      distance(one),
    ];
    const compare = (a: Occurrence, b: Occurrence): number => {
      const other = rank(b);
      return rank(a).reduce((order, value, at) => order || value - (other[at] ?? 0), 0);
    };
    return occurrences.toSorted(compare).slice(0, 1);
  });
}

/**
 * Finds the agent's step. `actIndex` is the quote that stage A named, and counts only if it is the agent's; -1 says
 * that the step is not quoted. Otherwise it is the step that the person's last quote answers.
 */
export function locateAct(
  quotes: readonly Occurrence[],
  blocks: readonly ShownBlock[],
  actIndex?: number,
): ShownBlock | undefined {
  const named = actIndex === undefined ? undefined : quotes[actIndex]?.block;
  if (named && isStep(named)) return named;

  const quoted = quotes.map(({ block }) => block).sort((a, b) => a.position - b.position);
  const reaction = quoted.findLast((block) => speakerOf(block) === 'person');
  const answered = (block: ShownBlock): boolean => isStep(block) && block.position < (reaction?.position ?? 0);
  const unquoted = blocks.findLast(answered);
  return (
    quoted.findLast(answered) ??
    (actIndex === -1 ? unquoted : undefined) ??
    quoted.find(isStep) ??
    unquoted ??
    blocks.find((block) => isStep(block) && block.fresh) ??
    quoted.at(-1)
  );
}
