import { InputError } from '@touchstone/host';
import { DIMENSIONS, isDimension } from '@touchstone/judge';
import { type Mark, redactFinding, type StoredFinding } from '@touchstone/ledger';
import { resolveForgetTarget } from '@touchstone/pass';
import { resolveProjects } from '@touchstone/projects';
import type { Redactor } from '@touchstone/redact';
import { clearChecked } from '../checked-settings.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { setUp } from '../set-up.js';
import { ask } from '../terminal/ask.js';
import { count } from '../terminal/format.js';
import { oneLine, print, printJson, remark } from '../terminal/terminal.js';
import { withLedger } from '../with-ledger.js';
import { findingDetail, findingJson, findingSummary, LISTED_FINDINGS } from './text.js';

export interface FindingsFlags {
  readonly project?: string;
  readonly since?: Date;
  readonly dimension?: string;
  readonly session?: string;
  readonly limit?: number;
  readonly all?: boolean;
  readonly json?: boolean;
}

type Pages = AsyncIterable<readonly StoredFinding[]>;

/** Waits for the reader, so that a long list never piles up in memory. False if the reader has left, as `head` does. */
function write(text: string): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
}

/** Prints what `printJson` would, a page at a time. */
async function printAsJson(pages: Pages, redactor: Redactor): Promise<void> {
  const [opening, closing] = ['{\n  "findings": [\n', '\n  ]\n}'];
  let isFirst = true;
  for await (const page of pages) {
    const part = page.map((finding) => findingJson(redactFinding(finding, redactor)));
    const entries = JSON.stringify({ findings: part }, null, 2).slice(opening.length, -closing.length);
    if (!(await write(isFirst ? opening : ',\n')) || !(await write(entries))) return;
    isFirst = false;
  }
  if (isFirst) printJson({ findings: [] });
  else print(closing);
}

/** Returns how many it came to. */
async function printAsText(pages: Pages, redactor: Redactor): Promise<number> {
  let listed = 0;
  for await (const page of pages) {
    listed += page.length;
    const lines = page.flatMap((finding) => findingSummary(redactFinding(finding, redactor)));
    if (!(await write(`${lines.join('\n')}\n`))) break;
  }
  return listed;
}

export async function findings(flags: FindingsFlags): Promise<ExitCode> {
  const { project, session } = flags;
  const isCapped = flags.limit === undefined && !flags.json && process.stdout.isTTY;
  const limit = isCapped ? LISTED_FINDINGS : flags.limit;
  const dimension = flags.dimension?.toLowerCase();
  if (dimension !== undefined && !isDimension(dimension)) {
    throw new InputError(`There is no dimension "${dimension}": use one of ${DIMENSIONS.join(', ')}.`);
  }
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    const projectIds =
      project === undefined ? undefined : (await resolveProjects(ledger, redactor, project)).map(({ id }) => id);
    const filter = { projectIds, session, dimension, limit, since: flags.since?.toISOString(), dismissed: flags.all };
    const pages = ledger.findings.pages(filter);
    if (flags.json) {
      await printAsJson(pages, redactor);
      return EXIT.done;
    }
    const listed = await printAsText(pages, redactor);
    if (listed > 0) {
      const total = isCapped ? await ledger.findings.count(filter) : listed;
      const rest = total > listed ? ` Showing the newest ${listed}; --limit shows more.` : '';
      print(
        `${count(total, 'finding')}.${rest} \`touchstone show ID\` opens one; \`confirm\` and \`dismiss\` mark it.`,
      );
    } else {
      const stored = Object.values(await ledger.findings.counts()).some((total) => total > 0);
      print(
        stored
          ? 'No finding matches. --all includes dismissed ones.'
          : 'No findings yet. `touchstone judge` looks for them.',
      );
    }
    return EXIT.done;
  });
}

export async function show(id: string, flags: { readonly json?: boolean }): Promise<ExitCode> {
  const { redactor } = setUp();
  const finding = redactFinding(await withLedger((ledger) => ledger.findings.get(id)), redactor);
  if (flags.json) printJson(findingJson(finding));
  else print(...findingDetail(finding));
  return EXIT.done;
}

type MarkCommand = (ids: string[], flags: { readonly json?: boolean }) => Promise<ExitCode>;

function marking(mark: Mark, describe: (id: string) => string): MarkCommand {
  return async (given, flags) => {
    const ids = await withLedger((ledger) => ledger.findings.mark(given, mark));
    if (flags.json) printJson({ ids, mark });
    else print(...ids.map(describe));
    return EXIT.done;
  };
}

export const confirm = marking('confirmed', (id) => `Confirmed ${id}.`);
export const dismiss = marking('dismissed', (id) => `Dismissed ${id}. \`touchstone confirm\` brings it back.`);

export interface ForgetFlags {
  readonly session?: string;
  readonly project?: string;
  readonly yes?: boolean;
  readonly json?: boolean;
}

export async function forget(argument: string | undefined, flags: ForgetFlags): Promise<ExitCode> {
  const { session = argument, project } = flags;
  if ([argument, flags.session, project].filter((given) => given !== undefined).length !== 1) {
    throw new InputError(
      'Name one thing to forget: `touchstone forget SESSION` or `touchstone forget --project NAME`.',
    );
  }
  const { redactor } = setUp();
  return withLedger(
    async (ledger) => {
      const target = await resolveForgetTarget(ledger, redactor, { session, project });
      const what = `${target.kind} ${oneLine(target.name)}`;
      // A script that names its target means it. A person is asked, because there is no way back.
      if (!flags.yes && process.stdin.isTTY && !(await ask(`Forget ${what} for good?`, 'forgetting'))) {
        remark('Nothing was removed.');
        return EXIT.done;
      }
      const removed = await ledger.forget(target);
      clearChecked();
      if (flags.json) printJson({ ...target, ...removed });
      else print(`Forgot ${what}, with ${count(removed.findings, 'finding')}. It will not be read again.`);
      return EXIT.done;
    },
    { create: true },
  );
}
