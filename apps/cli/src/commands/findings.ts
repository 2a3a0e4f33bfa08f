import { InputError } from '@touchstone/config';
import { DIMENSIONS, isDimension } from '@touchstone/judge';
import type { StoredFinding } from '@touchstone/ledger';
import { redactFinding, resolveProjects } from '@touchstone/pipeline';
import type { Redactor } from '@touchstone/redact';
import { EXIT, type ExitCode } from '../exit-code.js';
import { findingJson, findingSummary } from '../output/finding-text.js';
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

/** How many a terminal shows unasked. A pipe gets them all, so that a search through it misses none. */
const LISTED = 50;
const PRINTED_AT_ONCE = 50;

/** Prints what `printJson` would, a part at a time, so that a long list is never held as one string. */
async function printAsJson(found: readonly StoredFinding[], redactor: Redactor): Promise<void> {
  if (found.length === 0) return printJson({ findings: [] });
  const [opening, closing] = ['{\n  "findings": [\n', '\n  ]\n}'];
  for (let at = 0; at < found.length; at += PRINTED_AT_ONCE) {
    const part = found.slice(at, at + PRINTED_AT_ONCE).map((finding) => findingJson(redactFinding(finding, redactor)));
    const entries = JSON.stringify({ findings: part }, null, 2).slice(opening.length, -closing.length);
    await new Promise((written) => process.stdout.write((at === 0 ? opening : ',\n') + entries, written));
  }
  print(closing);
}

export async function findings(flags: FindingsFlags): Promise<ExitCode> {
  const { project, session } = flags;
  const isCapped = flags.limit === undefined && !flags.json && process.stdout.isTTY;
  const limit = isCapped ? LISTED : flags.limit;
  const dimension = flags.dimension?.toLowerCase();
  if (dimension !== undefined && !isDimension(dimension)) {
    throw new InputError(`There is no dimension "${dimension}": use one of ${DIMENSIONS.join(', ')}.`);
  }
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    const projectIds =
      project === undefined ? undefined : (await resolveProjects(ledger, redactor, project)).map(({ id }) => id);
    const filter = { projectIds, session, dimension, limit, since: flags.since?.toISOString(), dismissed: flags.all };
    const found = await ledger.findings.list(filter);
    if (flags.json) await printAsJson(found, redactor);
    else if (found.length > 0) {
      for (const finding of found) print(...findingSummary(redactFinding(finding, redactor)));
      const total = isCapped ? await ledger.findings.count(filter) : found.length;
      const rest = total > found.length ? ` Showing the newest ${LISTED}; --limit shows more.` : '';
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
