import { before, matchAt, type Rule, startOf } from './rule.js';

// Alphabets only: Chinese and Japanese prose sets no space before an address.
const LETTER = String.raw`A-Za-z\u00c0-\u052f`;
const LOCAL_CHARACTERS = new RegExp(String.raw`(?<=([${LETTER}\d_.+'-]{0,64}))`, 'y');
const LOCAL_PART = new RegExp(String.raw`[${LETTER}\d_][${LETTER}\d_.+-]*$`);
const DOMAIN = new RegExp(String.raw`@(?:[${LETTER}\d-]{1,63}\.){1,8}([${LETTER}]{2,24})(?![${LETTER}\d])`, 'y');
/** Endings of `icon@2x.png`, `getty@tty1.service` and the like, which are not top-level domains. */
const FILE_TYPE =
  /^(?:png|jpe?g|gif|svg|webp|[cm]?[jt]sx?|json|css|html|ya?ml|rb|txt|log|patch|tgz|gz|service|socket|timer)$/;
const IN_AUTHORITY = /:\/\/[^\s/:"'<>,]*(?::[^\s/"'<>,]*|:[A-Za-z][^\s"'<>,]*)?$/;
/** An apostrophe is a quote, except in a name such as O'Brien. */
const BEFORE_APOSTROPHE = /(?<![a-z])(?:[a-z]+\.)?[od]'$/i;
const NO_PERSON = /^(?:git|no-?reply)$/;

/** E-mail addresses. The `name@host` of a URL is left to the rule for URLs, so that the host stays. */
export const EMAIL_RULE: Rule = {
  kinds: ['email'],
  anchors: ['@'],
  unescapedOnly: true,
  read(text, at, report) {
    const domain = matchAt(DOMAIN, text, at);
    if (!domain || FILE_TYPE.test(domain[1] ?? '') || /^@v?\d+\.\d/.test(domain[0])) return at;
    const run = text.slice(startOf(LOCAL_CHARACTERS, text, at), at);
    const local = LOCAL_PART.exec(run)?.[0];
    if (!local || NO_PERSON.test(local)) return at;
    const start = at - local.length - (BEFORE_APOSTROPHE.exec(run.slice(0, -local.length))?.[0].length ?? 0);
    const end = at + domain[0].length;
    const isUrl = IN_AUTHORITY.test(before(text, start, 200));
    if (!isUrl || /^(?::[^\s/@]*)?@/.test(text.slice(end, end + 100))) report('email', start, end);
    return at;
  },
};
