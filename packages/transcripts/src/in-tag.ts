/** What lies between a tag and its last closing, trimmed. Undefined if the tag is not there. */
export function inTag(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  if (start < 0) return undefined;
  const end = text.lastIndexOf(`</${tag}>`);
  return text.slice(start + tag.length + 2, end > start ? end : undefined).trim();
}
