import { before, endOf, matchAt, type Rule } from './rule.js';
import { isStandIn, looksRandom } from './stand-ins.js';
import { readValue } from './value.js';

const URL_USER = /:\/\/([^\s:/?#"'<>\\]{0,256})(:?)/y;
const URL_PASSWORD = /[^\s"`<>@]*/y;
/** A password may hold an unescaped `@`, so the host starts after the last one. */
const TO_HOST = /(?:@[^\s"'`<>@/,;?\\]{0,64}(?=@)){0,4}@/y;

const url: Rule = {
  kinds: ['url-password'],
  anchors: ['://'],
  read(text, at, report) {
    const [lead = '', user = '', colon] = matchAt(URL_USER, text, at) ?? [];
    const name = user.slice(0, Math.max(0, user.indexOf('@')) || undefined);
    const start = at + lead.length;
    // A token may take the place of the user name.
    if ((name !== user || (colon && /^(?:x-oauth-basic)?@/.test(text.slice(start, start + 14)))) && name.length >= 20) {
      if (looksRandom(name) && !isStandIn(name)) report('url-password', at + 3, at + 3 + name.length);
    }
    const isPort = /^(?:\d{1,5}|\$\w+|port)(?:[/?#,;')\\]|$)/i.test(text.slice(start, start + 24));
    if (!colon || isPort || /^\[[\da-f]*$/.test(user)) return at;
    const runEnd = endOf(URL_PASSWORD, text, start);
    const end = endOf(TO_HOST, text, runEnd) - 1;
    if (end < runEnd) return runEnd;
    const password = text.slice(start, Math.min(end, start + 100));
    if (!isStandIn(password) && !/^(?:password|pass|x-oauth-basic)$/.test(password)) report('url-password', start, end);
    return end;
  },
};

const goAddress: Rule = {
  kinds: ['url-password'],
  anchors: ['@tcp(', '@unix('],
  read(text, at, report) {
    const password = /\w:([^\s"'`]+)$/.exec(before(text, at, 100))?.[1];
    if (password && !isStandIn(password)) report('url-password', at - password.length, at);
    return at;
  },
};

const HEADER_VALUE = String.raw`(?:\\{0,7}["']\]?)?[ \t]{0,8}(?:=>|[:=]|,(?= ?\\{0,7}["']))[ \t]{0,8}\[?(?:\\{0,7}["'\x60])?`;
const AUTHORIZATION = new RegExp(
  String.raw`authorization${HEADER_VALUE}((?:bearer|basic|token|bot|api-?key|key|negotiate|ntlm|oauth|ssws|splunk|dpop)[ \t]{1,8})?|bearer[ \t]{1,8}`,
  'iy',
);
const DIGEST_RESPONSE = /Digest [^\r\n<]{0,400}?response=\\{0,7}"?([\da-f]{32,64})/y;

const authorization: Rule = {
  kinds: ['authorization'],
  anchors: ['authorization', 'bearer'],
  anyCase: true,
  read(text, at, report) {
    const header = matchAt(AUTHORIZATION, text, at);
    if (!header) return at;
    const start = at + header[0].length;
    const digest = matchAt(DIGEST_RESPONSE, text, start);
    if (digest?.[1]) report('authorization', start + digest[0].length - digest[1].length, start + digest[0].length);
    const value = readValue(text, start);
    const { sample } = value;
    if (!/^[\w+/.~:|%-]{4,}={0,2}$/.test(sample) || isStandIn(sample) || /^[A-Z_]+$|^AWS4-/.test(sample)) return at;
    const isWord = /^[A-Za-z]?[a-z]*$/.test(sample) && sample.length < 16;
    const isUnusual = looksRandom(sample) || (sample.length >= 10 && /\d/.test(sample) && !sample.includes('.'));
    if (header[1] ? isWord : !isUnusual) return at;
    const end = value.end();
    report('authorization', value.start, end);
    return end;
  },
};

const COOKIE_HEADER = new RegExp(`cookie(?:${HEADER_VALUE}|(?<=--cookie)[ =]["']?)|-b ["']`, 'iy');
const COOKIE_NAME = /(?:; ?)?([\w.$-]{1,80})=(?:"(?=\w))?/y;
const COOKIE_VALUE = /[^\s;"'`<\\]*/y;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority|version)$/i;

const cookie: Rule = {
  kinds: ['cookie'],
  anchors: ['cookie', '-b "', "-b '"],
  anyCase: true,
  read(text, at, report) {
    let end = endOf(COOKIE_HEADER, text, at);
    if (end === at) return at;
    for (let pair = matchAt(COOKIE_NAME, text, end); pair; pair = matchAt(COOKIE_NAME, text, end)) {
      const start = end + pair[0].length;
      end = endOf(COOKIE_VALUE, text, start);
      const isSetting = end - start < 6 || COOKIE_ATTRIBUTE.test(pair[1] ?? '');
      if (!isSetting && !isStandIn(text.slice(start, Math.min(end, start + 100)))) report('cookie', start, end);
      if (pair[0].endsWith('"') && text[end] === '"') end++;
    }
    return end;
  },
};

/** A password that follows `lead`, whose meaning depends on a `command` shortly before it. */
function argument(anchors: readonly string[], lead: RegExp, command?: RegExp): Rule {
  return {
    kinds: ['password'],
    anchors,
    anyCase: true,
    read(text, at, report) {
      const start = endOf(lead, text, at);
      if (start === at || (command && !command.test(before(text, at, 240)))) return at;
      const value = readValue(text, start);
      if (value.sample.length < 2 || value.sample.startsWith('-') || isStandIn(value.sample)) return at;
      // In `-u 'name:pass word'` the quote opens before the name.
      const opening = text.slice(at, start).search(/["']/);
      const end = (opening < 0 ? value : readValue(text, at + opening)).end();
      report('password', value.start, end);
      return end;
    },
  };
}

function after(commands: string): RegExp {
  return new RegExp(String.raw`\b(?:${commands})\b(?:[^\n|;&<]|(?<=\\)\n)*$`);
}

/** Credentials in addresses, headers and command lines. */
export const CREDENTIAL_RULES: readonly Rule[] = [
  url,
  goAddress,
  authorization,
  cookie,
  argument(
    [' -u', ' --user', ' --proxy-user'],
    / (?:-[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"'<]{0,80}:/y,
    after('curl'),
  ),
  argument([' -p'], / -p(?![\d:]+\s)(?=\S)/y, after('mysql|mysqldump|mysqladmin|mariadb')),
  argument([' -p'], / -p ?/y, /\bsshpass$/),
  argument(
    [' -p'],
    / -p (?![\d:]+\s)/y,
    after('(?:docker|podman|az|oc|helm registry) login|mongo(?:sh|dump|restore)?'),
  ),
  argument([' -w '], / -w /y, after('ldap(?:search|add|modify|delete|whoami)')),
  argument(
    [' -a ', ' --auth'],
    / (?:-a |--auth[ =])["']?[^\s:"'<]{1,80}:/y,
    /\b(?:https?|xh) (?:[^\n|;&<]* )?$|\b(?:https?|xh)$/,
  ),
  argument([' -b ', ' --body'], / (?:-b |--body[ =])/y, after('gh secret set')),
  argument(
    [' --value'],
    / --value[ =]/y,
    after('keyvault secret set|put-parameter [^\\n]{0,80}(?:SecureString|password|secret|token)'),
  ),
  argument(['htpasswd -'], /htpasswd -(?=[a-zA-Z]{0,5}b)(?:(?=[a-zA-Z]{0,5}n)\w{1,6}|\w{1,6} \S{1,120}) \S{1,60} /y),
  argument(['ConvertTo-SecureString'], /ConvertTo-SecureString (?:-String )?(?=["'])/iy),
  argument([' -P '], / -P /y, after('sqlcmd|mosquitto_[ps]ub')),
  argument([' -a '], / -a /y, after('redis-cli')),
  argument([' pass:'], / pass:/y, after('openssl')),
  argument(['identified '], /identified (?:with \w{1,40} )?by (?=\\{0,7}["'])/iy),
  argument(['jdbc:oracle:'], /jdbc:oracle:\w{1,8}:\w{1,40}\//y),
];
