/** Characters that a model reads and a person does not see. */
const HIDDEN = /(?!\s)[\p{C}\p{Default_Ignorable_Code_Point}]/gu;
/** The bracket that would open a tag, and those that look like it. */
const OPENING = /[<\u2039\u2329\u27E8\u3008\uFE64\uFF1C]/g;

/** Text in which no tag can be opened or closed, and nothing is hidden. */
export function inert(text: string): string {
  return text.replace(HIDDEN, '').replace(OPENING, '&lt;');
}

/** Marks words that are not the server's own. They stay on one line, and are cut at `most` characters. */
export function data(text: string, most = 240): string {
  const line = inert(text).replace(/\s+/g, ' ').trim();
  const shown = line.length > most ? `${line.slice(0, most).replace(/[\uD800-\uDBFF]$/, '')}…` : line;
  return `<data>${shown}</data>`;
}

/** An id or the name of a kind, which may come from a file, with nothing that would make it a sentence. */
export const token = (text: string): string => text.replace(/[^\w.-]/g, '').slice(0, 32);

/** The day of a time from a log, which may hold anything. */
export const day = (at = ''): string => /^\d{4}-\d\d-\d\d/.exec(at)?.[0] ?? 'undated';
