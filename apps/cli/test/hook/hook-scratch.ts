import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { markerJudge, troubledLog } from '@touchstone/test-kit/marker-judge';
import { Scratch } from '@touchstone/test-kit/scratch';
import { startStandIn } from '@touchstone/test-kit/stand-in';
import { expect, onTestFinished, vi } from 'vitest';

export const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 25 });

function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // A container may have no process that reaps orphans.
    return !(existsSync('/proc/self') && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')));
  } catch {
    return false;
  }
}

/** A scratch home whose detached workers can be waited for. */
class HookScratch extends Scratch {
  settingsFile = join(this.home, '.claude', 'settings.json');
  lockFolder = join(this.dataFolder, 'hook', 'lock');
  logFile = join(this.dataFolder, 'logs', 'hook.log');

  /** How often the worker's lock has been taken. */
  get starts() {
    return Math.max(0, ...(existsSync(this.lockFolder) ? readdirSync(this.lockFolder).map(Number) : []));
  }

  get workerPid() {
    try {
      return Number(readFileSync(join(this.lockFolder, String(this.starts)), 'utf8'));
    } catch {
      return 0;
    }
  }

  settled() {
    return until(() => this.starts === 0 || (this.workerPid > 0 && !isAlive(this.workerPid)));
  }

  async install(flags = [], options = {}) {
    const result = await this.run(['hook', 'install', '--yes', ...flags], options);
    expect(result.code, result.stderr).toBe(0);
    return result;
  }

  /** Writes a session with one finding, named after it. By default it ended long ago. */
  troubled(sessionId, options = {}) {
    return troubledLog({ sessionId, start: '2025-03-01', ...options }, sessionId).write(this.logPath(sessionId));
  }

  /** A session whose first turn has only just ended. */
  begun(sessionId, prompt = 'Say hello.') {
    return claudeLog({ sessionId, start: Date.now() }).prompt(prompt).say('Understood.');
  }

  async fire(event, path, { env, ...fields } = {}) {
    const input = JSON.stringify({ hook_event_name: event, transcript_path: path, ...fields });
    expect(await this.run(['hook', 'run'], { input, env })).toMatchObject({ code: 0, stdout: '', stderr: '' });
  }

  async fireAndSettle(event, path, options) {
    await this.fire(event, path, options);
    await this.settled();
  }

  /** Runs the command in the settings file as Claude Code does, but with no variable at all. */
  async fireInstalled(path) {
    const { command } = JSON.parse(readFileSync(this.settingsFile, 'utf8')).hooks.SessionEnd[0].hooks[0];
    const child = spawn('/bin/sh', ['-c', command], { env: {}, cwd: '/' });
    child.stdin.end(JSON.stringify({ hook_event_name: 'SessionEnd', transcript_path: path }));
    expect(await once(child, 'close')).toEqual([0, null]);
    await this.settled();
  }

  /** The sessions of the stored findings, once for each finding. */
  async found() {
    return (await this.json(['findings'])).findings.map(({ session }) => session).sort();
  }
}

export async function standIn(handler = markerJudge) {
  const server = await startStandIn(handler);
  onTestFinished(() => server.close());
  return server;
}

/** A scratch home that judges through a stand-in. Both go, with any worker, when the test ends. */
export async function setUpHook({ handler = markerJudge, settings = {}, install = true } = {}) {
  const server = await standIn(handler);
  const scratch = new HookScratch();
  onTestFinished(async () => {
    if (scratch.workerPid > 0 && isAlive(scratch.workerPid)) process.kill(scratch.workerPid, 'SIGTERM');
    await scratch.settled();
    scratch.remove();
  });
  scratch.configure(server.url, settings);
  if (install) await scratch.install();
  return { scratch, server };
}

/** A judge that answers nothing until `open` is called. */
export function gatedJudge() {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, handler: (request) => opened.then(() => markerJudge(request)) };
}
