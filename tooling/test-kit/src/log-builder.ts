import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

type Line = Record<string, unknown>;

export interface ClaudeLogOptions {
  readonly sessionId: string;
  /** Default: `/home/dev/code/app`. */
  readonly cwd?: string;
  /** The time of the first line. Default: a fixed morning in November 2026. */
  readonly start?: Date | string | number;
}

const REJECTED =
  "The user doesn't want to proceed with this tool use. The tool use was rejected (eg. if it was a file edit, the new_string was NOT written to the file).";
const CONTINUED =
  'This session is being continued from a previous conversation that ran out of context. The summary below covers the earlier portion of the conversation.';
const AGENT_STEP_MS = 3_000;
const TYPING_MS = 40_000;

/** Builds a Claude Code log. The same calls always give the same bytes. */
export class ClaudeLog {
  readonly #sessionId: string;
  readonly #cwd: string;
  #lines: Line[] = [];
  #time: number;
  #idsMade = 0;
  #parent: string | null = null;
  #promptParent: string | null = null;

  constructor({ sessionId, cwd = '/home/dev/code/app', start = '2026-11-02T09:00:00Z' }: ClaudeLogOptions) {
    this.#sessionId = sessionId;
    this.#cwd = cwd;
    this.#time = new Date(start).getTime();
  }

  /** The person types a prompt. */
  prompt(text: string): this {
    this.#promptParent = this.#parent;
    if (this.#lines.length > 0) this.#time += TYPING_MS;
    return this.#user(text, { origin: { kind: 'human' }, promptSource: 'typed' });
  }

  /** The agent writes to the person. */
  say(text: string): this {
    return this.#assistant({ type: 'text', text }, 'end_turn');
  }

  /** The agent runs a shell command. */
  bash(command: string, output: string, { failed = false }: { readonly failed?: boolean } = {}): this {
    const content = failed ? `Exit code 1\n${output}` : output;
    const toolUseResult = failed ? `Error: ${content}` : { stdout: output, stderr: '', interrupted: false };
    return this.#tool('Bash', { command }, { content, is_error: failed }, { toolUseResult });
  }

  /** The agent reads a file. */
  read(path: string, content: string): this {
    const rows = content.split('\n');
    const file = { filePath: path, content, numLines: rows.length, startLine: 1, totalLines: rows.length };
    const numbered = rows.map((row, index) => `${index + 1}\t${row}`).join('\n');
    return this.#tool('Read', { file_path: path }, { content: numbered }, { toolUseResult: { type: 'text', file } });
  }

  /** The agent edits a file. */
  edit(path: string, oldText: string, newText: string): this {
    return this.#tool(
      'Edit',
      { file_path: path, old_string: oldText, new_string: newText },
      { content: `The file ${path} has been updated successfully.` },
      { toolUseResult: { filePath: path, oldString: oldText, newString: newText, userModified: false } },
    );
  }

  /** The person refuses a shell command. Without feedback the turn is interrupted too, as in Claude Code. */
  reject(command: string, feedback?: string): this {
    return this.#rejected('Bash', { command }, feedback);
  }

  /** The person types while the agent is working. */
  midTurn(text: string): this {
    const operation = { type: 'queue-operation', sessionId: this.#sessionId, content: text };
    return this.line({ ...operation, operation: 'enqueue', timestamp: this.#tick() })
      .line({ ...operation, operation: 'remove', timestamp: this.#tick() })
      .#linked({ type: 'attachment', attachment: { type: 'queued_command', prompt: text, commandMode: 'prompt' } });
  }

  /** The person presses Escape. */
  interrupt(): this {
    return this.#user([{ type: 'text', text: '[Request interrupted by user]' }]);
  }

  /** Claude Code loads an instruction file such as CLAUDE.md. */
  instructions(path: string, content: string): this {
    const files = [{ path, type: 'Project', content }];
    return this.#linked({ type: 'attachment', attachment: { type: 'instructions', files } });
  }

  /** The agent proposes a plan and the person approves it. */
  plan(text: string): this {
    const content = `User has approved your plan. You can now start coding.\n\n## Approved Plan:\n${text}`;
    return this.#tool('ExitPlanMode', { plan: text }, { content }, { toolUseResult: { plan: text, isAgent: false } });
  }

  /** The conversation is compacted into a summary that the model wrote. */
  compact(summary: string): this {
    return this.#linked({
      parentUuid: null,
      logicalParentUuid: this.#parent,
      type: 'system',
      subtype: 'compact_boundary',
      content: 'Conversation compacted',
      compactMetadata: { trigger: 'auto', preTokens: 160_000 },
    }).#user(`${CONTINUED}\n\n${summary}`, { isVisibleInTranscriptOnly: true, isCompactSummary: true });
  }

  /** Goes back to before the last prompt, so that the next one shares its parent. The abandoned lines stay. */
  rewind(): this {
    this.#parent = this.#promptParent;
    return this;
  }

  /** Appends an object exactly as given. If it has a `uuid`, it is the next line's parent. */
  line(object: object): this {
    const line: Line = { ...object };
    this.#lines.push(line);
    if (typeof line.uuid === 'string') this.#parent = line.uuid;
    return this;
  }

  /** A new builder that starts with this history, under the same uuids and the new session id. */
  fork(sessionId: string): ClaudeLog {
    const fork = new ClaudeLog({ sessionId, cwd: this.#cwd, start: this.#time });
    fork.#lines = this.#lines.map((line) => ('sessionId' in line ? { ...line, sessionId } : line));
    fork.#idsMade = this.#idsMade;
    fork.#parent = this.#parent;
    fork.#promptParent = this.#promptParent;
    return fork;
  }

  /** The log so far, as JSON Lines. */
  toString(): string {
    return this.#lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  }

  /** Writes the whole log so far, making folders as needed, and returns the path. */
  write(path: string): string {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, this.toString());
    return path;
  }

  #rejected(name: string, input: Line, feedback: string | undefined): this {
    const content =
      feedback === undefined
        ? `${REJECTED} STOP what you are doing and wait for the user to tell you how to proceed.`
        : `${REJECTED} To tell you how to proceed, the user said:\n${feedback}`;
    const fields = { toolUseResult: `Error: ${content}`, toolDenialKind: 'user-rejected' };
    this.#tool(name, input, { content, is_error: true }, fields);
    if (feedback !== undefined) return this;
    return this.#user([{ type: 'text', text: '[Request interrupted by user for tool use]' }]);
  }

  #tool(name: string, input: Line, result: Line, fields: Line): this {
    const id = `toolu_${this.#hex().slice(0, 24)}`;
    this.#assistant({ type: 'tool_use', id, name, input }, 'tool_use');
    return this.#user([{ type: 'tool_result', tool_use_id: id, ...result }], fields);
  }

  #user(content: string | Line[], fields: Line = {}): this {
    return this.#linked({ type: 'user', message: { role: 'user', content }, ...fields });
  }

  #assistant(block: Line, stopReason: string): this {
    const message = { model: 'claude-sonnet-5', id: `msg_${this.#hex().slice(0, 24)}`, type: 'message' };
    return this.#linked({
      type: 'assistant',
      message: { ...message, role: 'assistant', content: [block], stop_reason: stopReason },
    });
  }

  #linked(fields: Line): this {
    return this.line({
      parentUuid: this.#parent,
      isSidechain: false,
      ...fields,
      uuid: this.#hex().replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5'),
      timestamp: this.#tick(),
      userType: 'external',
      cwd: this.#cwd,
      sessionId: this.#sessionId,
      version: '2.1.358',
      gitBranch: 'main',
    });
  }

  #hex(): string {
    return createHash('sha256')
      .update(`${this.#sessionId}:${this.#idsMade++}`)
      .digest('hex');
  }

  #tick(): string {
    const timestamp = new Date(this.#time).toISOString();
    this.#time += AGENT_STEP_MS;
    return timestamp;
  }
}

/** Starts a log: `claudeLog({ sessionId }).prompt('Fix the build').bash('make', 'ok').write(path)`. */
export function claudeLog(options: ClaudeLogOptions): ClaudeLog {
  return new ClaudeLog(options);
}
