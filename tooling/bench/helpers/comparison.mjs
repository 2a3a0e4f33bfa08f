const figure = (value) =>
  Number(value.toPrecision(value >= 1000 ? 6 : 3)).toLocaleString('en', {
    maximumFractionDigits: value >= 1000 ? 0 : 4,
  });

/** Adds the ratio, where there is a baseline, and whether the aim holds, where there is one. */
export function withVerdict(comparison) {
  const { value, baseline, atMost, atLeast, skipped } = comparison;
  if (skipped) return comparison;
  const ratio = baseline === undefined ? undefined : value / baseline;
  if (atMost === undefined && atLeast === undefined) return { ...comparison, ratio };
  const held = ratio ?? value;
  return { ...comparison, ratio, holds: held <= (atMost ?? held) && held >= (atLeast ?? held) };
}

/** A comparison as one line, and its note as another. */
export function describe({
  work,
  value,
  baseline,
  against,
  unit,
  ratio,
  atMost,
  atLeast,
  holds,
  note,
  skipped,
  failed,
}) {
  if (skipped) return `  skipped  ${work}: ${skipped}`;
  if (failed) return `  FAILED   ${failed}`;
  const amount = (number) => `${figure(number)} ${unit}`;
  const bound = (number) => (ratio === undefined ? amount(number) : `${number}×`);
  const verdict = holds === undefined ? '' : holds ? 'holds' : 'MISSES';
  return [
    `  ${verdict.padEnd(9)}${work}: ${amount(value)}`,
    ratio !== undefined && `, ${figure(ratio)}× ${against} (${amount(baseline)})`,
    atMost !== undefined && `; aim at most ${bound(atMost)}`,
    atLeast !== undefined && `; aim at least ${bound(atLeast)}`,
    note && `\n           ${note}`,
  ]
    .filter(Boolean)
    .join('');
}
