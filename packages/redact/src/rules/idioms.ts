import { looksRandom } from './looks-random.js';
import { before, matchAt, type Rule } from './rule.js';
import { isStandIn } from './stand-ins.js';

/** A secret that is the only group of `pattern`, and ends it. The pattern starts at the anchor. */
function following(kind: string, anchors: readonly string[], pattern: RegExp, accepts = isLiteral): Rule {
  return {
    kinds: [kind],
    anchors,
    anyCase: true,
    read(text, at, report) {
      const match = matchAt(pattern, text, at);
      if (!match?.[1]) return at;
      const end = at + match[0].length;
      if (accepts(match[1].slice(0, 100))) report(kind, end - match[1].length, end);
      return end;
    },
  };
}

function isLiteral(value: string): boolean {
  return !isStandIn(value);
}

const ECHO =
  /\b(?:echo|printf)(?: -n| ["']%s["'])? (?:"([^"\n]{3,})"|'([^'\n]{3,})'|([^\s"'|<-][^\s"'|]{2,})) ?\|[^|\n<]*$/d;

const piped: Rule = {
  kinds: ['password'],
  anchors: ['-password-stdin', '--with-token', 'sudo -S'],
  read(text, at, report) {
    const lead = before(text, at, 240);
    const range = ECHO.exec(lead)?.indices?.findLast(Boolean);
    const offset = at - lead.length;
    if (range && isLiteral(lead.slice(...range))) report('password', offset + range[0], offset + range[1]);
    return at;
  },
};

const BASIC_AUTH = /auth(?: ?= ?)?\((?:["'][^"'\n]{0,80}["']|\w{1,40}), ?["']([^"'\s]{3,200})(?=["']\))/iy;
const APP_PASSWORD = /pass(?:word)?(?: ?= ?|: )((?:[a-z]{4} ){3}[a-z]{4})(?=\r?\n|$)/iy;
const SEED_PHRASE = /(?:mnemonic|seed[_ ]?phrase)["']? ?[:=] ?["']?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b/iy;
const WEB_KEY_PART = /"(?:d|p|q|dp|dq|qi|k)": ?"([\w-]{43}[\w-]*)(?=")/y;
const KEY_AS_USER = / -u ?["']?([\w-]{20,200})(?=:["']?(?:\s|$))/y;
const DOCKER_CONFIG = /\.dockerconfigjson["']?: ?["']?([A-Za-z\d+/]{20}[A-Za-z\d+/]*={0,2})/y;
const CRYPT_HASH =
  /(\$(?:2[aby]\$\d\d\$[\w./]{53}|(?:[156y]|apr1|argon2(?:id|i|d))\$(?:[\w./=,+]{1,64}\$){1,3}[\w./+]{22,128}))/y;

/** Secrets that only a particular tool or library gives away. */
export const IDIOM_RULES: readonly Rule[] = [
  piped,
  following('password', ['auth(', 'auth=(', 'auth = ('], BASIC_AUTH),
  following('password', ['pass'], APP_PASSWORD),
  following('password', ['mnemonic', 'seedphrase', 'seed_phrase', 'seed phrase'], SEED_PHRASE),
  following('secret', ['"d"', '"p"', '"q"', '"dp"', '"dq"', '"qi"', '"k"'], WEB_KEY_PART, looksRandom),
  following('secret', [' -u'], KEY_AS_USER, looksRandom),
  following('secret', ['.dockerconfigjson'], DOCKER_CONFIG),
  following(
    'password-hash',
    ['$1$', '$5$', '$6$', '$y$', '$2a$', '$2b$', '$2y$', '$apr1$', '$argon2'],
    CRYPT_HASH,
    looksRandom,
  ),
];
