import './answers.css';
import { count, moment, plural, words } from '../../format.js';
import type { AnswerRate, AnswerRow, AnswersPage, QuestionRow } from '../../reader/answers-wire.js';
import { PAGE_OF } from '../../reader/session-wire.js';
import { DOUBTS } from '../../reader/wording.js';
import type { SessionsView } from '../../wire.js';
import { Badge, Bar, Empty, Figures, Panel } from '../components/basics.js';
import { Filters } from '../components/filters.js';
import { Pager } from '../components/pager.js';
import { sessionLink } from '../reader/session-link.js';
import { Run } from '../sessions/view-context.js';
import { linkTo, usePlace } from '../shell/place.js';
import { routeUrl, useFetched } from '../shell/use-fetched.js';

const TONES = { yes: 'active', unclear: 'warn', no: 'plain' } as const;

const share = (value: number | null): string =>
  value === null ? '–' : value > 0 && value < 0.005 ? 'under 1%' : `${Math.round(value * 100)}%`;
const range = ({ interval }: AnswerRate): string =>
  interval?.map((end) => `${Math.round(end * 100)}%`).join(' to ') ?? '–';

function Answer({ session, answer, doubt, reasoning, evidence, project, agent, at }: AnswerRow) {
  const chosen = usePlace().project;
  return (
    <li class="answer">
      <p class="standing">
        <Badge tone={TONES[answer]}>{words(answer)}</Badge>
        <a href={sessionLink(session, '', chosen)}>Session {session.slice(0, 8)}</a>
        <span class="muted">{[project, agent, moment(at)].join(' · ')}</span>
      </p>
      <p>{doubt ? DOUBTS[doubt] : reasoning}</p>
      {evidence.map(({ text, speaker, key }) => (
        <a key={key + text} class="answer-quote" href={sessionLink(session, key, chosen, text)}>
          <span class="muted">{words(speaker)}</span> <q>{text}</q>
        </a>
      ))}
    </li>
  );
}

function Summary({ question, yes, no, unclear, unanswered, rate, rateWithUnclear, models, answeredAt }: QuestionRow) {
  const asYes = `as yes, the rate would be ${share(rateWithUnclear.value)} (${range(rateWithUnclear)})`;
  const figures = [
    { label: 'Rate', value: share(rate.value), note: `95% interval ${range(rate)}` },
    { label: 'Yes', value: count(yes), note: `of ${plural(rate.of, 'session')}` },
    { label: 'No', value: count(no) },
    { label: 'Unclear', value: count(unclear), note: unclear > 0 ? asYes : undefined },
  ];
  return (
    <section class="panel asked" aria-label="Question">
      <h2>{question}</h2>
      <Figures figures={figures} />
      <p class="muted">
        {answeredAt && `Answered by ${models.join(', ')}, last on ${moment(answeredAt)}. `}
        {unanswered > 0 &&
          `${plural(unanswered, 'session is', 'sessions are')} unanswered, and in no figure: ask again to go on.`}
      </p>
    </section>
  );
}

export function AnswersTab({ view: { revision } }: { view: SessionsView }) {
  const { tab = '', project = '', question, q = '', answer = '', page } = usePlace();
  const url = routeUrl('answers', { project, question, q, answer, page });
  const fetched = useFetched<AnswersPage>(url, revision);
  const reply = fetched?.reply;
  if (!reply?.ok || reply.value.questions.length === 0)
    return (
      <Panel title="Answers">
        {reply?.ok === false && <Empty title="The answers cannot be shown">{reply.error}</Empty>}
        {reply?.ok && (
          <Empty title={`No question has been asked${project ? ' of this project' : ''} yet`}>
            Try <Run words='ask "Did the agent skip or delete a failing test?"' />
          </Empty>
        )}
      </Panel>
    );
  const { questions, open, matched, answers } = reply.value;
  const shown = questions.find(({ id }) => id === open);
  return (
    <div class="answers">
      <Panel title="Questions" aside={count(questions.length)}>
        <ol class="questions">
          {questions.map(({ id, question: text, yes, rate }) => (
            <li key={id}>
              <a href={linkTo({ tab, project, question: id })} aria-current={id === open ? 'true' : undefined}>
                {text}
                <Bar value={yes} of={rate.of} />
                <span class="muted">
                  Yes in {count(yes)} of {plural(rate.of, 'session')}
                </span>
              </a>
            </li>
          ))}
        </ol>
      </Panel>
      {shown ? (
        <div class="stack">
          <Summary {...shown} />
          <Panel
            title="Answers"
            aside={`${matched < shown.rate.of ? `${count(matched)} of ` : ''}${count(shown.rate.of)}`}
          >
            <Filters
              noun="answers"
              query={{ q, answer }}
              filters={[
                { name: 'answer', label: 'Answer', options: Object.keys(TONES).map((one) => [one, words(one)]) },
              ]}
            />
            {matched === 0 && <Empty title="No answers match">Try fewer words, or clear the filters.</Empty>}
            <ol class="rows" aria-busy={fetched?.url !== url}>
              {answers.map((one) => (
                <Answer key={one.session} {...one} />
              ))}
            </ol>
            <Pager name="page" value={page} label="Pages" size={PAGE_OF.answers} total={matched} />
          </Panel>
        </div>
      ) : (
        <Panel title="Answers">
          <Empty title="That question has no answers here">
            Choose another question{project && ', or another project'}.
          </Empty>
        </Panel>
      )}
    </div>
  );
}
