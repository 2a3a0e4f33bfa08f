import { before, codeAt, endOf, matchAt, type Rule, startsWord } from './rule.js';
import { looksRandom } from './stand-ins.js';
import { TOKEN_FORMATS, type TokenFormat } from './token-formats.js';

const ALPHANUMERIC = /[A-Za-z\d]/;
const UNBROKEN = /[A-Za-z\d]{32}/;

/** The end of a name such as `TestSessionInfo_ShowsFilesWhenThereAreNoMessages`. */
const CAPITALISED_WORDS = /^(?:[A-Z][a-z]{1,14}){4,30}$/;
const SYLLABLES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

/** Whether a short value falls into more pieces than a name made of words would. */
function isChoppy(value: string): boolean {
  return /^[\w-]{20,48}$/.test(value) && (value.match(SYLLABLES)?.length ?? 0) * 3 >= value.length;
}

function prefixed([kind, prefixList, body, common]: TokenFormat): Rule {
  const prefixes = prefixList.split(' ');
  const pattern = new RegExp(body, 'y');
  return {
    kinds: [kind],
    anchors: prefixes,
    mayMatch: common || prefixes.every(({ length }) => length < 4) ? startsWord : undefined,
    read(text, at, report) {
      const prefix = prefixes.find((candidate) => text.startsWith(candidate, at));
      const isAtStart = startsWord(text, at);
      if (!prefix || (!isAtStart && prefix.length < 4)) return at;
      const start = at + prefix.length;
      const end = endOf(pattern, text, start);
      if (end === start) return at;
      const value = text.slice(start, end);
      if (!isAtStart && CAPITALISED_WORDS.test(value)) return end;
      // Any long name could start with a prefix that is only letters, so those need more than length.
      const isLong = UNBROKEN.test(value) && (!ALPHANUMERIC.test(prefix.slice(-1)) || (isAtStart && /\d/.test(value)));
      if ((isAtStart && !common) || isLong || looksRandom(value) || isChoppy(value)) report(kind, at, end);
      return end;
    },
  };
}

/** A token whose fixed part is not its start. `head` ends at the anchor, and `tail` starts there. */
function infixed(kind: string, anchors: string, head: RegExp, tail: RegExp): Rule {
  return {
    kinds: [kind],
    anchors: anchors.split(' '),
    read(text, at, report) {
      const end = endOf(tail, text, at);
      const lead = end > at ? head.exec(before(text, at, 80)) : null;
      if (lead) report(kind, at - lead[0].length, end);
      return end;
    },
  };
}

/** An address that is itself the credential. Its host stays, as evidence of what was called. */
function webhook(kind: string, anchor: string, pattern: RegExp): Rule {
  return {
    kinds: [kind],
    anchors: [anchor],
    anyCase: true,
    read(text, at, report) {
      const match = matchAt(pattern, text, at + anchor.length);
      if (!match?.[1]) return at;
      const end = match.index + match[0].length;
      report(kind, end - match[1].length, end);
      return end;
    },
  };
}

const SEGMENT = /[\w-]*/y;
const LATER_SEGMENTS = /\.[\w-]*\.[\w-]+(?:\.[\w-]+\.[\w-]+)?|\.eyJ[\w-]+/y;

const jwt: Rule = {
  kinds: ['jwt'],
  anchors: ['eyJ', 'eyAi', 'ewog'],
  read(text, at, report) {
    if (!text.startsWith('e', at)) return at;
    const header = endOf(SEGMENT, text, at);
    const end = header - at >= 12 ? endOf(LATER_SEGMENTS, text, header) : header;
    if (end > header) report('jwt', at, end);
    return end;
  },
};

const DOT = '.'.charCodeAt(0);
const DISCORD_TAIL = /\.[\w-]{6}\.[\w-]{27}[\w-]*/y;
const DISCORD_HEAD = /(?<![\w-])[MNO][A-Za-z\d]{23,27}$/;

const discord: Rule = {
  kinds: ['discord-token'],
  // The middle part is a time stamp in base64, which for every year so far starts with one of these letters.
  anchors: ['.C', '.D', '.E', '.G', '.X', '.Y', '.Z'],
  mayMatch: (text, at) => at + 7 < text.length && codeAt(text, at + 7) === DOT,
  read(text, at, report) {
    const end = endOf(DISCORD_TAIL, text, at);
    const head = end > at ? DISCORD_HEAD.exec(before(text, at, 30)) : null;
    if (head && looksRandom(head[0] + text.slice(at, end))) report('discord-token', at - head[0].length, end);
    return end;
  },
};

/** Secrets that can be told by their own shape, the most specific first. */
export const TOKEN_RULES: readonly Rule[] = [
  ...TOKEN_FORMATS.map(prefixed),
  // These three are too exact to be part of a word, even when joined to one.
  infixed('sk-key', 'T3BlbkFJ', /sk-[A-Za-z\d]{20}$/, /T3BlbkFJ[A-Za-z\d]{20}/y),
  infixed('huggingface-token', 'hf_', /(?<=\d)$/, /hf_[A-Za-z]{34}(?![A-Za-z\d])/y),
  infixed('sendgrid-key', 'SG.', /(?<=\d)$/, /SG\.[\w-]{22}\.[\w-]{43}/y),
  infixed('azure-client-secret', 'Q~', /[\w~.-]{3}\d$/, /Q~[\w~.-]{31,34}/y),
  infixed('terraform-token', '.atlasv1.', /[A-Za-z\d]{14}$/, /\.atlasv1\.[\w=-]{60}[\w=-]*/y),
  infixed('telegram-token', ':AA', /\d{6,16}$/, /:AA[\w-]{32}[\w-]*/y),
  infixed('mailchimp-key', '-us', /(?<![A-Za-z\d])[\da-f]{32}$/, /-us\d{1,2}(?![\w-])/y),
  infixed('maxmind-key', '_mmk', /[A-Za-z\d]{6}_[A-Za-z\d]{29}$/, /_mmk(?!\w)/y),
  infixed('new-relic-key', 'NRAL', /(?<![A-Za-z\d])(?:eu01xx)?[\dA-Fa-f]{30,36}$/, /NRAL(?!\w)/y),
  // Azure signs its keys near their end, with four letters for each service or with one mark for all.
  infixed('azure-key', 'JQQJ9', /[A-Za-z\d]{52}$/, /JQQJ9[A-Za-z\d]{27}(?:[A-Za-z\d]{2}==)?/y),
  infixed('azure-key', '+ASt +ABa +AMC ACDb APIM', /(?<![\w+/])[\w+/]{76}$/, /.{4}[\w+/]{6}==/y),
  infixed('azure-key', '+ASb +AEh +ARm AIoT AzCa AZEG', /(?<![\w+/])[\w+/]{33}$/, /.{4}[\w+/]{6}=/y),
  infixed('azure-key', '+ACR AzSe', /(?<![\w+/])[\w+/]{42}$/, /.{4}[\w+/]{6}(?![\w+/])/y),
  infixed('azure-key', 'AzFu', /[\w-]{44}$/, /AzFu[\w-]{6}==/y),
  webhook('zapier-webhook', 'hooks.zapier.com/hooks/catch/', /(\d{3,12}\/[A-Za-z\d]{5,40})/y),
  webhook('slack-webhook', 'hooks.slack.com/', /(?:services|workflows|triggers)\/(T\w{1,40}\/\w{1,40}\/[\w/]+)/iy),
  webhook('discord-webhook', '.com/api/webhooks/', /\d{15,22}\/([\w-]{40}[\w-]*)/y),
  webhook('teams-webhook', '.office.com/webhook', /(?:b2)?\/([\da-f-]{36}@[\w/-]+)/y),
  discord,
  jwt,
];
