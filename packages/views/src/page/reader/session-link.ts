import { linkTo } from '../shell/place.js';

/** A link to the reader. `at` is a finding's id, or a step's key or number. */
export const sessionLink = (session: string, at = '', project = ''): string =>
  linkTo({ tab: 'sessions', project, session, at });
