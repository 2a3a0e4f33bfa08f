import {
  type AnsweredQuestion,
  type AnswerKey,
  type AskOptions,
  type AskOutcome,
  type AskPlan as Planned,
  planAsking,
  runAsking,
  storedQuestions,
  summariseAsking,
} from '@touchstone/ask';
import { usablePath } from '@touchstone/host';
import { readQuestion } from '@touchstone/judge';
import type { StoredAnswer } from '@touchstone/ledger';
import { describeWithheld, LeftOut, Projects } from '@touchstone/projects';
import { defaultLogFolders } from '@touchstone/transcripts';
import { missedExclusionWarnings } from './exclusion-warnings.js';
import { type SendPlan, type SendRequest, type Sent, send } from './send.js';
import { setUp } from './set-up.js';
import { withLedger } from './store.js';

export interface AskPlan extends SendPlan {
  /** Whether passages of files that the agent read are among what is sent. */
  readonly fileContents: boolean;
  readonly question: string;
  /** Those that would be sent, in whole or in part. */
  readonly sessions: number;
  readonly searched: readonly string[];
  readonly filesFound: number;
  /** Logs or folders that cannot be read. */
  readonly unreadable: number;
  /** Files that were named, and are no logs. */
  readonly unrecognised: number;
  readonly exceedsDailyBudget: boolean;
}

export interface AskRequest
  extends SendRequest<AskPlan>,
    Pick<AskOptions, 'paths' | 'project' | 'since' | 'sessions' | 'limit' | 'afresh'> {
  readonly by?: AnswerKey;
}

export interface AskResult extends Sent<AskPlan, Pick<AskOutcome, 'stop'>> {
  /** The stored and the new answers of the selected sessions, whether or not anything was sent. */
  readonly answered: AnsweredQuestion;
}

async function warningsOn({ options, unread, jobs, warnings }: Planned): Promise<string[]> {
  const names = jobs.flatMap(({ logs }) => logs.map(({ project }) => project.name));
  const missed = await missedExclusionWarnings(setUp(), options.paths ?? [], names);
  return [...unread.unrecognised, ...warnings, ...describeWithheld(unread.withheld, options.redactor), ...missed];
}

function describePlan(planned: Planned): Omit<AskPlan, 'model' | 'destination' | 'offline'> {
  const { options, unread, jobs, system, tokens, costUsd, warnings } = planned;
  const { question, paths = [], dailyTokens } = options;
  const logs = jobs.flatMap((job) => job.logs);
  return {
    ...{ question, tokens, costUsd, system, packets: jobs.flatMap(({ packets }) => packets) },
    sessions: new Set(logs.map(({ session }) => session)).size,
    searched: paths.length > 0 ? paths : defaultLogFolders(),
    fileContents: options.fileContents === true,
    filesFound: unread.found.size,
    unreadable: warnings.length,
    unrecognised: unread.unrecognised.length,
    exceedsDailyBudget: tokens > dailyTokens,
  };
}

/** Puts a yes-or-no question to each selected session that has not answered it. Findings and reading progress stay as they are. */
export async function ask(question: string, request: AskRequest = {}): Promise<AskResult> {
  const { project, since, sessions, limit, afresh, by, onProgress } = request;
  const selection = {
    paths: request.paths?.map(usablePath),
    project,
    since,
    sessions,
    limit,
    afresh,
    onRead: onProgress,
  };
  let answered: AnsweredQuestion | undefined;
  let warnings: string[] = [];
  // A yes to a further agent's logs makes a second plan, and only the last one's warnings are given.
  function onPlan(plan: AskPlan): void {
    for (const warning of warnings) request.onWarning?.(warning);
    request.onPlan?.(plan);
  }
  const sent = await send<AskPlan, Pick<AskOutcome, 'stop'>>({ ...request, onPlan }, {}, async (tools) => {
    const planned = await planAsking({ ...tools, ...selection, question: readQuestion(question, tools.redactor) });
    warnings = await warningsOn(planned);
    answered = await summariseAsking(planned, undefined, by);
    return {
      plan: describePlan(planned),
      async work(asker) {
        const outcome = await runAsking(planned, asker, onProgress);
        answered = await summariseAsking(planned, outcome, by);
        return { stop: outcome.stop };
      },
    };
  });
  return { ...sent, answered: answered as AnsweredQuestion };
}

/** Lists the questions that were asked, with the stored answers of projects that are not excluded. It opens no log and calls no model. */
export function questions({
  by,
  projectId,
}: Pick<AskRequest, 'by'> & { readonly projectId?: string } = {}): Promise<{ questions: AnsweredQuestion[] }> {
  const { settings, redactor } = setUp();
  return withLedger(async (ledger) => {
    const projects = await Projects.read(ledger, redactor);
    const [{ book }, leftOut] = [projects, new LeftOut(projects, { excludeProjects: settings.excludeProjects })];
    const isWanted = (id: string): boolean =>
      (!projectId || book.head(id) === book.head(projectId)) && !leftOut.coversProject(id);
    const list = async (): Promise<StoredAnswer[]> =>
      (await ledger.answers.list()).filter(({ project }) => isWanted(project.id));
    return { questions: await storedQuestions({ answers: { list } }, redactor, by) };
  });
}
