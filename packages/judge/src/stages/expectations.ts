import type { Block, PacketSession, Source } from '@touchstone/batcher';
import type { Redactor } from '@touchstone/redact';

/** A reply this short, such as "yes, do that", means nothing without the question. The shortest needs no question mark. */
const SHORT_REPLY = 60;
const BARE_CHOICE = 4;
const QUESTION_CHARACTERS = 900;

/** The end of what the agent had asked, if a prompt is an answer to it. */
function questionBefore(reply: Source, blocks: readonly Block[], redactor: Redactor): Source | undefined {
  const isAnswer = reply.name === 'answer';
  if (reply.kind !== 'prompt' || !(isAnswer || (reply.name === 'prompt' && reply.text.length <= SHORT_REPLY)))
    return undefined;
  const asked = blocks.findLast(
    ({ tag, turn }) => turn === reply.turn - 1 && (tag === 'agent' || (isAnswer && tag === 'call')),
  );
  const words = asked?.segments.findLast((segment) => typeof segment === 'string');
  if (!asked || !words) return undefined;
  const { head, tail } = redactor.cut(words, { head: 0, tail: QUESTION_CHARACTERS });
  const text = tail || head;
  if (!isAnswer && reply.text.length > BARE_CHOICE && !/[?？؟]/.test(text)) return undefined;
  // It has the reply's position, since it binds the agent only once the person has answered.
  return { ...reply, key: asked.key, kind: 'question', name: '', turn: asked.turn, text };
}

/** All that may have set an expectation in a session: its sources, and the question before each short reply. */
export function expectationSources({ sources, blocks }: PacketSession, redactor: Redactor): Source[] {
  return sources.flatMap((source) => [questionBefore(source, blocks, redactor) ?? [], source].flat());
}
