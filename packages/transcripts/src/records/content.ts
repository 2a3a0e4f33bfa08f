import { asObject, asText, asTime } from './json.js';

/** The texts of a message's content, which is a string, a part or a list of either. Thoughts are left out. */
export function textsIn(content: unknown): string[] {
  return [content].flat().flatMap((part) => {
    const { type = 'text', text, thought } = asObject(part);
    return asText(part) || (type === 'text' && !thought && asText(text)) || [];
  });
}

export const textIn = (content: unknown): string => textsIn(content).join('\n');

/** Milliseconds since 1970 as an ISO time. */
export const timeAt = (value: unknown): string | undefined =>
  typeof value === 'number' ? asTime(new Date(value).toJSON()) : undefined;

export const latest = (times: readonly unknown[]): string | undefined =>
  times
    .flatMap((time) => asTime(time) ?? [])
    .sort((a, b) => Date.parse(a) - Date.parse(b))
    .at(-1);

/** Each stretch of a text from an opening to the next closing, with what the opening captured. It takes linear time. */
export function* blocksIn(
  text: string,
  opening: RegExp,
  closing: (name: string) => string,
): Generator<[name: string, body: string]> {
  let from = 0;
  for (const { 0: head, 1: name = '', index } of text.matchAll(opening)) {
    if (index < from) continue;
    from = text.indexOf(closing(name), index + head.length);
    if (from < 0) return;
    yield [name, text.slice(index + head.length, from)];
  }
}

/** A path and each folder above it, as it is spelt, whatever system it is from. */
export const foldersAlong = (path: string): string[] =>
  [...`${path}/`.matchAll(/(?<=.)[\\/]/g)].map(({ index }) => path.slice(0, index));
