/** Only plain characters, and never beside another backtick, so that a span cannot be made to end elsewhere. */
const SPAN = /(?<!`)`([\w@%+=:,./*~-][\w@%+=:,./*~ -]*)`(?!`)/;

/** Splits a fix's summary into prose and the commands or paths that it has in backticks. */
export function codeSpans(summary: string): { readonly text: string; readonly isCode: boolean }[] {
  return summary.split(SPAN).map((text, index) => ({ text, isCode: index % 2 === 1 }));
}
