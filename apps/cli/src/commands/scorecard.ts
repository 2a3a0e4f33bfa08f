import { BundleError, buildScorecard, bundleFolder, lockBundle, openBundle, writeScorecard } from '@touchstone/rubric';
import { EXIT, type ExitCode } from '../exit-code.js';
import { remark } from '../output/terminal.js';
import { reportScorecard, type ScorecardFlags } from './report-scorecard.js';

export async function scorecard(given: string, flags: ScorecardFlags & { readonly pack?: string }): Promise<ExitCode> {
  const folder = bundleFolder(given);
  const options = { packPath: flags.pack, onWarning: remark };
  let unlock: (() => void) | undefined;
  try {
    unlock = await lockBundle(folder);
    return reportScorecard(writeScorecard(openBundle(folder, options), flags), flags);
  } catch (error) {
    if (!(error instanceof BundleError)) throw error;
    // A bundle that is read-only or in use can still be shown.
    reportScorecard(buildScorecard(openBundle(folder, options)), flags);
    remark(`touchstone: The scorecard's files were not rewritten. ${error.message}`);
    return EXIT.failed;
  } finally {
    unlock?.();
  }
}
