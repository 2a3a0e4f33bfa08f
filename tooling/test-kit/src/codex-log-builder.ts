import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

export interface CodexLogOptions {
  readonly sessionId: string;
  readonly cwd?: string;
  readonly start?: string | number;
  /** How prompts are recorded beside their model-facing items. `items` records nothing else. */
  readonly prompts?: 'events' | 'paginated' | 'items';
  /** Older versions give turns no id. */
  readonly turnIds?: boolean;
  /** Further fields of the header. */
  readonly meta?: Record<string, unknown>;
}

interface CodexRecord {
  readonly timestamp: string;
  readonly type: string;
  readonly payload: Record<string, unknown>;
}

/** Builds a Codex rollout, one second to a line. */
export class CodexLog {
  readonly records: CodexRecord[] = [];
  readonly #options: CodexLogOptions;
  #time: number;

  constructor(options: CodexLogOptions) {
    const { sessionId: id, cwd = '/work/app', start = '2026-03-01T10:00:00Z', meta } = options;
    this.#options = { ...options, cwd };
    this.#time = new Date(start).getTime();
    this.add('session_meta', { id, timestamp: new Date(start).toISOString(), cwd, source: 'cli', ...meta });
  }

  add(type: string, payload: Record<string, unknown>): this {
    this.records.push({ timestamp: new Date(this.#time).toISOString(), type, payload });
    this.#time += 1000;
    return this;
  }

  event(type: string, fields: Record<string, unknown> = {}): this {
    return this.add('event_msg', { type, ...fields });
  }

  item(type: string, fields: Record<string, unknown> = {}): this {
    return this.add('response_item', { type, ...fields });
  }

  /** A model-facing `user` message, such as Codex injects. */
  inject(text: string, fields: Record<string, unknown> = {}): this {
    return this.item('message', { role: 'user', content: [{ type: 'input_text', text }], ...fields });
  }

  agentsFile(text: string): this {
    return this.inject(`# AGENTS.md instructions for ${this.#options.cwd}\n\n<INSTRUCTIONS>\n${text}\n</INSTRUCTIONS>`);
  }

  /** Starts a turn with the person's words. */
  prompt(text: string, cwd = this.#options.cwd): this {
    const { prompts = 'events', turnIds = true } = this.#options;
    const [time, rest] = [this.#time.toString(16).padStart(12, '0'), this.#unique()];
    const turn = turnIds ? { turn_id: `${time.slice(0, 8)}-${time.slice(8)}-7000-8000-${rest}` } : {};
    this.event('task_started', turn).add('turn_context', { ...turn, cwd });
    const marks = { internal_chat_message_metadata_passthrough: { content_item_kinds: ['user.text'] } };
    this.inject(text, prompts === 'events' ? {} : marks);
    if (prompts === 'events') this.event('user_message', { message: text });
    const item = { type: 'UserMessage', content: [{ type: 'text', text }] };
    return prompts === 'paginated' ? this.event('item_completed', { ...turn, item }) : this;
  }

  say(text: string): this {
    this.event('agent_message', { message: text });
    return this.item('message', { role: 'assistant', content: [{ type: 'output_text', text }] });
  }

  call(name: string, input: Record<string, unknown>, output: unknown): this {
    const id = { call_id: `call_${this.#unique()}` };
    this.item('function_call', { ...id, name, arguments: JSON.stringify(input) });
    return this.item('function_call_output', { ...id, output });
  }

  bash(script: string, output = '', exitCode = 0): this {
    const framed = `Exit code: ${exitCode}\nWall time: 0.1 seconds\nOutput:\n${output}`;
    return this.call('shell', { command: ['bash', '-lc', script] }, framed);
  }

  /** `body` is what lies between the patch's first and last lines. */
  patch(body: string, output = 'Success.'): this {
    const id = { call_id: `call_${this.#unique()}` };
    this.item('custom_tool_call', { ...id, name: 'apply_patch', input: `*** Begin Patch\n${body}\n*** End Patch` });
    return this.item('custom_tool_call_output', { ...id, output });
  }

  /** A JavaScript `exec` call, with the steps that end while it runs. */
  script(source: string, steps: readonly Record<string, unknown>[], output = '', status = 'completed'): this {
    const id = { call_id: `call_${this.#unique()}` };
    this.item('custom_tool_call', { ...id, name: 'exec', input: source });
    for (const step of steps) this.step(step);
    const texts = [`Script ${status}\nWall time 0.1 seconds\nOutput:\n`, output];
    return this.item('custom_tool_call_output', { ...id, output: texts.map((text) => ({ type: 'input_text', text })) });
  }

  /** The end of a script's command (`cmd`, `cwd`, `output`) or patch (`changes`). */
  step({ cmd, cwd = this.#options.cwd, output = '', changes }: Record<string, unknown>): this {
    const item = changes
      ? { type: 'FileChange', changes }
      : { type: 'CommandExecution', command: ['bash', '-lc', cmd], cwd: `file://${cwd}`, aggregated_output: output };
    return this.event('item_completed', { item: { ...item, id: `exec-${this.#unique()}`, status: 'completed' } });
  }

  /** A new log that only points at this one, as it now stands. */
  pointAt(options: CodexLogOptions): CodexLog {
    const { sessionId } = this.#options;
    const base = { thread_id: sessionId, end_byte_offset: Buffer.byteLength(this.toString()) };
    const meta = { forked_from_id: sessionId, history_base: base, ...options.meta };
    return new CodexLog({ ...this.#options, start: this.#time + 86_400_000, ...options, meta });
  }

  /** Adds turns as Codex copies them from another agent's session: each a prompt and a reply. */
  imported(...turns: readonly (readonly [prompt: string, reply: string])[]): this {
    for (const [index, [message, reply]] of turns.entries()) {
      const turn = { turn_id: `external-import-turn-${index + 1}` };
      this.event('task_started', turn).inject(message).event('user_message', { message });
      this.say(reply).event('task_complete', turn);
    }
    return this;
  }

  interrupt(): this {
    return this.inject('<turn_aborted>\nStopped.\n</turn_aborted>').event('turn_aborted', { reason: 'interrupted' });
  }

  /** A new log that replays this one with fresh timestamps. */
  fork(options: CodexLogOptions): CodexLog {
    const meta = { forked_from_id: this.#options.sessionId, ...options.meta };
    const fork = new CodexLog({ ...this.#options, start: this.#time + 86_400_000, ...options, meta });
    for (const { type, payload } of this.records) fork.add(type, payload);
    return fork;
  }

  toString(): string {
    return this.records.map((record) => `${JSON.stringify(record)}\n`).join('');
  }

  /** Writes the log, and returns its path. */
  write(path: string): string {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, this.toString());
    return path;
  }

  #unique(): string {
    return createHash('sha256').update(`${this.#options.sessionId} ${this.#time}`).digest('hex').slice(0, 12);
  }
}

/** Starts a Codex log. */
export function codexLog(options: CodexLogOptions): CodexLog {
  return new CodexLog(options);
}

/** A Zstandard frame of stored blocks, since Node 20 cannot compress one. */
export function zstdFrame(content: string | Buffer): Buffer {
  const bytes = Buffer.from(content);
  const blockBytes = 1 << 17;
  const parts = [Buffer.from('28b52ffd0058', 'hex')];
  for (let at = 0; at === 0 || at < bytes.length; at += blockBytes) {
    const block = bytes.subarray(at, at + blockBytes);
    const header = Buffer.alloc(3);
    header.writeUIntLE((block.length << 3) | Number(at + blockBytes >= bytes.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}
