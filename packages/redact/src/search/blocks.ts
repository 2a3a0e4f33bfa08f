/** A range of text: a line, with the lines that continue it. Only a rule with a `Sign` reaches beyond its block. */
export interface Block {
  readonly start: number;
  readonly end: number;
}

// A marker fits neither pattern, so masking can split a block and never joins two.
const RUNS_ON =
  /(?<=(?:[:=|>\\]|[|>][+-]|\[[\d;]{0,8}m|(?:A[KS]IA[A-Z\d]{16}|(?:AC|SK)[\da-f]{32})["']?,?)[ \t\r]{0,8})\n|\n(?=([ \t\d→+"'\\]{0,60}))\1(?:[Vv]alue|password|[Pp]ermissions|(?:type|description|sensitive|nullable|default) {1,12}=)/y;

function runsOn(text: string, newline: number): boolean {
  RUNS_ON.lastIndex = newline;
  return RUNS_ON.test(text);
}

/** The block that holds the character at `at`. */
export function blockAround(text: string, at: number): Block {
  let start = at;
  do start = start === 0 ? -1 : String.prototype.lastIndexOf.call(text, '\n', start - 1);
  while (start >= 0 && runsOn(text, start));
  let end = at - 1;
  do end = String.prototype.indexOf.call(text, '\n', end + 1);
  while (end >= 0 && runsOn(text, end));
  return { start: start + 1, end: end < 0 ? text.length : end + 1 };
}
