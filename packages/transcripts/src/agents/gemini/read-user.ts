import { join } from 'node:path';
import { headText } from '../../files/head-text.js';
import { textIn, textsIn } from '../../records/content.js';
import { digest } from '../../records/event-keys.js';
import { asObject, asObjects, asText, type JsonObject } from '../../records/json.js';
import { appended } from '../../records/reader-state.js';
import { inTag } from '../../records/relayed-text.js';
import type { Scribe } from '../../records/scribe.js';
import type { LogInfo } from '../../types.js';
import { settingsFilesOf, stateFolderOf } from './project-folder.js';
import { responsesIn } from './read-call.js';

export interface Turns {
  /** The last prompts: hashes of each one's id, of what was typed and of what was sent, and its event's key. */
  readonly prompts: readonly Readonly<Record<'id' | 'typed' | 'sent' | 'key', string>>[];
  /** `ended`: the agent has had its last word. `resumed`: the program has been started again since. */
  readonly turn: 'open' | 'ended' | 'resumed' | 'sent-back';
}

const REFERENCED = '--- Content from referenced files ---';
const INJECTED =
  /^(?:(?:System: )?Please continue\.$|System: Potential loop|\[System: |Here is (?:the user's editor context|a summary of changes in the user's editor)|- \*\*Workspace Directories:\*\*)/;
const RAN = /^I ran the following shell command:\n```sh\n([\s\S]*?)\n```/;
/** Nobody reads a reply and types an answer in less. */
const HOOK_MS = 3000;

/**
 * Whether a message that comes straight after a turn is a hook's, where nothing in the log says so. That takes a
 * session with no terminal, whose prompts are not in the list of those that were typed, and a hook that can do it.
 */
function mayBeSentBack({ path, cwd, sessionId }: LogInfo): boolean {
  const state = stateFolderOf(path);
  const hasHook = (file: string): boolean => headText(file, 1 << 20).includes('"AfterAgent"');
  if (!state || !settingsFilesOf(join(state, '../..'), cwd).some(hasHook)) return false;
  return !headText(join(state, 'logs.json'), 16 << 20).includes(sessionId);
}

/** Whether the program or a hook wrote a message. What either sends on in a prompt's name is shown as that prompt. */
function isInjected({ state, start }: Scribe<Turns>, sent: string, typed: string, waited: number): boolean {
  const last = state.prompts?.at(-1);
  return (
    INJECTED.test(sent) ||
    (last?.typed === digest(typed) && last.sent !== digest(sent) && !sent.startsWith(typed)) ||
    state.turn === 'sent-back' ||
    (state.turn === 'ended' && waited >= 0 && waited < HOOK_MS && mayBeSentBack(start.info))
  );
}

/** Reads a `user` message, few of which are the person's. `waited` is the time since the message before it. */
export function readUser(scribe: Scribe<Turns>, { id, content, displayContent }: JsonObject, waited: number): void {
  const texts = textsIn(content);
  const own = texts.map((text) => text.replace(/^<hook_context>.*<\/hook_context>/s, '')).join('\n');
  const sent = (own.split(REFERENCED)[0] ?? '').trim();
  const typed = textIn(displayContent).trim() || sent;
  const hint = texts.find((text) => /^User (?:steering update|hints):\n<user_input>/.test(text));
  const images = asObjects(content).filter(({ inlineData }) => /^image\//.test(asText(asObject(inlineData).mimeType)));

  if (hint) scribe.person(inTag(hint, 'user_input') ?? '', 'mid-turn');
  else if (responsesIn(content).length > 0) return;
  else if (RAN.test(sent)) scribe.person(RAN.exec(sent)?.[1] ?? '', 'shell');
  else if ((!sent && texts.length > 0) || isInjected(scribe, sent, typed, waited))
    scribe.harness(sent || texts.join('\n'));
  else {
    const isCommand = typed !== sent && typed.startsWith('/');
    const key = scribe.person(typed, isCommand ? 'command' : 'prompt', images.length);
    if (isCommand) scribe.instruction('command', typed.replace(/\s.*/s, ''), sent);
    const prompt = key && { id: digest(asText(id)), typed: digest(typed), sent: digest(sent), key };
    if (prompt) scribe.update({ prompts: appended(scribe.state.prompts, prompt) });
  }
  scribe.update({ turn: 'open' });
}

/** A prompt is taken back by `/rewind`, or by stopping the agent before it has finished. */
export function readRewind(scribe: Scribe<Turns>, removed: readonly unknown[]): void {
  const { prompts = [], turn } = scribe.state;
  const ids = new Set(removed.map((id) => digest(asText(id))));
  const index = prompts.findIndex(({ id }) => ids.has(id));
  if (index < 0) return;
  if (index === prompts.length - 1 && turn === 'open') scribe.interruption();
  scribe.notice('rewind', prompts[index]?.key);
  scribe.update({ prompts: prompts.slice(0, index), turn: 'resumed' });
}
