import { asText } from '../../records/json.js';

/** What a patch does to one file. */
export interface FileChange {
  readonly path: string;
  /** What happens to the file as a whole, beside its changed lines. */
  readonly note?: string;
  readonly hunks: readonly { readonly before: string; readonly after: string }[];
}

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)$/m;
const MOVE = /^\*\*\* Move to: (.+)$/m;
/** A command that does nothing but apply a patch. */
const HEREDOC = /^(?:cd (\S+) && )?apply_?patch <<-?\s*(['"]?)(\w+)\2\n(\*\*\* Begin Patch\n[\s\S]*)\n\3$/;

/** The hunks of a diff, each as the text before and after. */
export function hunksOf(diff: string): FileChange['hunks'] {
  return diff.split(/^@@.*$/m).map((hunk) => {
    const side = (sign: string): string =>
      hunk
        .split('\n')
        .flatMap((line) => (line[0] === sign || line[0] === ' ' ? `${line.slice(1)}\n` : []))
        .join('');
    return { before: side('-'), after: side('+') };
  });
}

/** The files that an `apply_patch` text changes. A moved file counts under both its names. */
export function parsePatch(patch: string): FileChange[] {
  const [, ...pieces] = patch.replaceAll('\r\n', '\n').split(FILE_HEADER);
  const changes: FileChange[] = [];
  for (let at = 0; at < pieces.length; at += 3) {
    const [verb, name = '', body = ''] = pieces.slice(at, at + 3);
    const target = MOVE.exec(body)?.[1]?.trim();
    if (target) changes.push({ path: name.trim(), note: `(moved to ${target})`, hunks: [] });
    changes.push({
      path: target ?? name.trim(),
      note: verb === 'Delete' ? '(deleted)' : undefined,
      hunks: hunksOf(body),
    });
  }
  return changes;
}

/** The changes of a command that only applies a patch. None for any other command. */
export function patchIn(command: unknown, script: string): FileChange[] {
  if (Array.isArray(command) && /^apply_?patch$/.test(asText(command[0]))) return parsePatch(asText(command[1]));
  const [, folder, , , patch = ''] = HEREDOC.exec(script.trim()) ?? [];
  return parsePatch(patch).map((change) =>
    folder && !/^(?:[a-z]:)?[\\/]/i.test(change.path) ? { ...change, path: `${folder}/${change.path}` } : change,
  );
}
