const MAX_LENGTH = 2000;
/** A run of a key that is this long gives too much of it away. */
const FRAGMENT_LENGTH = 12;

/** Another program's words, made fit for an error message: one bounded line with no trace of `keys`. */
export function quoteServer(text: string, keys: readonly string[]): string {
  const forms = keys.flatMap((key) => [
    key,
    encodeURIComponent(key),
    JSON.stringify(key).slice(1, -1),
    Buffer.from(key).toString('base64').replace(/=+$/, ''),
  ]);
  const fragments = forms.flatMap((form) =>
    Array.from({ length: form.length - FRAGMENT_LENGTH + 1 }, (_, start) => form.slice(start, start + FRAGMENT_LENGTH)),
  );
  const masked = forms.reduce((rest, form) => rest.replaceAll(form, '[KEY]'), text);
  const words = masked.slice(0, MAX_LENGTH).split(/[\s\p{Cc}]+/u);
  // A secret that the cut has split might no longer be recognised by the redactor.
  if (masked.length > MAX_LENGTH) words.pop();
  return words
    .map((word) => (fragments.some((fragment) => word.includes(fragment)) ? '[KEY]' : word))
    .join(' ')
    .trim();
}
