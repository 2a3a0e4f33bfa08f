import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, parse } from 'node:path';
import { hasMask, MASK_PATTERN, type Redactor } from '@touchstone/redact';

function namesFitting(folder: string, masked: string): string[] {
  const pieces = masked.split(MASK_PATTERN);
  try {
    return readdirSync(folder).filter((name) => name.startsWith(pieces[0] ?? '') && name.endsWith(pieces.at(-1) ?? ''));
  } catch {
    return [];
  }
}

/** The paths on this machine that a stored one may stand for. The caller tells them apart by the stored hash. */
export function unmaskPath(masked: string, redactor: Redactor): string[] {
  if (!isAbsolute(masked)) return [];
  const home = redactor.redact(homedir());
  const start = masked.startsWith(home) && hasMask(home) ? { real: homedir(), shown: home } : undefined;
  const { root } = parse(masked);
  return masked
    .slice((start?.shown ?? root).length)
    .split(/[\\/]/)
    .reduce(
      (folders, name) =>
        folders
          .flatMap((folder) => (hasMask(name) ? namesFitting(folder, name) : [name]).map((one) => join(folder, one)))
          .filter((path) => existsSync(path)),
      [start?.real ?? root],
    );
}
