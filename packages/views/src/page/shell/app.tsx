import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Load, View } from '../../wire.js';
import { Badge, Empty, type Tone } from '../components/basics.js';
import { EvalPage } from '../eval/eval-page.js';
import { JudgePage } from '../judge/judge-page.js';
import { SessionsPage } from '../sessions/sessions-page.js';
import { type Connection, useStream } from './use-stream.js';

interface Page<State extends View> {
  readonly name: string;
  readonly Body: FunctionComponent<{ view: State; load: Load | null }>;
}

/** The page of each view. A new view needs a folder and an entry here. */
const PAGES: { readonly [State in View as State['view']]: Page<State> } = {
  judge: { name: 'Judge', Body: JudgePage },
  eval: { name: 'Eval', Body: EvalPage },
  sessions: { name: 'Sessions', Body: SessionsPage },
};

const CONNECTIONS: Record<Connection, { label: string; tone: Tone; advice?: string }> = {
  connecting: { label: 'Connecting', tone: 'plain' },
  live: { label: 'Live', tone: 'active' },
  offline: {
    label: 'Offline',
    tone: 'warn',
    advice: 'The monitor does not answer, so this page may be out of date. It reconnects when the monitor is back.',
  },
  expired: {
    label: 'Offline',
    tone: 'warn',
    advice: 'This link has expired, as it does whenever the monitor starts again. Open the link that it printed.',
  },
  busy: {
    label: 'Offline',
    tone: 'warn',
    advice: 'The monitor has too many pages open. Close one, and this page connects by itself.',
  },
};

/** The frame that all views share: what is being watched, the connection, and the view's own page. */
export function App() {
  const { connection, view, load } = useStream();
  const { label, tone, advice } = CONNECTIONS[connection];
  const page = view && (PAGES[view.view] as Page<View> | undefined);
  const subject = view?.title === page?.name ? undefined : view?.title;
  const title = [advice && label, subject, page?.name, 'Touchstone'].filter(Boolean).join(' · ');
  useEffect(() => {
    document.title = title;
  }, [title]);

  return (
    <>
      <header class="top">
        <div class="top-bar">
          <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
            <rect width="24" height="24" rx="7" />
            <path d="M7 16.5 13 7.5M12.5 16.5 17 9.75" />
          </svg>
          <span class="brand">Touchstone</span>
          <h1>
            {page?.name} <span class="muted">{subject}</span>
          </h1>
          <span role="status" aria-label="Connection">
            <Badge tone={tone}>{label}</Badge>
          </span>
        </div>
        <div role="alert">
          {advice && <p class="notice">{advice}</p>}
          {view?.notice && <p class="notice">{view.notice}</p>}
        </div>
      </header>
      <main>
        {view && page && <page.Body view={view} load={load} />}
        {view && !page && <Empty title="This view has no page">Reload, in case the monitor was updated.</Empty>}
      </main>
    </>
  );
}
