import { InputError } from '@touchstone/config';
import { DIMENSIONS, isDimension } from '@touchstone/judge';
import { redactFinding, resolveProjects } from '@touchstone/pipeline';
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

export async function findings(flags: FindingsFlags): Promise<ExitCode> {
  const { project, session, limit } = flags;
  const dimension = flags.dimension?.toLowerCase();
  if (dimension !== undefined && !isDimension(dimension)) {
    throw new InputError(`There is no dimension "${dimension}": use one of ${DIMENSIONS.join(', ')}.`);
  }
  const { redactor } = setUp();
  return withLedger(async (ledger) => {
    const projectIds =
      project === undefined ? undefined : (await resolveProjects(ledger, redactor, project)).map(({ id }) => id);
    const filter = { projectIds, session, dimension, limit, since: flags.since?.toISOString(), dismissed: flags.all };
    const found = (await ledger.findings.list(filter)).map((finding) => redactFinding(finding, redactor));
    if (flags.json) printJson({ findings: found.map(findingJson) });
    else if (found.length > 0) {
      for (const finding of found) print(...findingSummary(finding));
      print(
        `${count(found.length, 'finding')}. \`touchstone show ID\` opens one; \`confirm\` and \`dismiss\` mark it.`,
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
