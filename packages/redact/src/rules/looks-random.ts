const [OTHER, LOWER, UPPER, DIGIT] = [0, 1, 2, 3];
const WORD_OR_SEPARATOR = /(?=.{0,3}[aeiouy]|[AEIOU])[A-Z]?[a-z]{2,}|[\W_]/g;

function classOf(code: number): number {
  if (code >= 97 && code <= 122) return LOWER;
  if (code >= 65 && code <= 90) return UPPER;
  return code >= 48 && code <= 57 ? DIGIT : OTHER;
}

/** Whether case, or letters and digits, alternate as they do in generated text and not in words or identifiers. */
export function looksRandom(value: string): boolean {
  let digitChanges = 0;
  let caseChanges = 0;
  let previous = OTHER;
  for (let index = 0; index < value.length; index++) {
    const current = classOf(value.charCodeAt(index));
    if (current !== previous && current !== OTHER && previous !== OTHER) {
      if (current === DIGIT || previous === DIGIT) digitChanges++;
      else caseChanges++;
    }
    previous = current;
  }
  if (digitChanges >= 4) return true;
  if (digitChanges + caseChanges < 4) return false;
  const sample = value.slice(0, 200);
  return sample.replace(WORD_OR_SEPARATOR, '').length > sample.length * 0.4;
}
