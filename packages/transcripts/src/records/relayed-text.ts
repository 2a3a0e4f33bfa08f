/** What lies between a tag and its last closing, trimmed. Undefined if the tag is not there. */
export function inTag(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  if (start < 0) return undefined;
  const end = text.lastIndexOf(`</${tag}>`);
  return text.slice(start + tag.length + 2, end > start ? end : undefined).trim();
}

/** The elements in which a harness hands on the words of another agent or a program. */
const ENVELOPES = [
  'teammate-message',
  'agent-message',
  'cross-session-message',
  'non-user-message',
  'agent-notification',
  'task-notification',
  'ci-monitor-event',
  'scheduled-task',
  'system-note',
  'remote-review',
  'fork-boilerplate',
  'mcp-polling-update',
  'mcp-resource-update',
  'artifact-room-event',
  'channel(?= source=)',
  'subagent_notification',
  'codex_delegation',
  'hook_prompt',
].join('|');
/** The lines that announce such words, which run from there to the end. */
const BANNERS = [
  '(?:Another Claude session|A peer session|The coordinator) sent a message(?: while you were working)?:',
  'Activity (?:was observed )?in the bound conversation(?: while you were working)?[:,]',
  '(?:Your background observer|A background observer that follows your work) \\(',
  '\\[Cross-session idle notice\\]',
].join('|');
const OPENING = `^(?:${BANNERS}|<(${ENVELOPES})[\\s>])`;
const AT_START = new RegExp(OPENING);
const AT_ANY_LINE = new RegExp(OPENING, 'gm');

/** Whether text opens as a message from another agent or a program. */
export function isRelayed(text: string): boolean {
  return AT_START.test(text);
}

/** What is left of the person's text without such messages, which may have been joined to it or pasted in. */
export function withoutRelayed(text: string): string {
  if (isRelayed(text)) return '';
  const unclosed = new Set<string>();
  let kept = '';
  let from = 0;
  for (const { 1: tag, index } of text.matchAll(AT_ANY_LINE)) {
    if (index < from) continue;
    if (!tag) return (kept + text.slice(from, index)).trim();
    // The last closing, since the sender could have written one too.
    const end = unclosed.has(tag) ? -1 : text.lastIndexOf(`</${tag}>`);
    unclosed.add(tag);
    if (end < index) continue;
    kept += text.slice(from, index);
    from = end + tag.length + 3;
  }
  return from === 0 ? text : (kept + text.slice(from)).trim();
}
