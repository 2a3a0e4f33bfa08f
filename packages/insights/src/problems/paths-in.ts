const PATH = /(?<![\w./-])(?:\.[a-z][\w.-]*\w|[\w./-]+\.[a-z]{1,5}(?![\w(/])|[\w./-]+\/(?![\w.]))/gi;
/** Every path holds this, which is much quicker to look for. */
const SIGN_OF_PATH = /\.[a-z]|\//i;
/** These are named as the place of a rule, not as what was harmed. */
const NOT_AT_FAULT = /^(?:(?:claude|agents)\.md|e\.g|i\.e|(?:node|next)\.js)$/;

/** The names of the files and folders that a text mentions. */
export function pathsIn(text: string): string[] {
  if (!SIGN_OF_PATH.test(text)) return [];
  const names = (text.match(PATH) ?? []).map((path) => path.toLowerCase().split('/').findLast(Boolean) ?? '');
  return names.filter((name) => !NOT_AT_FAULT.test(name));
}

export function withoutPaths(text: string): string {
  return SIGN_OF_PATH.test(text) ? text.replace(PATH, ' ') : text;
}
