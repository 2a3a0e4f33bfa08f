const IGNORED = new Set(
  'a an the and or but of to in on at by for from with without as is are be been it its this that these those you your we our i do does don not never no always must should please ever any all every each when if then than instead rather only before after first use using make sure avoid here repo repository project person user work what which has have can will own'.split(
    ' ',
  ),
);
const SYNONYMS = new Map(
  [
    'edit modify change alter touch',
    'say claim report declare state tell',
    'done finish finished complete completed finishing',
    'check verify confirm ensure validate',
    'delete remove erase',
    'dependency dependencies package packages',
    'run execute ran',
    'ask permission approval consent',
    'lint linter linting',
    'docs documentation',
    'folder directory',
    'short brief concise',
  ].flatMap((group) => group.split(' ').map((word) => [stem(word), stem(group.split(' ')[0] ?? '')] as const)),
);

function stem(word: string): string {
  return word
    .replace(/(?<=\p{L}{3})(?:ing|ed|es|(?<!s)s)$/u, '')
    .replace(/(?<=\p{L}{3})e$/u, '')
    .replace(/(\p{L})\1$/u, '$1');
}

export function termsOf(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  return new Set(words.filter((word) => !IGNORED.has(word)).map((word) => SYNONYMS.get(stem(word)) ?? stem(word)));
}

/** How much of a rule another text says, from 0 to 1, by the words that carry meaning. A terse text may say it all. */
export function ruleOverlap(rule: string, other: string): number {
  return termOverlap(termsOf(rule), termsOf(other));
}

/** `ruleOverlap`, for texts that are compared many times. */
export function termOverlap(wanted: ReadonlySet<string>, present: ReadonlySet<string>): number {
  const shared = [...wanted].filter((term) => present.has(term)).length;
  if (shared === 0 || shared < Math.min(2, wanted.size)) return 0;
  const share = shared / wanted.size;
  return share >= 0.3 && shared / present.size >= 0.75 ? Math.max(share, shared / present.size) : share;
}

export const SAME_RULE = 0.6;

/** A file of standing instructions. */
export interface Instructions {
  readonly path: string;
  readonly text: string;
}

/** The sentence or item that already says one of these wordings of a rule. */
export function findRule(wordings: readonly string[], files: readonly Instructions[]): Instructions | undefined {
  let best: { found?: Instructions; overlap: number } = { overlap: 0 };
  for (const { path, text } of files) {
    const items = text.split(/\n\s*\n|\n(?=\s*(?:[-*+#]|\d+\.)\s?)/).filter((item) => !/^#[^\n]*$/.test(item.trim()));
    for (const item of items.map((one) => one.replace(/\s+/g, ' ').trim())) {
      // A long paragraph holds any few words by chance.
      for (const part of [...item.split(/(?<=[.!?])\s/), item].filter((one) => one.length <= 400)) {
        const overlap = Math.max(...wordings.map((wording) => ruleOverlap(wording, part)));
        if (overlap >= SAME_RULE && overlap > best.overlap) best = { found: { path, text: part }, overlap };
      }
    }
  }
  return best.found;
}
