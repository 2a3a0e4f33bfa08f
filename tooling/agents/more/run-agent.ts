import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type Agent, PROGRAMS } from './programs.js';
import { type Reply, scriptedModel } from './scripted-model.js';

/** A reply, or a function that makes one. If that gives nothing, the request stays open. */
export type Turn = Reply | ((request: string, program: ChildProcess) => Reply | undefined);

/** Presses Ctrl-C while the model is thinking. */
export const interrupt: Turn = (_request, program) => void program.kill('SIGINT');

export interface Run {
  /** A scratch folder. */
  readonly home: string;
  readonly cwd: string;
  /** With no prompt, `args` are all the arguments. */
  readonly prompt?: string;
  readonly args?: readonly string[];
  /** After the last, the model says "Done." */
  readonly turns?: readonly Turn[];
  readonly env?: Readonly<Record<string, string>>;
  /** Gets the program with its standard input open, which is otherwise closed. */
  readonly drive?: (program: ChildProcess) => void;
}

/** The model is also the proxy, and refuses all that is meant for another host. */
const closed = (url: string) => ({
  HTTP_PROXY: url,
  HTTPS_PROXY: url,
  NO_PROXY: '127.0.0.1,localhost',
  npm_config_offline: 'true',
});

/** Runs the real program to its end. `requests` has the body of each request that took a turn. */
export async function runAgent(agent: Agent, { home, cwd, prompt, args = [], turns = [], env, drive }: Run) {
  const { command, prepare, headless } = PROGRAMS[agent];
  const [file = '', ...first] = command();
  const requests: string[] = [];
  const model = await scriptedModel((request) => {
    const turn = turns[requests.push(request) - 1] ?? 'Done.';
    return typeof turn === 'function' ? turn(request, program) : turn;
  });
  const program = spawn(file, [...first, ...(prompt === undefined ? [] : headless(prompt)), ...args], {
    cwd,
    env: {
      PATH: process.env.PATH,
      HOME: home,
      PWD: cwd,
      NO_COLOR: '1',
      ...closed(model.url),
      ...prepare(home, model.url),
      ...env,
    },
    timeout: 240_000,
    killSignal: 'SIGKILL',
  });
  if (drive) drive(program);
  else program.stdin.end();
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    program[name].setEncoding('utf8').on('data', (text) => {
      printed[name] += text;
    });
  try {
    const [code] = await once(program, 'close');
    return { code: code as number | null, ...printed, requests };
  } finally {
    model.close();
  }
}
