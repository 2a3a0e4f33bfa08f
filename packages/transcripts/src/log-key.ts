const COMPRESSED = /\.zst$/i;
const ROLLOUT_FOLDER = /(?<=[\\/])(?:archived_)?sessions(?:[\\/]\d+){0,3}(?=[\\/]rollout-[^\\/]+$)/;

/** Whether a log is a Zstandard archive, whose size on disk is not the size of its content. */
export function isCompressed(path: string): boolean {
  return COMPRESSED.test(path);
}

/** A name for a log that stays the same when it is compressed, or archived by Codex. It may not be a real path. */
export function logKey(path: string): string {
  const plain = path.replace(COMPRESSED, '');
  return plain.includes('rollout-') ? plain.replace(ROLLOUT_FOLDER, 'sessions') : plain;
}
