import type { SessionPage, SessionsRequest } from '@touchstone/core';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { count, number } from '../terminal/format.js';
import { colour, print, printJson, remark, streams, write } from '../terminal/terminal.js';
import { sessionHeading, sessionSummary, stepLines } from './text.js';

interface SessionFlags {
  readonly json?: boolean;
  readonly backtest: boolean;
  readonly full?: boolean;
  readonly from?: number;
  readonly limit?: number;
  readonly search?: string;
}

const FOLD_LINES = 12;

export async function sessions(
  paths: string[],
  { json, ...flags }: SessionsRequest & { readonly json?: boolean },
): Promise<ExitCode> {
  const limit = flags.limit ?? (!json && streams().stdout.isTTY ? undefined : Number.POSITIVE_INFINITY);
  const list = await touchstone.sessions({ ...flags, paths, limit, onWarning: remark });
  const { sessions: rows, total, known } = list;
  if (json) printJson({ sessions: rows, total });
  else if (known === 0) print('No session was found. `touchstone doctor` says where logs are looked for.');
  else if (total === 0) print(`None of the ${count(known, 'session')} matches.`);
  else {
    const rest = total > rows.length ? ` Showing the latest ${number(rows.length)}; --limit shows more.` : '';
    print(...rows.flatMap(sessionSummary), `${count(total, 'session')}.${rest} \`touchstone session ID\` prints one.`);
  }
  return EXIT.done;
}

export async function session(id: string, paths: string[], flags: SessionFlags): Promise<ExitCode> {
  const { json, full, from = 1, limit, search, backtest } = flags;
  let [printed, folded, isRead] = [0, 0, true];
  // As JSON, the pages add up to one object, with a line for each step.
  const asJson = ({ steps, ...rest }: SessionPage): string =>
    (printed === 0 ? `${JSON.stringify(rest, null, 2).slice(0, -2)},\n  "steps": [` : ',') +
    steps.map((step) => `\n    ${JSON.stringify(step)}`).join(',');
  const asText = (page: SessionPage): string =>
    `${[...(printed === 0 ? sessionHeading(page) : []), ...page.steps.flatMap((step) => stepLines(step, page))].join('\n')}\n`;
  const { total } = await touchstone.session(id, {
    ...{ paths, offset: from - 1, limit, search, backtest, onWarning: remark },
    fold: full || json ? undefined : FOLD_LINES,
    async onPage(page) {
      isRead = await write(json ? asJson(page) : asText(page));
      printed += page.steps.length;
      folded += page.steps.filter((step) => step.folded).length;
      return isRead;
    },
  });
  if (!isRead) return EXIT.done;
  if (json) print('\n  ]\n}');
  else if (total > 0) {
    const shown = printed < total ? `${number(printed)} of ` : '';
    const rest =
      folded > 0 ? ` ${count(folded, 'long one is', 'long ones are')} folded; --full prints everything.` : '';
    print(colour.dim(`${shown}${count(total, 'step')}.${rest}`));
  }
  return EXIT.done;
}
