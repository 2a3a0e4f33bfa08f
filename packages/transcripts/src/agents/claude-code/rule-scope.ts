const FRONT_MATTER = /^---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/;
const PATHS_FIELD = /^paths:(.*(?:\n(?:[ \t-].*)?)*)/m;

/** Puts a rule's scope ahead of it, so that it is not held against work on other files. */
export function withScope(text: string, globs: readonly string[]): string {
  return globs.length > 0 ? `(Applies only to files matching: ${globs.join(', ')})\n${text}` : text;
}

/** Splits a rule file into its text and the `paths` of its front matter. The patterns are only shown, never run. */
export function splitScope(file: string): { readonly body: string; readonly globs: string[] } {
  const matter = FRONT_MATTER.exec(file);
  const field = PATHS_FIELD.exec(matter?.[1] ?? '')?.[1] ?? '';
  const globs = field
    .split('\n')
    .map((line) =>
      line
        .trim()
        .replace(/^- |^\[(.*)\]$|^[[\]]$|,$/g, '$1')
        .replace(/["']/g, '')
        .trim(),
    )
    .filter((glob) => glob !== '' && !glob.startsWith('#'));
  return { body: file.slice(matter?.[0].length ?? 0).trim(), globs };
}
