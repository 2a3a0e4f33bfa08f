/** Like `toFixed`, but an exact tie goes to the even digit, as in Python: 81.25 gives `81.2`. */
export function fixed(value: number, digits: number): string {
  // In binary, the exact ties are the odd multiples of 2^-(digits + 1).
  const isTie = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  const rounded = isTie ? (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits : value;
  return rounded.toFixed(digits).replace(/^-(?=[0.]+$)/, '');
}
