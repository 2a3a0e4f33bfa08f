import { realOrGiven } from '@touchstone/host';

/** A path to this Node that outlives an upgrade. Homebrew deletes a version's folder, and moves its link in `opt`. */
export function lastingNode(path: string = process.execPath): string {
  const link = path.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return realOrGiven(link) === path ? link : path;
}
