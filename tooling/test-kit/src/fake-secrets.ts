/** A made-up secret. `text` holds `secret` in the setting that it needs, and redaction masks it as `kind`. */
export interface FakeSecret {
  readonly kind: string;
  readonly text: string;
  readonly secret: string;
}

/** One fake of each family. The same seed gives the same fakes. */
export function fakeSecrets(seed = 1): FakeSecret[] {
  let state = seed;
  const draw = (length: number): string =>
    Array.from({ length }, () => {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      return 'ABCDEFGHJKLMNPQRSTUVWYZ234567'[(state >>> 8) % 29];
    }).join('');
  return [
    ['github-token', `ghp_${draw(36)}`],
    ['anthropic-key', `sk-ant-api03-${draw(93)}AA`],
    ['aws-access-key', `AKIA${draw(16)}`],
  ].map(([kind = '', secret = '']) => ({ kind, text: secret, secret }));
}

/** The fake of one family, such as `github-token`. */
export function fakeSecret(kind: string, seed = 1): FakeSecret {
  const fake = fakeSecrets(seed).find((candidate) => candidate.kind === kind);
  if (!fake) throw new Error(`There is no fake secret of the kind "${kind}".`);
  return fake;
}
