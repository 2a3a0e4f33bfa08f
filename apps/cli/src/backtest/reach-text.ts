import type { Reach } from '@touchstone/core';
import { count, number } from '../terminal/format.js';
import { oneLine } from '../terminal/terminal.js';

/** Says whose logs a backtest could see. With no teammates they are all the user's, which goes without saying. */
export function reachLines(logsOf: readonly Reach[] = []): string[] {
  if (logsOf.every(({ person }) => person === null)) return [];
  const listed = (key: 'seen' | 'unseen'): string =>
    logsOf
      .filter((one) => one[key] > 0)
      .map((one, index) => {
        const sessions = index === 0 ? count(one[key], 'session') : number(one[key]);
        return `${sessions} of ${one.person === null ? 'yours' : oneLine(one.person)}`;
      })
      .join(', ');
  const [seen, unseen] = [listed('seen'), listed('unseen')];
  const missing = unseen && ` It could not see ${unseen}: an export holds no logs.`;
  return [`It saw ${seen ? `the logs of ${seen}` : 'no logs'}.${missing}`];
}
