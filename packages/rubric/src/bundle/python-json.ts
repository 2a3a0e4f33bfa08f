/** Python's `splitlines` breaks a line at these, though JSON allows them raw. */
const LINE_BREAKS = /[\u0085\u2028\u2029]/g;

function encode(value: unknown): string {
  return Number.isNaN(value) ? 'NaN' : JSON.stringify(value);
}

/** One line that the Python tool can read. It needs an unmeasured number as a bare `NaN`, where `null` would crash it. */
export function toLine(row: object): string {
  const fields = Object.entries(row).flatMap(([key, value]) =>
    value === undefined ? [] : [`${JSON.stringify(key)}:${encode(value)}`],
  );
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `{${fields.join(',').replace(LINE_BREAKS, escaped)}}\n`;
}
