import { createHash } from 'node:crypto';

const hash = (text) => createHash('sha256').update(text).digest();
export const idOf = (index) => hash(`id ${index}`).toString('hex', 0, 8);

/** Words from a vocabulary of 4,096, of which the first are the commonest. */
export function words(seed, count) {
  const bytes = hash(seed);
  const word = (at) => `word${Math.floor(4096 * (bytes.readUInt16LE(at * 2) / 65_536) ** 2).toString(36)}`;
  return Array.from({ length: count }, (_, at) => word(at)).join(' ');
}
