import { linkTo } from '../shell/place.js';

const QUOTE_LENGTH = 400;

/** A link to the reader. `at` is a finding's id, or a step's key or number, and `quote` is marked in that step. */
export const sessionLink = (session: string, at = '', project = '', quote = ''): string =>
  linkTo({ tab: 'sessions', project, session, at, quote: quote.slice(0, QUOTE_LENGTH) });
