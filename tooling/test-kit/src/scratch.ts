import { type ChildProcess, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

/** The built CLI. `TOUCHSTONE_BIN` points the tests at another build, such as an installed one. */
export const cliPath: string = resolve(
  process.env.TOUCHSTONE_BIN ?? fileURLToPath(new URL('../../../apps/cli/dist/touchstone.js', import.meta.url)),
);

export interface CliResult {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface CliOptions {
  readonly input?: string | Buffer;
  readonly env?: Record<string, string>;
  readonly cwd?: string;
  /** Runs the command as a process of its own. */
  readonly spawn?: boolean;
  readonly now?: () => number;
}

/** A home folder of its own, with no logs, settings or keys, in which to run the built CLI. */
export class Scratch {
  readonly home: string = realpathSync(mkdtempSync(join(tmpdir(), 'touchstone-test-')));
  readonly dataFolder: string = join(this.home, 'touchstone');
  readonly storeFile: string = join(this.dataFolder, 'store.db');
  /** The whole environment of a command. It holds no model credential. */
  readonly env: Record<string, string> = {
    PATH: process.env.PATH ?? '',
    HOME: this.home,
    USERPROFILE: this.home,
    TOUCHSTONE_HOME: this.dataFolder,
    // Should a test reach a `claude` by mistake, it talks to a closed port on loopback.
    ANTHROPIC_BASE_URL: 'http://127.0.0.1:1',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };

  /** Whether every command gets a process of its own, as those of another build must. */
  spawns: boolean = process.env.TOUCHSTONE_BIN !== undefined;

  /** Where Claude Code would keep this session's log. */
  logPath(sessionId: string, project = 'app'): string {
    return join(this.home, '.claude', 'projects', project, `${sessionId}.jsonl`);
  }

  /** Writes a file under the home folder, and returns its path. */
  write(name: string, content: string | Buffer): string {
    const path = join(this.home, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  /** Writes a `config.yaml` that judges through a stand-in, with any further settings. */
  configure(url: string, settings: Record<string, unknown> = {}): void {
    const config = { model: 'stand-in', endpoint: { base_url: `${url}/v1` }, max_retries: 0, ...settings };
    this.write(join('touchstone', 'config.yaml'), JSON.stringify(config));
  }

  start(
    args: readonly string[],
    { input, env, cwd = this.home }: CliOptions = {},
  ): { child: ChildProcess; done: Promise<CliResult> } {
    const child = spawn(process.execPath, [cliPath, ...args], { cwd, env: { ...this.env, ...env } });
    child.stdin.on('error', () => {}).end(input);
    const closed = new Promise<Pick<CliResult, 'code' | 'signal'>>((resolve) => {
      child.on('close', (code, signal) => resolve({ code, signal }));
    });
    const done = Promise.all([closed, text(child.stdout), text(child.stderr)]);
    return { child, done: done.then(([end, stdout, stderr]) => ({ ...end, stdout, stderr })) };
  }

  /** Runs a command of the built CLI: inside this process, unless it needs one of its own. */
  async run(args: readonly string[], options: CliOptions = {}): Promise<CliResult> {
    const { input = '', env, cwd = this.home } = options;
    const isEntry = args[0] === 'hook' && args[1] === 'run';
    if (this.spawns || options.spawn || isEntry || env?.NODE_OPTIONS || env?.TZ) return this.start(args, options).done;
    const { main } = createRequire(cliPath)('./main.mjs');
    const streams = {
      stdin: Readable.from([Buffer.from(input)]),
      stdout: new PassThrough(),
      stderr: new PassThrough(),
    };
    const output = Promise.all([text(streams.stdout), text(streams.stderr)]);
    const code = await main([process.execPath, cliPath, ...args], {
      streams,
      cwd,
      env: { ...this.env, ...env },
      now: options.now,
    });
    for (const stream of [streams.stdout, streams.stderr]) stream.end();
    const [stdout, stderr] = await output;
    return { code, signal: null, stdout, stderr };
  }

  /** Runs a command with `--json`, and throws unless it succeeds. */
  async json<Value = Record<string, unknown>>(args: readonly string[], options?: CliOptions): Promise<Value> {
    const { code, stdout, stderr } = await this.run([...args, '--json'], options);
    if (code !== 0) throw new Error(`touchstone ${args.join(' ')} exited with ${code}: ${stderr}`);
    return JSON.parse(stdout);
  }

  remove(): void {
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
