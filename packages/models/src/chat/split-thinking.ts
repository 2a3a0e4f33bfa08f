const OPENING = /^\s*<(think|thinking)>/i;
/** Some chat templates write the opening tag themselves, so that only the closing one is streamed. */
const LONE_CLOSING = /(?:^|\n)<\/think>(?=\r?\n|$)/;

/** Separates leading inline reasoning from the answer, which is the rest of `content`. Later tags are plain text. */
export function splitThinking(content: string): { thinking: string; text: string } {
  const opening = OPENING.exec(content);
  const rest = content.slice(opening?.[0].length ?? 0);
  const closing = (opening ? new RegExp(`</${opening[1]}>`, 'i') : LONE_CLOSING).exec(rest);
  if (!closing) return opening ? { thinking: rest.trim(), text: '' } : { thinking: '', text: content };
  const thinking = rest.slice(0, closing.index);
  if (!opening && thinking.includes('<think>')) return { thinking: '', text: content };
  return { thinking: thinking.trim(), text: rest.slice(closing.index + closing[0].length).trimStart() };
}
