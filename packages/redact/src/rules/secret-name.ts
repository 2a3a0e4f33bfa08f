/**
 * How much a name says about its value. A `password` may be any word. A `secret` is expected to be generated.
 * A `hint`, such as `key` or `token_a`, counts only with a long random value.
 */
export type Strength = 'password' | 'secret' | 'hint';

/** Every name that `strengthOf` knows holds one of these. */
export const NAME_ANCHORS =
  'pass pwd _pw psk secret token key auth credential salt _pat sig= signature= sessionid= sessid='.split(' ');

const WORD_BREAK = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[^A-Za-z]+/g;
const VARIANT = /(?: (?:value|base|data|string|str|plain|raw|b|prod|production|staging|dev|test|live|old|new)){1,2}$/;
const PASSWORD =
  /(?:pass ?(?:word|wd|phrase|code)|(?:^| )(?:pwd|psk)|[a-z] (?:pass|pw)|(?:ssh|pg|db|store|key|require)pass|^pass)$/;
const NOT_A_PASSWORD = /(?:first|second|last|next|one|two|single|multi|render|should|must|all|did|by|to) pass$/;
const KEY_USES = 'api|access|secret|private|priv|signing|encryption|master|auth|app|account|client|license|licence';
const SECRET = new RegExp(`(?:secret|token|credentials?|(?:${KEY_USES}|subscription|shared|session|hmac) ?key)$`);
/** Tokens of parsers, language models and paged lists, and keys that are public or only index something. */
const HARMLESS =
  /(?:^| )(?:(?:page|next|continuation|cancellation|sync|[be]os|pad|unk|sep|cls|mask|stop|first|last|per|max|public key) token|(?:public|pub|publishable|cache|primary|foreign|sort|partition|idempotency|object|row|dedupe?|storage|host) key|(?:existing|image pull) secret)$/;
const HINT =
  /(?:^| )(?:password|passwd|secrets?|token|apikey|key|auth|sig|signature|salt|pat|j?sessionid|phpsessid)(?: |$)/;
const DESCRIBES = / (?:ids?|hash|sha|digest|name|type|path|file|dir|url|uri|arn|ref|prefix|fingerprint|version|uuid)$/;

const inAnyCase = (pattern: string): string =>
  pattern.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const TELLING_WORD = inAnyCase(
  'pass(?:word|wd|phrase|code)?|pwd?|psk|secrets?|token|key|auth|credentials?|salt|pat|sig(?:nature)?|sess(?:ion)?id',
);

/**
 * Matches at the end of every name that `strengthOf` knows, and is much quicker. Most names with an anchor only begin
 * like a telling word, as `file_path` and `author` do.
 */
export const AFTER_TELLING_NAME = new RegExp(String.raw`(?<=(?:${TELLING_WORD})(?![a-z])[\w-]{0,110}?)`, 'y');

/** Judges a name such as `DB_PASSWORD`, `clientSecret` or `x-api-key` by its last words. */
export function strengthOf(name: string): Strength | undefined {
  const words = name.replace(WORD_BREAK, ' ').replaceAll('  ', ' ').trim().toLowerCase().replace(VARIANT, '');
  if (HARMLESS.test(words)) return undefined;
  if (PASSWORD.test(words)) return NOT_A_PASSWORD.test(words) ? undefined : 'password';
  if (SECRET.test(words)) return 'secret';
  return HINT.test(words) && !DESCRIBES.test(words) ? 'hint' : undefined;
}
