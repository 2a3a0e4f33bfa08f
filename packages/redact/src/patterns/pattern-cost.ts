/** What a pattern can match and how hard it can make a backtracking engine work. */
interface PatternCost {
  /** The length of its shortest match. */
  readonly shortest: number;
  /** An estimate of the most ways in which one attempt to match can fail. */
  readonly ways: number;
}

/** Sets of characters are bit masks over `ALPHABET`. */
interface Shape extends PatternCost {
  readonly first: bigint;
  readonly all: bigint;
  /** Characters that it may either take or leave to what follows. */
  readonly loose: bigint;
  /** The ways that are still undecided at its end. */
  readonly open: number;
}

const ALPHABET = [...Array.from({ length: 128 }, (_, code) => String.fromCharCode(code)), ...'éЖ中'];
const NOTHING: Shape = { shortest: 0, ways: 1, open: 1, first: 0n, all: 0n, loose: 0n };
const TOKEN =
  /\((?:\?(?:<?[=!]|:|<[^>]+>))?|\[(?:\\.|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|k<[^>]+>|u[\da-fA-F]{4}|x[\da-fA-F]{2}|.)|(?:[*+?]|\{\d+(?:,\d*)?\})\??|./gs;
const QUANTIFIER = /^(?:[*+?]|\{(\d+)(,?)(\d*)\})/;

function character(token: string, flags: string): Shape {
  if (/^(?:[$^]|\\[bB])$/.test(token)) return NOTHING;
  const pattern = new RegExp(/^\\[1-9k]/.test(token) ? '[^]' : token, flags);
  const set = ALPHABET.reduce((bits, letter) => (bits << 1n) | BigInt(pattern.test(letter)), 0n) || 1n;
  return { ...NOTHING, shortest: 1, first: set, all: set };
}

function repeat(shape: Shape, least: number, most: number): Shape {
  const isAmbiguous = shape.open > 1 && (shape.loose & shape.first) !== 0n;
  const inner = isAmbiguous ? shape.open ** most : shape.open;
  // With a separator in each turn, the choice of turns and the choices within one add up rather than multiply.
  const open = isAmbiguous ? inner * (most - least + 1) : Math.max(inner, most - least + 1);
  const loose = shape.loose | (most > least ? shape.all : 0n);
  return {
    ...shape,
    shortest: shape.shortest * least,
    open,
    loose,
    ways: Math.max(shape.ways, isAmbiguous ? inner : 1),
  };
}

function sequence(left: Shape, right: Shape): Shape {
  const competes = (left.loose & right.first) !== 0n;
  const carries = competes || right.shortest === 0;
  return {
    shortest: left.shortest + right.shortest,
    first: left.first | (left.shortest === 0 ? right.first : 0n),
    all: left.all | right.all,
    loose: right.loose | (carries ? left.loose : 0n),
    open: competes ? left.open * right.open : Math.max(right.open, carries ? left.open : 1),
    // Only what can fail sends the engine back into the choices before it.
    ways: Math.max(left.ways, right.ways, competes ? left.open * right.ways : left.open),
  };
}

function either(left: Shape, right: Shape): Shape {
  const overlap = left.first & right.first;
  return {
    shortest: Math.min(left.shortest, right.shortest),
    first: left.first | right.first,
    all: left.all | right.all,
    loose: left.loose | right.loose | overlap,
    open: overlap ? left.open + right.open : Math.max(left.open, right.open),
    ways: Math.max(left.ways, right.ways),
  };
}

/** Estimates the cost of a valid pattern on texts of at most `longest` characters. It errs towards caution. */
export function patternCost({ source, flags }: RegExp, longest: number): PatternCost {
  const tokens = (source.match(TOKEN) ?? []).reverse();

  const term = (token: string): Shape => {
    let shape = token.startsWith('(') ? alternatives() : character(token, flags);
    if (/^\(\?<?[=!]/.test(token)) shape = { ...NOTHING, first: shape.first, ways: Math.max(shape.ways, shape.open) };
    const quantifier = QUANTIFIER.exec(tokens.at(-1) ?? '');
    if (!quantifier) return shape;
    tokens.pop();
    const [symbol, from, comma, to] = quantifier;
    const least = Number(from ?? (symbol === '+' ? 1 : 0));
    const most = symbol === '?' ? 1 : Number(from && !comma ? from : to || least + longest);
    return repeat(shape, least, Math.min(most, least + longest));
  };

  const alternatives = (): Shape => {
    const options: Shape[] = [];
    let current = NOTHING;
    for (let token = tokens.pop(); token !== undefined && token !== ')'; token = tokens.pop()) {
      if (token === '|') options.push(current);
      current = token === '|' ? NOTHING : sequence(current, term(token));
    }
    return options.reduce(either, current);
  };

  return alternatives();
}
