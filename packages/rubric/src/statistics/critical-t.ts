const CONFIDENCE = 0.95;
const known = new Map<number, number>();

/** P(|T| < √freedom × tan(angle)), which is a finite series for whole degrees of freedom. */
function centralMass(angle: number, freedom: number): number {
  const odd = freedom % 2;
  const cosine = Math.cos(angle);
  let [term, series] = [odd ? cosine : 1, 0];
  for (let power = odd; power <= freedom - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

/** The two-sided 95% point of Student's t, for one or more whole degrees of freedom. */
export function criticalT(freedom: number): number {
  const cached = known.get(freedom);
  if (cached !== undefined) return cached;
  let [low, high] = [0, Math.PI / 2];
  for (let step = 0; step < 50; step++) {
    const middle = (low + high) / 2;
    if (centralMass(middle, freedom) < CONFIDENCE) low = middle;
    else high = middle;
  }
  const value = Math.sqrt(freedom) * Math.tan(low);
  known.set(freedom, value);
  return value;
}
