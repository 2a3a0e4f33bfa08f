import { InputError } from '@touchstone/config';
import { DIMENSIONS, isDimension } from '@touchstone/judge';
import type { StoredFinding } from '@touchstone/ledger';
import { redactFinding, resolveProjects } from '@touchstone/pipeline';
import type { Redactor } from '@touchstone/redact';
import { EXIT, type ExitCode } from '../exit-code.js';
import { findingJson, findingSummary, LISTED_FINDINGS } from '../output/finding-text.js';
import { count } from '../output/format.js';
import { print, printJson } from '../output/terminal.js';
import { setUp } from '../set-up.js';
import { withLedger } from '../with-ledger.js';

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
