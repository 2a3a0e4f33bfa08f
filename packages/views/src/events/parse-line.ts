const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?Infinity|NaN/g;

/** Parses a line as Python writes JSON, reading a bare `NaN` or `Infinity` as null. A bad line gives undefined. */
export function parseLine(line: string): unknown {
  const mayHoldNonFinite = line.includes('NaN') || line.includes('Infinity');
  try {
    return JSON.parse(
      mayHoldNonFinite ? line.replace(STRING_OR_NON_FINITE, (token) => (token[0] === '"' ? token : 'null')) : line,
    );
  } catch {
    return undefined;
  }
}
