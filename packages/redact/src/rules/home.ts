import { userInfo } from 'node:os';
import { basename, resolve } from 'node:path';
import { environment, homeFolder, orUndefined } from '@touchstone/host';
import { BLANK } from '../masking/markers.js';
import { before, endOf, holdsAt, matchAt, type Rule } from './rule.js';

/** The account that this program runs under, as every redactor knows it. */
interface Account {
  readonly names: readonly string[];
  /** Its home folder, if that is named after it. A scratch folder or `/var/www` names nobody. */
  readonly home?: string;
}

/** Looks up the account. */
export function thisAccount(): Account {
  const home = orUndefined(homeFolder);
  const name = basename(home ?? '');
  if (!home || !name) return { names: [] };
  const { USER, LOGNAME, USERNAME } = environment();
  const isNamedAfterIt = [USER, LOGNAME, USERNAME].includes(name) || name === orUndefined(() => userInfo().username);
  return { names: [name], ...(isNamedAfterIt && { home: resolve(home) }) };
}

const LETTER = String.raw`\p{L}\p{N}\p{M}_${BLANK}`;
const FOLDER = /[/\\](home|users|documents and settings)(\/|\\{1,8})/iy;
const NAME = new RegExp(`[${LETTER}](?:[${LETTER}.~@+-]{0,126}[${LETTER}])?(?![${LETTER}])`, 'uy');
/** The rest of `C:\Users\Ada Lovelace\`, which can be told from prose only by what follows it. */
const SURNAME = /(?:(?:\\? |')(?:van |von |de |der )*\p{Lu}[\p{L}.-]{0,30}){1,3}(?=[/\\"])/uy;
const SHARED = /^(?:Shared|Public|Default|All|linuxbrew|USERNAME)$/;
/** What may precede a home folder: nothing, a drive, a mount, a compiler flag, or a side of a diff. */
const AFTER_ROOT =
  /(?<=(?:^|[^\w.~@)\]}-]|\\[nrt]|(?:^|[^\w])-[A-Za-z]?|\.\.\.|(?:^|[\s"'=:]|\/mnt|\/cygdrive)\/[a-z]|\s[ab]|\/(?:var|usr|export|nfs|mnt|data|host|host_mnt|root|rootfs|Data)|\/Volumes\/[^/]{1,39}|wsl(?:\$|\.localhost)[\\/]{1,16}[\w.-]{1,43})\\{0,48})/y;
const AFTER_DRIVE = /(?<=(?:\b[a-z]:|\/mnt\/[a-z])\\{0,46})/iy;
const HOME_CONTENT =
  /[/\\]{1,8}(?:\.[a-z]|(?:Desktop|Documents|Downloads|Library|AppData|[Pp]rojects|[Ww]orkspace)\b)/y;

const DASHED_FOLDER = /-(?:home|Users)-/y;
const DASHED_NAME = new RegExp(`[${LETTER}]{1,128}(?![${LETTER}])`, 'uy');
const DASHED_ROOT = /(?:^|[^\w-]|\\[nrt]|(?:^|[^A-Za-z])[A-Z]-|\d-|-mnt-[a-z]|(?:^|\W)-(?:var|usr|export))$/;

function knownName(names: readonly string[], text: string, at: number): string | undefined {
  return names.find((name) => text.startsWith(name, at) && !/[\p{L}\p{N}]/u.test(text.charAt(at + name.length)));
}

/** The last part of one home folder that lies elsewhere, such as `/srv/people/ada`, as a path or dashed. */
function otherHome(home: string): Rule[] {
  const [, parent, name, initials] = /^(.+[/\\])(([A-Za-z\d]+)[^/\\]*)$/.exec(home) ?? [];
  if (!parent || !name || !initials || /[/\\](?:home|Users)[/\\]$/.test(parent)) return [];
  const dashed = (part: string): string => part.replace(/[^A-Za-z\d]/g, '-');
  const spellings = [[parent, name] as const, [dashed(parent), dashed(name)] as const];
  return spellings.map(([lead, last]) => ({
    kinds: ['user'],
    anchors: [lead.slice(-1) + initials],
    read(text, at, report) {
      const start = at + 1;
      if (text.endsWith(lead, start) && knownName([last], text, start)) report('user', start, start + last.length);
      return at;
    },
  }));
}

/** The account name in home folders, and in the dashed form that Claude Code gives their paths. */
export function homeRules(userNames: readonly string[], home = ''): Rule[] {
  const names = userNames.filter(Boolean).sort((a, b) => b.length - a.length);
  const dashedNames = names.map((name) => name.replace(/[^A-Za-z\d]/g, '-'));

  const path: Rule = {
    kinds: ['user'],
    anchors: ['home', 'users', 'documents and settings'].flatMap((folder) => [`/${folder}`, `\\${folder}`]),
    anyCase: true,
    read(text, at, report) {
      const folder = matchAt(FOLDER, text, at);
      if (!folder) return at;
      const start = at + folder[0].length;
      const known = knownName(names, text, start);
      const nameEnd = Math.max(endOf(NAME, text, start), start + (known?.length ?? 0));
      if (nameEnd === start || SHARED.test(text.slice(start, nameEnd))) return at;
      // `/users/42` is a route, unless it is on a Windows drive, where case does not matter.
      const onDrive = holdsAt(AFTER_DRIVE, text, at);
      if (!onDrive && folder[1] !== 'home' && folder[1] !== 'Users') return at;
      // In `/home\nnext` the backslash starts an escape.
      if (text[at] === '/' && folder[2] !== '/' && !onDrive) return at;
      const end = folder[1] === 'home' ? nameEnd : endOf(SURNAME, text, nameEnd);
      if (known || onDrive || holdsAt(AFTER_ROOT, text, at) || holdsAt(HOME_CONTENT, text, end))
        report('user', start, end);
      return at;
    },
  };

  const dashed: Rule = {
    kinds: ['user'],
    anchors: ['-home-', '-Users-'],
    read(text, at, report) {
      const start = endOf(DASHED_FOLDER, text, at);
      if (start === at) return at;
      const known = knownName(dashedNames, text, start);
      const end = known ? start + known.length : endOf(DASHED_NAME, text, start);
      const isHome = DASHED_ROOT.test(before(text, at, 12)) && !SHARED.test(text.slice(start, end));
      if (end > start && (known || isHome)) report('user', start, end);
      return at;
    },
  };
  return [path, dashed, ...otherHome(home)];
}
