/** The first and last code of some characters. */
export type CodeRange = readonly [first: number, last: number];

/** In a literal, this stands for any character of the ranges that the automaton is given. */
export const IN_RANGES = '\0';

/** A state's row of transitions has two to this power entries. */
export const ROW_BITS = 6;

/** An Aho-Corasick automaton, which finds any number of literals in one step a character. It ignores letter case. */
export interface Automaton {
  /** The column of each UTF-16 code unit. */
  readonly columns: Uint8Array;
  /** The next state, by state and column. It starts in state 0. */
  readonly next: Uint16Array;
  /** Literals end in the states from this one on. */
  readonly firstEnding: number;
  /** The indices of the literals that end in each of those states, in order. */
  readonly endings: readonly (readonly number[])[];
  readonly longest: number;
}

interface State {
  readonly children: Map<number, State>;
  readonly ending: number[];
  /** The state of the longest proper suffix. */
  suffix?: State;
  number: number;
}

function columnsOf(literals: readonly string[], ranges: readonly CodeRange[]): Uint8Array {
  const columns = new Uint8Array(0x10000);
  const characters = [...new Set(IN_RANGES + literals.join('').toLowerCase())];
  if (characters.length >= 1 << ROW_BITS) throw new RangeError('The anchors use too many different characters.');
  for (const [index, character] of characters.entries()) {
    columns[character.charCodeAt(0)] = columns[character.toUpperCase().charCodeAt(0)] = index + 1;
  }
  for (const [first, last] of ranges) columns.fill(1, first, last + 1);
  return columns;
}

/** The states of the literals' trie, the shallowest first, each with its suffix and all that ends in it. */
function statesOf(literals: readonly string[], columns: Uint8Array): State[] {
  const create = (): State => ({ children: new Map(), ending: [], number: 0 });
  const root = create();
  for (const [index, literal] of literals.entries()) {
    let state = root;
    for (let at = 0; at < literal.length; at++) {
      const column = columns[literal.charCodeAt(at)] as number;
      const child = state.children.get(column) ?? create();
      state.children.set(column, child);
      state = child;
    }
    state.ending.push(index);
  }
  const states = [root];
  for (const state of states) {
    state.children.forEach((child, column) => {
      let suffix = state.suffix;
      while (suffix && !suffix.children.has(column)) suffix = suffix.suffix;
      child.suffix = suffix?.children.get(column) ?? root;
      child.ending.push(...child.suffix.ending);
      states.push(child);
    });
  }
  return states;
}

/** Builds the automaton for ASCII literals. */
export function buildAutomaton(literals: readonly string[], ranges: readonly CodeRange[]): Automaton {
  const columns = columnsOf(literals, ranges);
  const states = statesOf(literals, columns);
  const ending = states.filter((state) => state.ending.length > 0);
  const firstEnding = states.length - ending.length;
  let [plain, last] = [0, firstEnding];
  for (const state of states) state.number = state.ending.length > 0 ? last++ : plain++;

  const next = new Uint16Array(states.length << ROW_BITS);
  for (const { number, suffix, children } of states) {
    const row = number << ROW_BITS;
    if (suffix) next.copyWithin(row, suffix.number << ROW_BITS, (suffix.number + 1) << ROW_BITS);
    children.forEach((child, column) => {
      next[row + column] = child.number;
    });
  }
  return {
    columns,
    next,
    firstEnding,
    endings: ending.map((state) => state.ending.sort((a, b) => a - b)),
    longest: Math.max(...literals.map(({ length }) => length)),
  };
}
