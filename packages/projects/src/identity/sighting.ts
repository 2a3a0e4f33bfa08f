import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { homeFolder } from '@touchstone/host';
import type { Redactor } from '@touchstone/redact';
import { originOf, projectIdOf, type Repository, type Whereabouts, whereIs } from '@touchstone/transcripts';
import { type FolderKind, type ProjectBook, type Trait, titleTraits, trait } from './project-book.js';
import { folded, foldersUp, lastName, spell, spellings } from './spelling.js';

/** Where a session worked, as its log says. */
export interface Workplace {
  readonly cwd?: string;
  readonly remote?: string;
  readonly unplaced?: boolean;
}

/** Facts about one project, with the ids that turn out to be its own. */
interface Lesson {
  readonly id: string;
  readonly traits: readonly Trait[];
  readonly aliases?: readonly string[];
}

/** Which project a working directory belongs to, and how that is known. */
export interface Sighting {
  /** The project's id, without any merge. */
  readonly id: string;
  readonly cwd?: string;
  /** It ran in some project, and nothing says which. */
  readonly unplaced?: boolean;
  /** The id that the folder has by itself. */
  readonly folderId: string;
  /** The top of the checkout or folder that the session worked in, spelt. */
  readonly top: string;
  /** What it shows of its own project and, where the log and the disk disagree, of the disk's. */
  readonly lessons: readonly Lesson[];
  /** What holds for this working directory, and not for the rest of its project. */
  readonly own: readonly Trait[];
  /** Other repositories that it may be: they stood in the same folder, or have a remote like one of its own. */
  readonly rivals: readonly string[];
}

/** It may be a repository of dotfiles, and must not swallow every folder beneath it. */
const HOME_FOLDER = /^(?:[a-z]:)?(?:\/(?:home|users)(?:\/[^/]+)?|\/root)?$/;

const folderTraits = (kinds: readonly FolderKind[], spelt: string): Trait[] => kinds.map((kind) => trait(kind, spelt));

function traitsOfFolder(kind: FolderKind, path: string, redactor: Redactor): Trait[] {
  const [real = '', ...others] = spellings(path);
  const folders = [trait(kind, real, redactor.redact(path)), ...others.map((spelt) => trait(kind, spelt))];
  if (kind === 'worktree') return folders;
  const above = [real, ...others].flatMap(foldersUp).map((folder) => trait('under', folder));
  return [...folders, ...above, trait('name', folded(lastName(path)))];
}

/** A host from the user's SSH config, such as `work` or `github.com-work`. */
const isAlias = (origin: string): boolean => /^(?:[^./]+|[^/]*-[^./]*)\//.test(origin);
const pathOf = (origin: string): string => origin.slice(origin.indexOf('/') + 1);

function traitsOfOrigin(origin: string | undefined, folder: string, redactor: Redactor): Trait[] {
  if (origin === undefined || isAbsolute(origin)) return titleTraits(redactor.redact(folder));
  const shown = redactor.redact(origin);
  return [
    ...titleTraits(shown),
    trait('remote', origin, shown),
    trait('name', lastName(origin)),
    trait(isAlias(origin) ? 'alias' : 'path', pathOf(origin)),
  ];
}

/** The projects whose remote may be this one under another host name, or is among the repository's `others`. */
function kinOf(origin: string | undefined, others: readonly string[], book: ProjectBook): string[] {
  const alike =
    origin && !isAbsolute(origin)
      ? [trait('alias', pathOf(origin)), ...(isAlias(origin) ? [trait('path', pathOf(origin))] : [])]
      : [];
  return book.holders(...alike, ...others.map((remote) => trait('remote', remote)));
}

function lessonOnDisk(repository: Repository, folder: string, book: ProjectBook, redactor: Redactor): Lesson {
  const { top, origin, worktrees, fingerprint } = repository;
  const marks = fingerprint ? [trait('fingerprint', fingerprint)] : [];
  // A repository that was renamed or has lost its remote, or whose main checkout has gone, is still the one that it was.
  const remembered = origin === undefined ? book.holders(trait('clone', spell(folder)), ...marks).at(-1) : undefined;
  const linked = [...new Set([top, ...worktrees])].filter((path) => spell(path) !== spell(folder));
  return {
    id: remembered ?? projectIdOf(origin ?? folder),
    traits: [
      ...(remembered && book.has(remembered, 'remote') ? [] : traitsOfOrigin(origin, folder, redactor)),
      ...traitsOfFolder('clone', folder, redactor),
      ...marks,
      ...(origin && isAbsolute(origin) ? [trait('worktree', spell(origin))] : []),
      ...linked.flatMap((path) => traitsOfFolder('worktree', path, redactor)),
    ],
    aliases: [projectIdOf(folder), ...linked.map(projectIdOf).filter((id) => book.knows(id))],
  };
}

/** The nearest folder on the way up that is remembered as part of a repository, or that the user merged into one. */
function recall(chain: readonly string[], book: ProjectBook): { top: string; ids: string[] } | undefined {
  for (const top of chain.filter((folder) => !HOME_FOLDER.test(folder) && folder !== spell(homeFolder()))) {
    const merged = book.holders(...folderTraits(['plain', 'lost'], top)).filter((id) => book.wasMerged(id));
    const ids = [...merged, ...book.holders(...folderTraits(['worktree', 'clone'], top))];
    if (ids.length > 0) return { top, ids };
  }
  return undefined;
}

/** Works a project out from the log's own remote, then from the disk and the book, whichever knows the nearer folder. */
export function sight({ cwd, remote, unplaced }: Workplace, book: ProjectBook, redactor: Redactor): Sighting {
  const { folder, repository }: Whereabouts = cwd ? whereIs(cwd) : { folder: '' };
  const folderId = projectIdOf(folder);
  const chain = cwd ? [...new Set([cwd, ...(repository ? [] : [folder])].flatMap(spellings).flatMap(foldersUp))] : [];
  const own = [...chain.map((above) => trait('under', above)), trait('name', folded(lastName(folder)))];
  const onDisk = repository && lessonOnDisk(repository, folder, book, redactor);
  const diskTop = repository && spell(repository.top);
  const nearer = diskTop === undefined ? chain : chain.filter((above) => above.startsWith(`${diskTop}/`));
  const recalled = recall(nearer, book);
  const top = recalled?.top ?? diskTop ?? spell(folder);
  const earlier = book.holders(...folderTraits(['plain', 'lost'], spell(folder)));
  const aliases = [folderId, ...earlier].filter((id) => book.knows(id));
  const origin = remote && originOf(remote, folder);
  const kin = kinOf(origin || repository?.origin, repository?.otherRemotes ?? [], book);
  const seen = (lesson: Lesson, ...more: Lesson[]): Sighting => {
    // A log that names its remote leaves no doubt which of a folder's repositories it is.
    const before = origin ? [] : book.holders(...folderTraits(['worktree', 'clone'], top));
    const rivals = [...before, ...kin].filter((id) => id !== lesson.id);
    return { id: lesson.id, cwd, unplaced, folderId, top, lessons: [lesson, ...more], own, rivals };
  };

  if (origin) {
    const [id, traits] = [projectIdOf(origin), traitsOfOrigin(origin, folder, redactor)];
    if (onDisk?.id === id) return seen(onDisk);
    if (onDisk && repository.origin) return seen({ id, traits }, onDisk);
    if (onDisk) return seen({ ...onDisk, id, traits: [...traits, ...onDisk.traits] });
    const where = cwd ? traitsOfFolder('worktree', folder, redactor) : [];
    return seen({ id, traits: [...traits, ...where], aliases: cwd ? aliases : [] });
  }
  const id = recalled?.ids.at(-1);
  // A folder beneath a merged one goes with it only for as long as the merge lasts.
  if (id)
    return seen({
      id,
      traits: book.shown(id, 'title').length > 0 ? [] : titleTraits(redactor.redact(folder)),
      aliases: onDisk || book.wasMerged(id) ? [] : aliases,
    });
  if (onDisk) return seen({ ...onDisk, aliases: [...(onDisk.aliases ?? []), ...earlier] });
  if (!cwd) return seen({ id: folderId, traits: titleTraits('unknown') });
  const kind = isAbsolute(folder) && existsSync(folder) ? 'plain' : 'lost';
  return seen({
    id: earlier[0] ?? folderId,
    traits: [...titleTraits(redactor.redact(folder)), ...traitsOfFolder(kind, folder, redactor)],
    aliases,
  });
}

/** The top of the checkout that a session worked in, as its log would write it. */
export function topOf({ cwd, top }: Sighting): string | undefined {
  if (!cwd) return undefined;
  const inner = spellings(cwd).find((spelt) => spelt.startsWith(`${top}/`));
  const depth = inner?.slice(top.length + 1).split('/').length ?? 0;
  return cwd.replace(new RegExp(`(?:[\\\\/]+[^\\\\/]+){${depth}}[\\\\/]*$`), '') || cwd;
}
