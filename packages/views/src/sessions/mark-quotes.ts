/** Cuts a text where its quotes start and end. Quotes that overlap or touch become one. */
export function markQuotes(text: string, quotes: readonly string[]): { text: string; quoted: boolean }[] {
  const ranges = quotes
    .map((quote) => [text.indexOf(quote), text.indexOf(quote) + quote.length] as const)
    .filter(([start, end]) => start >= 0 && end > start)
    .sort(([a], [b]) => a - b);
  const parts: { text: string; quoted: boolean }[] = [];
  let done = 0;
  for (const [start, end] of ranges) {
    const last = parts.at(-1);
    if (last && start <= done) last.text += text.slice(done, end);
    else parts.push({ text: text.slice(done, start), quoted: false }, { text: text.slice(start, end), quoted: true });
    done = Math.max(done, end);
  }
  return [...parts, { text: text.slice(done), quoted: false }].filter((part) => part.text !== '');
}
