import type { ChildProcess } from 'node:child_process';
import { type Run, runAgent, type Turn } from './run-agent.js';

type Message = {
  id?: unknown;
  method?: string;
  type?: string;
  params?: Record<string, unknown>;
  result?: unknown;
  error?: unknown;
};
type Place = Pick<Run, 'home' | 'cwd'>;

/** What a person does in an editor: each prompt is awaited, and `stop` presses Escape. */
export interface Controls {
  prompt(text: string): Promise<unknown>;
  stop(): void;
}

/** Exchanges JSON with a program, one message to a line or each after a header. */
function connect(program: ChildProcess, { headers = false, onRequest = (_: Message): unknown => ({}) } = {}) {
  const waiting = new Set<{ isIt(message: Message): boolean; resolve(message: Message): void }>();
  const send = (message: object): void => {
    const json = JSON.stringify(message);
    program.stdin?.write(headers ? `Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}` : `${json}\n`);
  };
  let rest = '';
  program.stdout?.on('data', (chunk) => {
    const pieces = (rest + chunk).split(headers ? /Content-Length: \d+\r\n\r\n/ : '\n');
    rest = headers ? '' : (pieces.pop() ?? '');
    for (const message of pieces.filter((piece) => piece.startsWith('{')).map((piece): Message => JSON.parse(piece))) {
      if (message.method && message.id !== undefined)
        send({ jsonrpc: '2.0', id: message.id, result: onRequest(message) });
      for (const one of waiting) if (one.isIt(message) && waiting.delete(one)) one.resolve(message);
    }
  });
  const next = (isIt: (message: Message) => boolean) =>
    new Promise<Message>((resolve) => waiting.add({ isIt, resolve }));
  async function call(method: string, params: object): Promise<Record<string, unknown>> {
    const id = crypto.randomUUID();
    send({ jsonrpc: '2.0', id, method, params });
    const { result, error } = await next((message) => message.id === id);
    if (error) throw new Error(`${method}: ${JSON.stringify(error)}`);
    return result as Record<string, unknown>;
  }
  return { send, next, call };
}

/** Runs a program for as long as `work` takes. */
async function driving(
  agent: Parameters<typeof runAgent>[0],
  run: Run,
  work: (program: ChildProcess) => Promise<unknown>,
): Promise<void> {
  let done: Promise<unknown> = Promise.resolve();
  let isDone = false;
  const { stderr } = await runAgent(agent, {
    ...run,
    drive(program) {
      done = work(program).finally(() => {
        isDone = true;
        program.stdin?.end();
        setTimeout(() => program.kill(), 5000).unref();
      });
      done.catch(() => {});
    },
  });
  if (!isDone) throw new Error(`${agent} ended early: ${stderr}`);
  await done;
}

/** Turns down whatever the agent asks leave for. */
function decline({ params }: Message): unknown {
  const option = ((params?.options ?? []) as { kind: string; optionId: string }[]).find(
    ({ kind }) => kind === 'reject_once',
  );
  return { outcome: { outcome: 'selected', optionId: option?.optionId } };
}

/** Drives an agent as an editor does: through the Agent Client Protocol, or pi's own. */
export function inEditor(
  agent: Parameters<typeof runAgent>[0],
  place: Place,
  turns: readonly Turn[],
  work: (controls: Controls) => Promise<unknown>,
): Promise<void> {
  if (agent === 'pi') {
    return driving(agent, { ...place, turns, args: ['--mode', 'rpc'] }, (program) => {
      const { send, next } = connect(program);
      return work({
        prompt(message) {
          send(message === '/compact' ? { type: 'compact' } : { type: 'prompt', message });
          return next(({ type }) => type === (message === '/compact' ? 'compaction_end' : 'agent_settled'));
        },
        stop: () => send({ type: 'abort' }),
      });
    });
  }
  const env = { COPILOT_ALLOW_ALL: 'false', OPENCODE_PERMISSION: '{"bash":"ask"}' };
  return driving(agent, { ...place, turns, env, args: [agent === 'opencode' ? 'acp' : '--acp'] }, async (program) => {
    const { send, call } = connect(program, { onRequest: decline });
    await call('initialize', { protocolVersion: 1, clientCapabilities: {} });
    const { sessionId } = await call('session/new', { cwd: place.cwd, mcpServers: [] });
    await work({
      prompt: (text) => call('session/prompt', { sessionId, prompt: [{ type: 'text', text }] }),
      stop: () => send({ jsonrpc: '2.0', method: 'session/cancel', params: { sessionId } }),
    });
  });
}

/** Copilot CLI has no flag for `/fork`, but its server does the same. Gives the new session's id. */
export async function forkCopilot(place: Place, sessionId: string): Promise<string> {
  let fork = '';
  await driving('copilot', { ...place, args: ['--headless', '--stdio'] }, async (program) => {
    fork = String((await connect(program, { headers: true }).call('sessions.fork', { sessionId })).sessionId);
  });
  return fork;
}
