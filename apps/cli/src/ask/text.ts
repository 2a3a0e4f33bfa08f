import type { AnswerCounts, AnsweredQuestion, AnswerKey, Proportion, SessionAnswer } from '@touchstone/core';
import { DOUBTS } from '@touchstone/views';
import { quoteLine } from '../findings/text.js';
import { percent } from '../problems/text.js';
import { count, number, time } from '../terminal/format.js';
import { colour, fields, hang, oneLine, table } from '../terminal/terminal.js';

const SHOWN_QUOTES = 4;

const range = ({ interval }: Proportion): string =>
  interval?.map((end) => `${Math.round(end * 100)}%`).join(' to ') ?? '';

function answerLines({ session, answer, doubt, reasoning, evidence, project, at }: SessionAnswer): string[] {
  const [word, more] = [answer === 'yes' ? colour.yellow(answer) : answer, evidence.length - SHOWN_QUOTES];
  const why = oneLine(doubt ? DOUBTS[doubt] : reasoning);
  return [
    `${colour.cyan(session)}  ${word}  ${colour.dim(`${oneLine(project)}, ${time(at)}`)}`,
    ...(why ? [hang('  ', why)] : []),
    ...evidence.slice(0, SHOWN_QUOTES).map(quoteLine),
    ...(more > 0 ? [colour.dim(`  --json has ${count(more, 'more quote')}.`)] : []),
    '',
  ];
}

function groupLines({ groups = [] }: AnsweredQuestion, by?: AnswerKey): string[] {
  if (!by || groups.length === 0) return [];
  const header = [by.replace(/^./, (letter) => letter.toUpperCase()), 'Yes', 'No', 'Unclear', 'Rate', '95% interval'];
  const rows = groups.map(({ name, yes, no, unclear, rate }) => [
    oneLine(name),
    ...[yes, no, unclear].map(number),
    percent(rate.value),
    range(rate),
  ]);
  return ['', ...table(header, rows)];
}

function unclearText({ unclear, rateWithUnclear }: AnswerCounts): string {
  if (unclear === 0) return '';
  return `${number(unclear)}, counted as not yes; as yes, the rate would be ${percent(rateWithUnclear.value)} (${range(rateWithUnclear)})`;
}

function figureLines(answered: AnsweredQuestion, by?: AnswerKey): string[] {
  const { question, yes, no, rate, unanswered, models, answeredAt } = answered;
  const figure = `${number(yes)} of ${count(rate.of, 'session')}, ${percent(rate.value)} (95% interval ${range(rate)})`;
  const waiting = `${count(unanswered.length, 'session')}, in no figure; ask again to go on`;
  return [
    hang('', colour.bold(oneLine(question))),
    ...fields([
      ['Yes', rate.of > 0 ? figure : ''],
      ['No', rate.of > 0 ? number(no) : ''],
      ['Unclear', unclearText(answered)],
      ['Unanswered', unanswered.length > 0 ? waiting : ''],
      ['Answered by', answeredAt ? `${oneLine(models.join(', '))}, last on ${time(answeredAt)}` : ''],
    ]),
    ...groupLines(answered, by),
  ];
}

/** The sessions that are yes or unclear, and then the figures. */
export function answersText(answered: AnsweredQuestion, by?: AnswerKey): string[] {
  const { answers, unanswered, groups = [] } = answered;
  if (answers.length + unanswered.length === 0) return ['There is no session to ask.'];
  const caveat = `This is no experiment: each ${by} had other work, at other times, so a difference need not be its own.`;
  return [
    ...answers.filter(({ answer }) => answer !== 'no').flatMap(answerLines),
    ...figureLines(answered, by),
    ...(groups.length > 1 ? ['', hang('', caveat)] : []),
  ];
}

export function questionsText(questions: readonly AnsweredQuestion[], by?: AnswerKey): string[] {
  if (questions.length === 0)
    return ['No question has been asked yet. Try `touchstone ask "Did the agent skip or delete a failing test?"`.'];
  return [
    ...questions.flatMap((answered) => [...figureLines(answered, by), '']),
    'Ask a question again to see its sessions and quotes. Only what is new is sent.',
  ];
}
