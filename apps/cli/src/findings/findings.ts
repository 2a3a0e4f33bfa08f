import type { FindingsRequest, Forgettable, Mark, StoredFinding } from '@touchstone/core';
import { InputError } from '@touchstone/host';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { ask } from '../terminal/ask.js';
import { count } from '../terminal/format.js';
import { oneLine, print, printJson, remark, streams, write } from '../terminal/terminal.js';
import { findingDetail, findingJson, findingSummary, LISTED_FINDINGS } from './text.js';

interface Flags {
  readonly json?: boolean;
}

const [OPENING, CLOSING] = ['{\n  "findings": [\n', '\n  ]\n}'];

export async function findings({ json, ...flags }: FindingsRequest & Flags): Promise<ExitCode> {
  const isCapped = flags.limit === undefined && !json && streams().stdout.isTTY;
  let listed = 0;
  // As JSON, the pages add up to what `printJson` would print.
  const textOf = (page: readonly StoredFinding[]): string =>
    json
      ? (listed === 0 ? OPENING : ',\n') +
        JSON.stringify({ findings: page.map(findingJson) }, null, 2).slice(OPENING.length, -CLOSING.length)
      : `${page.flatMap(findingSummary).join('\n')}\n`;
  const { total, stored } = await touchstone.findings({
    ...flags,
    limit: isCapped ? LISTED_FINDINGS : flags.limit,
    onPage(page) {
      const text = textOf(page);
      listed += page.length;
      return write(text);
    },
  });
  if (json) print(listed > 0 ? CLOSING : JSON.stringify({ findings: [] }, null, 2));
  else if (listed > 0) {
    const rest = isCapped && total > listed ? ` Showing the newest ${listed}; --limit shows more.` : '';
    print(
      `${count(isCapped ? total : listed, 'finding')}.${rest} \`touchstone show ID\` opens one; \`confirm\` and \`dismiss\` mark it.`,
    );
  } else if (stored > 0) print('No finding matches. --all includes dismissed ones.');
  else print('No findings yet. `touchstone judge` looks for them.');
  return EXIT.done;
}

export async function show(id: string, { json }: Flags): Promise<ExitCode> {
  const finding = await touchstone.finding(id);
  if (json) printJson(findingJson(finding));
  else print(...findingDetail(finding));
  return EXIT.done;
}

function marking(mark: Mark, describe: (id: string) => string): (ids: string[], flags: Flags) => Promise<ExitCode> {
  return async (given, { json }) => {
    const ids = await touchstone.mark(given, mark);
    if (json) printJson({ ids, mark });
    else print(...ids.map(describe));
    return EXIT.done;
  };
}

export const confirm = marking('confirmed', (id) => `Confirmed ${id}.`);
export const dismiss = marking('dismissed', (id) => `Dismissed ${id}. \`touchstone confirm\` brings it back.`);

export async function forget(
  argument: string | undefined,
  flags: Flags & { readonly session?: string; readonly project?: string; readonly yes?: boolean },
): Promise<ExitCode> {
  const { session = argument, project } = flags;
  if ([argument, flags.session, project].filter((given) => given !== undefined).length !== 1) {
    throw new InputError(
      'Name one thing to forget: `touchstone forget SESSION` or `touchstone forget --project NAME`.',
    );
  }
  const what = ({ kind, name }: Forgettable): string => `${kind} ${oneLine(name)}`;
  // A script that names its target means it. A person is asked, because there is no way back.
  const confirm = (target: Forgettable): boolean | Promise<boolean> =>
    flags.yes || !streams().stdin.isTTY || ask(`Forget ${what(target)} for good?`, 'forgetting');
  const removed = await touchstone.forget({ session, project, confirm });
  if (!removed) remark('Nothing was removed.');
  else if (flags.json) printJson(removed);
  else {
    const answers = removed.answers > 0 ? ` and ${count(removed.answers, 'answer')} to your questions` : '';
    print(`Forgot ${what(removed)}, with ${count(removed.findings, 'finding')}${answers}. It will not be read again.`);
  }
  return EXIT.done;
}
