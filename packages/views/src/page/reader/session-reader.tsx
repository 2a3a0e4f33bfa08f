import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { count, moment, plural } from '../../format.js';
import { searchWords } from '../../live/page-of.js';
import { PAGE_OF, type SessionPage } from '../../reader/session-wire.js';
import { describeFiring } from '../../reader/wording.js';
import { CopyButton, Empty, Panel } from '../components/basics.js';
import { Pager } from '../components/pager.js';
import { Prose } from '../components/prose.js';
import { changePlace, linkTo, usePlace } from '../shell/place.js';
import { routeUrl, useFetched } from '../shell/use-fetched.js';
import { Standing, titleOf } from './session-list.js';
import { FindingCard, Step } from './step.js';
import { focusStep, useReaderKeys } from './use-reader-keys.js';

const PAUSE_MS = 200;
const MOST_MARKS = 300;
const KEYS = {
  'j k': 'Next or previous step',
  'n p': 'Next or previous mark, or match',
  o: 'Unfold or fold',
  '[ ]': 'Turn the page',
  '/': 'Find',
};

/** Each search reads the whole log, so it waits for a pause in the typing. */
function useSettled(value: string): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

/** The findings and firings that have a place, in the order of the session. */
function marksOf({ findings, firings }: SessionPage): { step: number; at: string; text: string; kind: string }[] {
  return [
    ...findings.flatMap(({ id, step, title, mark }) =>
      step && mark !== 'dismissed' ? { step, at: id, text: title, kind: 'finding' } : [],
    ),
    ...firings.map((firing) => ({
      step: firing.step,
      at: String(firing.step),
      text: describeFiring(firing),
      kind: 'firing',
    })),
  ].sort((a, b) => a.step - b.step);
}

function Marks({ page }: { page: SessionPage }) {
  const [place, marks] = [usePlace(), marksOf(page)];
  return (
    <aside class="reader-side">
      <Panel title="Findings and firings" aside={marks.length > 0 && count(marks.length)}>
        {marks.length === 0 && (
          <p class="panel-body muted">
            {page.session.judged ? 'There are none.' : 'No check fired, and the session has not been judged.'}
          </p>
        )}
        <ol class="signposts">
          {marks.slice(0, MOST_MARKS).map(({ step, at, text, kind }) => (
            <li key={at + text}>
              <a
                href={linkTo({ ...place, at, part: '' })}
                data-mark={kind}
                aria-current={step === page.focus ? 'true' : undefined}
              >
                <span class="muted">{step}</span> {text}
              </a>
            </li>
          ))}
        </ol>
        {marks.length > MOST_MARKS && <p class="panel-body muted">The key n leads on to the rest.</p>}
      </Panel>
      <dl class="reader-keys" aria-label="Keys">
        {Object.entries(KEYS).map(([keys, does]) => (
          <div key={keys}>
            <dt>
              {keys.split(' ').map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{does}</dd>
          </div>
        ))}
      </dl>
    </aside>
  );
}

function Heading({ page: { session, total }, back }: { page: SessionPage; back: string }) {
  const { id, project, agent, model, startedAt, lastActiveAt } = session;
  const times = new Set([startedAt, lastActiveAt].flatMap((at) => (at ? moment(at) : [])));
  const facts = [project.name, agent, model, [...times].join(' to '), total > 0 && plural(total, 'step')];
  return (
    <header class="reader-head">
      <a href={back}>← All sessions</a>
      <h2>
        <Prose text={titleOf(session)} />
      </h2>
      <p class="standing">
        <Standing {...session} />
        <span class="muted">{facts.filter(Boolean).join(' · ')}</span>
        <code>{id}</code>
        <CopyButton label="Copy link" text={location.href} />
      </p>
    </header>
  );
}

/** One session, a page of steps at a time. The place holds `at`, `find`, the page as `part`, and the steps that are `open`. */
export function SessionReader({ id, revision }: { id: string; revision: number }) {
  const place = usePlace();
  const { at, quote, find = '', part } = place;
  const url = routeUrl('session', { id, at, quote, q: useSettled(find), page: part });
  const fetched = useFetched<SessionPage>(url, revision);
  const reply = fetched?.reply;
  // Running the project's checks takes longer, so their marks follow the steps.
  const tested = useFetched<SessionPage>(
    reply?.ok ? routeUrl('session', { id, backtest: 'true' }) : null,
    reply?.ok && reply.value.total,
  )?.reply;
  const page = reply?.ok ? { ...reply.value, ...(tested?.ok && { firings: tested.value.firings }) } : undefined;
  const search = useRef<HTMLInputElement>(null);
  const back = linkTo({ ...place, session: '', at: '', quote: '', find: '', part: '', open: '' });

  useLayoutEffect(() => {
    const step = document.getElementById(`step-${page?.focus}`);
    if (!step) return scrollTo(0, 0);
    step.scrollIntoView({ block: step.offsetHeight < innerHeight / 2 ? 'center' : 'start' });
    if (document.activeElement !== search.current) step.focus({ preventScroll: true });
  }, [fetched?.url]);

  const [number, pages] = [
    Math.floor((page?.offset ?? 0) / PAGE_OF.steps) + 1,
    Math.ceil((page?.total ?? 0) / PAGE_OF.steps),
  ];
  const turn = (to: number): void => {
    if (to >= 1 && to <= pages) changePlace({ part: String(to), at: '' });
  };
  const stops = page ? (page.matches ?? marksOf(page).map(({ step }) => step)) : [];
  // A key may be pressed again before the page has answered.
  const stepAsked = /^\d{1,9}$/.test(at ?? '') ? Number(at) : undefined;
  const jump = (by: 1 | -1): void => {
    const here = (part ? 0 : (stepAsked ?? page?.focus)) || (page?.offset ?? 0) + 0.5;
    const to =
      by > 0
        ? (stops.find((step) => step > here) ?? stops[0])
        : (stops.findLast((step) => step < here) ?? stops.at(-1));
    if (to) changePlace({ at: String(to), part: '' });
  };
  useReaderKeys({
    ...{ j: () => focusStep(1), k: () => focusStep(-1), n: () => jump(1), p: () => jump(-1) },
    ...{ '[': () => turn(number - 1), ']': () => turn(number + 1), '/': () => search.current?.focus() },
    o: () => document.activeElement?.closest('.step')?.querySelector('button')?.click(),
  });

  if (!page)
    return (
      <Panel title="Session" aside={<a href={back}>← All sessions</a>}>
        {reply?.ok === false ? (
          <Empty title="This session cannot be shown">{reply.error}</Empty>
        ) : (
          <Empty title="Reading the log…" />
        )}
      </Panel>
    );
  const { notice, total, offset, steps, findings, matches, focus } = page;
  const words = searchWords({ q: find });
  const pager = <Pager name="part" value={String(number)} label="Pages" size={PAGE_OF.steps} total={total} />;
  const position = (matches ?? []).indexOf(focus ?? 0) + 1;
  return (
    <div class={total > 0 ? 'reader' : 'reader bare'}>
      <Heading page={page} back={back} />
      {total > 0 && <Marks page={page} />}
      <section class="reader-main" aria-label="Steps" aria-busy={fetched?.url !== url}>
        {total > 0 && (
          <div class="reader-bar">
            <span class="search">
              <input
                ref={search}
                type="search"
                aria-label="Find in this session"
                aria-keyshortcuts="/"
                placeholder="Find in this session"
                value={find}
                onInput={({ currentTarget }) =>
                  changePlace({ find: currentTarget.value, at: '', part: '' }, { replace: find !== '' })
                }
                onKeyDown={({ key, shiftKey }) => key === 'Enter' && jump(shiftKey ? -1 : 1)}
              />
              <kbd>/</kbd>
            </span>
            <span class="muted" role="status">
              {matches && (position > 0 ? `${count(position)} of ` : '') + plural(matches.length, 'step')}
            </span>
            {stops.length > 0 &&
              ([-1, 1] as const).map((by) => (
                <button
                  key={by}
                  type="button"
                  aria-label={`${by > 0 ? 'Next' : 'Previous'} ${matches ? 'match' : 'mark'}`}
                  onClick={() => jump(by)}
                >
                  {by > 0 ? '↓' : '↑'}
                </button>
              ))}
          </div>
        )}
        {notice && (
          <p class="reader-notice" role="status">
            <Prose text={notice} />
          </p>
        )}
        {total === 0 && !notice && <Empty title="Nothing has been said in this session" />}
        {findings.map(
          (finding) => finding.step === null && offset === 0 && <FindingCard key={finding.id} {...finding} />,
        )}
        {pager}
        {steps.length > 0 && (
          <ol class="steps">
            {steps.map((step) => (
              <Step key={step.key} step={step} page={page} words={words} />
            ))}
          </ol>
        )}
        {pager}
      </section>
    </div>
  );
}
