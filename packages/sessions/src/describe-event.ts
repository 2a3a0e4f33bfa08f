import type { Channel, NoticeEvent, SessionEvent } from '@touchstone/transcripts';
import type { SessionStep } from '@touchstone/views';

type Event = SessionEvent<string>;

const CHANNELS: Record<Channel, string> = {
  prompt: '',
  'mid-turn': 'while the agent worked',
  rejection: 'turned a call down',
  approval: 'approved',
  answer: 'answered',
  command: 'ran a command',
  shell: 'ran in the shell',
  interruption: 'interrupted',
};

const NOTICES: Record<NoticeEvent['what'], string> = {
  compaction: 'The conversation was compacted',
  rewind: 'The person went back to an earlier prompt',
  subagent: 'Some work of a subagent is not shown',
  harness: 'A hook or a task spoke to the agent',
  'api-error': "A call to the agent's model failed",
  excluded: 'Work in an excluded or forgotten project is left out',
  'no-results': 'This log does not record the results of calls',
  diagnostics: 'The editor reported problems',
  'plan-mode': 'Plan mode began',
  'plan-mode-off': 'Plan mode ended',
  damaged: 'A line of the log cannot be read',
};

export function textOf(event: Event): string {
  if (event.kind === 'notice') return event.said ?? '';
  return event.kind === 'call' ? [event.subject, event.detail].filter(Boolean).join('\n') : event.text;
}

function labelOf(event: Event): string {
  if (event.kind === 'person') {
    const images = event.images && `with ${event.images} image${event.images > 1 ? 's' : ''}`;
    return [CHANNELS[event.channel], images].filter(Boolean).join(', ');
  }
  if (event.kind === 'notice') return NOTICES[event.what];
  return event.kind === 'call' ? event.tool : event.kind === 'instruction' ? event.path : '';
}

const WORDS_OF_A_CHECK = /\b(?:Check (?!failed:)(\w[\w.-]{0,79}): |A rule of this project applies: )/g;
/** A refusal opens with the check's words, or with the agent's own about a hook. Any other output may only quote them. */
const REFUSAL =
  /^(?:.{0,200}\b(?:hook|blocked|denied|Error)\b.{0,400}?)?(?:Check [\w.-]+|A rule of this project applies): /i;
/** Codex does not mark this as a failure. */
const BLOCKED = /^(?:Script error:\s+(?:Error: )?)?(?:Command|Tool call) blocked by PreToolUse hook/;

function isFromHook(event: Event): boolean {
  if (event.kind === 'result') return BLOCKED.test(event.text) || (event.failed && REFUSAL.test(event.text));
  return event.kind === 'notice' && event.what === 'harness';
}

/** The checks whose words an event holds. Null stands for a guard, which has no id. */
export function firingsIn(event: Event): (string | null)[] {
  if (!isFromHook(event)) return [];
  return [...new Set(Array.from(textOf(event).matchAll(WORDS_OF_A_CHECK), ([, id]) => id ?? null))];
}

export function describeEvent(event: SessionEvent): Omit<SessionStep, 'number' | 'quotes' | 'findings' | 'firings'> {
  const { key, at, kind, bySubagent, inherited } = event;
  return {
    ...{ key, at, kind, label: labelOf(event), text: textOf(event).trimEnd(), bySubagent, inherited },
    ...(event.kind === 'call' && { action: event.action }),
    ...(event.kind === 'result' && { failed: event.failed }),
  };
}
