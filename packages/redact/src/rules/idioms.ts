import { before, matchAt, type Rule, startsWord } from './rule.js';
import { isStandIn, looksRandom } from './stand-ins.js';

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

/** A prompt that shows its default, as those of `aws configure` do. */
const PROMPT = /[a-z]{3,10} [[(][^\])\n]{0,40}[\])]: {1,8}([\w+/=.~-]{12}[\w+/=.~-]*)/iy;
const AWS_SECRET = String.raw`(?<![\w+/])([A-Za-z\d+/]{40})(?![\w+/=])`;
const AWS_LABELLED = new RegExp(String.raw`secret (?:access )?key[^<\n]{1,40}?\s{0,8}${AWS_SECRET}`, 'iy');
/** The second half of a pair has no shape of its own, and is known by the id before it. */
const AWS_PAIR = new RegExp(String.raw`A[KS]IA[A-Z\d]{16}[^<]{1,80}?${AWS_SECRET}`, 'y');
const TWILIO_IDS = [...'0123456789abcdef'].flatMap((digit) => [`AC${digit}`, `SK${digit}`]);
const TWILIO_PAIR = /(?:AC|SK)[\da-f]{32}["']?[\s,:]{1,40}(?:\d{1,7}[→\t] {0,40})?["']?([A-Za-z\d]{32})(?!\w)/y;
const TWILIO_CALL = /twilio[\w.'")]{0,30}\([^\n,()]{1,60}, ?["']([A-Za-z\d]{32})(?=["'])/iy;
const AZURE_KEY = String.raw`(?<![\w+/-])([A-Za-z\d+/]{86}==)`;
const AZURE_LISTED = new RegExp(String.raw`(?:key[12]|kerb[12]|primary|secondary)\b[^<]{1,160}?${AZURE_KEY}`, 'iy');
const AZURE_NAMED =
  /(?:primary|secondary)[_ ]?key["']?[ \t:=]{1,40}["']?([\w+/]{43}=|[\w+/]{86}==|[A-Za-z\d]{32,52}\b)/iy;
const AZURE_FIELD = /"(?:default|value)": ?"([\w+/-]{54}==|[A-Za-z\d+/]{86}==)/y;
const URL_CODE = /[?&;]code=([\w%+/.~-]{20}[\w%+/.~-]*(?<!\.)={0,2})/y;
const SESSION = /_session=([\w%+/-]{24}[\w%+/=-]*)/y;
const SONAR_LOGIN = /sonar[._]login ?[=:] ?["']?([\da-f]{40})/iy;
const GEM_SERVER = /__com["']?[=:] ?["']?\w{1,40}:([^\s"'<\\]{6,100})/iy;
const FROM_LITERAL =
  /(?<=\bcreate secret [^|;&<]{0,400})--from-literal[= ]["']?[\w.-]{1,80}=["']?((?<=')[^'\n]{1,200}(?=')|(?<=")[^"\n]{1,200}(?=")|[^\s"'<\\]{1,200})/y;

const isMixed = (value: string): boolean => /[a-z]/.test(value) && /[A-Z]/.test(value) && !/^\/[a-z]{3,}\//.test(value);

/** Secrets that only a particular tool or library gives away. */
export const IDIOM_RULES: readonly Rule[] = [
  piped,
  following('password', ['auth(', 'auth=(', 'auth = ('], BASIC_AUTH),
  following('password', ['pass'], APP_PASSWORD),
  following('password', ['mnemonic', 'seedphrase', 'seed_phrase', 'seed phrase'], SEED_PHRASE),
  following('secret', ['"d"', '"p"', '"q"', '"dp"', '"dq"', '"qi"', '"k"'], WEB_KEY_PART, looksRandom),
  following('secret', [' -u'], KEY_AS_USER, looksRandom),
  following('secret', ['.dockerconfigjson'], DOCKER_CONFIG),
  following('secret', ['key [', 'token [', 'secret [', 'password [', 'key (', 'token ('], PROMPT, looksRandom),
  following('secret', ['secret access key', 'secret key'], AWS_LABELLED, isMixed),
  following('secret', ['AKIA', 'ASIA'], AWS_PAIR, isMixed),
  { ...following('secret', TWILIO_IDS, TWILIO_PAIR), anyCase: false, mayMatch: startsWord },
  following('secret', ['twilio'], TWILIO_CALL),
  following('secret', ['key1', 'key2', 'kerb1', 'kerb2', 'primary', 'secondary'], AZURE_LISTED, looksRandom),
  following('secret', ['primary', 'secondary'], AZURE_NAMED, looksRandom),
  following('secret', ['"default"', '"value"'], AZURE_FIELD, looksRandom),
  following('secret', ['?code=', '&code=', ';code='], URL_CODE, looksRandom),
  following('cookie', ['_session='], SESSION, looksRandom),
  following('secret', ['sonar.login', 'sonar_login'], SONAR_LOGIN),
  following('password', ['__com'], GEM_SERVER),
  following('secret', ['--from-literal'], FROM_LITERAL),
  following(
    'password-hash',
    ['$1$', '$5$', '$6$', '$y$', '$2a$', '$2b$', '$2y$', '$apr1$', '$argon2'],
    CRYPT_HASH,
    looksRandom,
  ),
];
