import { FIRINGS_PROMPT, type ProposalsResult, planProposals, REMEDY_PROMPT } from '@touchstone/fixes';
import { type SendPlan, type SendRequest, type Sent, send } from './send.js';

export interface ProposeRequest extends SendRequest<ProposePlan> {
  /** The default is the top recurring problems that have no current proposal. */
  readonly ids?: readonly string[];
  /** How many of the top problems are looked at. */
  readonly limit?: number;
  readonly project?: string;
  /** Where to look for logs that were never judged. The default is the agents' own folders. */
  readonly paths?: readonly string[];
}

export interface ProposePlan extends SendPlan {
  readonly problems: readonly { readonly id: string; readonly title: string; readonly project: string }[];
  /** The ids of top problems whose proposal already covers all their findings. */
  readonly current: readonly string[];
  /** The ids of problems whose projects may not go to this destination. */
  readonly withheld: readonly string[];
}

/** Has a model write remedies, tests their checks on history, and stores them for `fix`. It changes no project. */
export function propose(request: ProposeRequest = {}): Promise<Sent<ProposePlan, ProposalsResult>> {
  const { ids, limit, project, paths } = request;
  return send(request, { remedy: REMEDY_PROMPT, firings: FIRINGS_PROMPT }, (tools) =>
    planProposals({ ...tools, ids, limit, project, paths }),
  );
}
