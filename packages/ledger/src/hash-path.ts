import { hash } from 'node:crypto';

const ROLLOUT_FOLDER = /(?<=[\\/])(?:archived_)?sessions(?:[\\/]\d+){0,3}(?=[\\/]rollout-[^\\/]+$)/;

/**
 * A path holds the user's name, so the store knows a file by this hash. Like `logKey` in `transcripts`, it stays the
 * same when a log is compressed or archived.
 */
export function hashPath(path: string): string {
  const plain = path.replace(/\.zst$/i, '');
  const key = plain.includes('rollout-') ? plain.replace(ROLLOUT_FOLDER, 'sessions') : plain;
  return hash('sha256', key, 'hex').slice(0, 32);
}
