import type { PacketSession } from '@touchstone/batcher';

/** A shorter piece from within an id would match by chance. */
const MIN_PIECE_LENGTH = 4;

const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The session that a model means by an id which it may have shortened or dressed up, if it can mean only one. */
export function matchSession(given: string, sessions: readonly PacketSession[]): PacketSession | undefined {
  const name = given.replace(/^\W*session(?:[ _-]?id)?\b/i, '');
  const piece = bare(name);
  const [start = '', end = ''] = name.split(/…|\.{2,}/).map(bare);
  const readings: ((id: string) => boolean)[] = [
    (id) => id === given,
    (id) => piece !== '' && bare(id) === piece,
    (id) => piece.length >= MIN_PIECE_LENGTH && bare(id).startsWith(start) && bare(id).endsWith(end),
    (id) => piece.length >= MIN_PIECE_LENGTH && bare(id).includes(piece),
  ];
  for (const fits of readings) {
    const [match, another] = sessions.filter(({ id }) => fits(id));
    if (match) return another ? undefined : match;
  }
  return undefined;
}
