import { asObjects, asText, parseObject } from '../../records/json.js';
import { inTag, withoutRelayed } from '../../records/relayed-text.js';
import { classifyInput as classifyClaudeCode } from '../claude-code/classify-input.js';

/** What some text in the person's place really is. */
export type Input =
  | { readonly kind: 'prompt' | 'plan' | 'shell'; readonly text: string }
  | { readonly kind: 'instructions' | 'skill'; readonly text: string; readonly name: string }
  /** `harness` may change the agent's course. `context` does not. */
  | { readonly kind: 'harness' | 'context' };

const CONTEXT = /^<(?:environment_context|turn_aborted|recommended_plugins|permissions instructions)>/;
const HARNESS =
  /^(?:<(?:subagent_notification|user_action|hook_prompt|heartbeat|goal_context|codex_internal_context|codex_delegation)[\s>]|Another language model started to solve this problem|Warning: (?:apply_patch was requested via|The maximum number of unified exec))/;
const AGENTS_FILE = /^# AGENTS\.md instructions(?: for (.+))?/;
const PLAN_OPENING = 'PLEASE IMPLEMENT THIS PLAN:';
const REPLY = 'send_user_message_question_reply';
/** The header of a message between agents, and the words of the model that listens to a voice call. */
const FROM_AGENT = /^(?:Message Type: [A-Z_]+\r?\nTask name: |<realtime_delegation>)/;
const REQUEST = /^#{1,3} My request(?: for Codex)?:?[ \t]*/gm;
const COMMENTS = /^# (?:Diff|Browser) comments:/m;
const COMMENT = /^## (?:User )?Comment \d+/m;
const COMMENT_PLACE = /^(?:File|Workspace|Side|Lines?|Diff hunk):.*\n?|^```diff\n[\s\S]*?^```$/gm;
const WRAPPER_HEADING = /^# [A-Z][^\n]*:$/m;

/** The person's comments on a diff or page, without the code that they point at. */
function commentsIn(wrapper: string): string[] {
  const start = wrapper.search(COMMENTS);
  if (start < 0) return [];
  const [intro = '', ...comments] = wrapper.slice(start).replace(COMMENTS, '').split(COMMENT);
  return (comments.length > 0 ? comments : [intro]).map((comment) => {
    const label = /^Comment:/m.exec(comment);
    const body = label ? comment.slice(label.index + label[0].length) : comment.replace(COMMENT_PLACE, '');
    return (body.split(WRAPPER_HEADING)[0] ?? '').trim();
  });
}

/** The editor and the desktop app put open files, selections and comments ahead of the request. */
function unwrap(text: string): string {
  if (!/^[#<]/.test(text)) return text;
  const plain = text.replaceAll('\r\n', '\n');
  const heading = [...plain.matchAll(REQUEST)].at(-1);
  if (!heading && plain.search(COMMENTS) !== 0) return text;
  const request = heading ? plain.slice(heading.index + heading[0].length).trim() : '';
  return [...commentsIn(plain.slice(0, heading?.index)), request].filter(Boolean).join('\n\n');
}

/** Tells the person's words from what Codex writes in their place. Markers count only at the start. */
export function classifyInput(raw: string): Input {
  const text = raw.trim();
  if (CONTEXT.test(text)) return { kind: 'context' };
  if (HARNESS.test(text)) return { kind: 'harness' };
  const file = AGENTS_FILE.exec(text);
  if (file) {
    const body = inTag(text, 'INSTRUCTIONS') ?? text.slice(file[0].length).trim();
    return { kind: 'instructions', name: file[1]?.trim() ?? '', text: body };
  }
  if (text.startsWith('<user_instructions>')) {
    return { kind: 'instructions', name: '', text: inTag(text, 'user_instructions') ?? '' };
  }
  if (text.startsWith('<skill>')) {
    const body = (inTag(text, 'skill') ?? '').replace(/^(?:<(name|path)>.*<\/\1>\s*)+/, '');
    return { kind: 'skill', name: /<name>(.*)<\/name>/.exec(text)?.[1] ?? 'skill', text: body };
  }
  if (text.startsWith('<user_shell_command>')) {
    return { kind: 'shell', text: inTag(text.split('<result>')[0] ?? '', 'command') ?? '' };
  }
  if (text.startsWith(PLAN_OPENING)) return { kind: 'plan', text: text.slice(PLAN_OPENING.length).trim() };
  return { kind: 'prompt', text: unwrap(text) };
}

/** Of a reply to the agent's questions, the answers alone. Undefined for any other prompt. */
export function answersIn(prompt: string): string | undefined {
  if (!prompt.startsWith(`<${REPLY}>`)) return undefined;
  const replies = asObjects([parseObject(`{"all":${inTag(prompt, REPLY)}}`)?.all].flat());
  return replies
    .flatMap(({ answer }) => [answer].flat().map(asText))
    .filter(Boolean)
    .join('\n');
}

/** The part of a prompt that the person wrote. An imported one may be anything that Claude Code puts in their place. */
export function wordsIn(prompt: string, imported = false): string {
  if (imported) return classifyClaudeCode(prompt).words;
  return FROM_AGENT.test(prompt) ? '' : withoutRelayed(prompt);
}
