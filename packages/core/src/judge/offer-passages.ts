import { saveSetting } from '@touchstone/config';
import { type Plan, planPass } from '@touchstone/pass';
import type { Warns } from '../set-up.js';

export interface PassagesRequest extends Warns {
  /** Asked if passages of files could be sent and no config says whether to. The answer is saved in `config.yaml`. */
  readonly confirmFileContents?: () => boolean | Promise<boolean>;
}

/** Makes the one offer to send passages of files, and gives the plan that follows from the answer. */
export async function offerPassages(plan: Plan, request: PassagesRequest): Promise<Plan> {
  const isOpen = plan.options.fileContents === undefined && !plan.options.signal?.aborted;
  if (!request.confirmFileContents || !isOpen || !plan.jobs.flat().some(({ withholds }) => withholds)) return plan;
  const fileContents = await request.confirmFileContents();
  try {
    saveSetting('file_contents', fileContents);
  } catch (error) {
    request.onWarning?.(
      `Your answer holds for this run only: add \`file_contents: ${fileContents}\` to config.yaml yourself. ${(error as Error).message}`,
    );
  }
  return fileContents ? planPass({ ...plan.options, fileContents }) : plan;
}
