import { execFile, execSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const VERSION = '0.177.3';
const FOLDER = fileURLToPath(new URL(`../../node_modules/.cache/codex-${VERSION}`, import.meta.url));
export const CODEX: string = join(FOLDER, 'node_modules/@openai/codex/bin/codex.js');

/** Installs the pinned Codex. It is large, so it is no dependency of the workspace. */
export function installCodex(): void {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, 'package.json'), JSON.stringify({ dependencies: { '@openai/codex': VERSION } }));
  execSync('npm install --ignore-scripts --no-audit --no-fund', { cwd: FOLDER, stdio: 'pipe' });
}

/** A script to run, or else an item of the Responses API, made from the request so far. */
export type Turn = string | ((request: string) => Record<string, unknown>);

/** Runs `codex exec` in a scratch home, against a loopback model that takes the given turns. Gives the thread's id. */
export async function codexExec(home: string, cwd: string, args: readonly string[], turns: Turn[]): Promise<string> {
  const server = createServer(async (incoming, response) => {
    const request = await text(incoming);
    if (incoming.method !== 'POST') return void response.writeHead(404).end();
    const turn = turns.shift();
    const call = typeof turn === 'function' ? turn(request) : { type: 'custom_tool_call', name: 'exec', input: turn };
    const message = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] };
    const id = crypto.randomUUID();
    const events = [
      { type: 'response.output_item.done', item: turn ? { ...call, call_id: id } : message },
      { type: 'response.completed', response: { id } },
    ];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const config = join(home, '.codex', 'config.toml');
  mkdirSync(dirname(config), { recursive: true });
  const settings = [
    'model_provider = "stand-in"',
    `model_providers.stand-in = { name = "stand-in", base_url = "${url}", wire_api = "responses" }`,
    'sandbox_mode = "danger-full-access"',
    'check_for_update_on_startup = false',
    'analytics.enabled = false',
    'features = { plugins = false, apps = false }',
  ];
  const servers = existsSync(config) ? /^\[mcp_servers.*/ms.exec(readFileSync(config, 'utf8')) : null;
  writeFileSync(config, [...settings, ...(servers ?? [])].join('\n'));
  try {
    const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home };
    const running = promisify(execFile)(process.execPath, [CODEX, 'exec', '--json', ...args], { cwd, env });
    running.child.stdin?.end();
    return JSON.parse((await running).stdout.split('\n')[0] ?? '').thread_id;
  } finally {
    server.close();
  }
}
