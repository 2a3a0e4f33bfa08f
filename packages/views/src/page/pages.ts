import type { FunctionComponent } from 'preact';
import type { Load, View } from '../wire.js';
import { EvalPage } from './eval/eval-page.js';
import { JudgePage } from './judge/judge-page.js';
import { SessionsPage } from './sessions/sessions-page.js';

export interface Page<State extends View> {
  readonly name: string;
  readonly Body: FunctionComponent<{ view: State; load: Load | null }>;
}

/** The page of each view. A new view needs a folder and an entry here. */
export const PAGES: { readonly [State in View as State['view']]: Page<State> } = {
  judge: { name: 'Judge', Body: JudgePage },
  eval: { name: 'Eval', Body: EvalPage },
  sessions: { name: 'Sessions', Body: SessionsPage },
};
