import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { install, newerNode } from './install.js';
import type { Call } from './scripted-model.js';

/** All that differs between the real programs. */
export interface Program {
  /** Installs it if need be, and gives the words that start it. */
  command(): string[];
  /** Points a scratch home at the model, and gives the environment that goes with it. */
  prepare(home: string, url: string): Record<string, string>;
  /** The arguments for one prompt, with no terminal and every tool allowed. */
  headless(prompt: string): string[];
  shell(command: string): Call;
  read(path: string): Call;
  write(path: string, text: string): Call;
  edit(path: string, old: string, text: string): Call;
}

/** Keeps the file's other keys, such as hooks that a test has installed. */
function set(path: string, values: object): void {
  mkdirSync(dirname(path), { recursive: true });
  const known = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  writeFileSync(path, `${JSON.stringify({ ...known, ...values }, null, 2)}\n`);
}

const PLATFORM = `${process.platform}-${process.arch}`;

const gemini: Program = {
  command: () => [
    process.execPath,
    join(install('gemini', { '@google/gemini-cli': '0.72.0' }), '@google/gemini-cli/bundle/gemini.js'),
  ],
  prepare(home, url) {
    set(join(home, '.gemini/settings.json'), {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    });
    return {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: 'none',
      GEMINI_MODEL: 'stand-in',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
      GEMINI_CLI_NO_RELAUNCH: 'true',
    };
  },
  headless: (prompt) => ['--yolo', '-p', prompt],
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
  write: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
  edit: (file_path, old_string, new_string) => ({
    tool: 'replace',
    input: { file_path, old_string, new_string, instruction: 'Edit it.' },
  }),
};

const openCodeModules = (): string => install('opencode', { 'opencode-ai': '1.19.5', '@opencode-ai/plugin': '1.19.3' });

const opencode: Program = {
  command: () => [join(openCodeModules(), `opencode-${PLATFORM}/bin/opencode`)],
  prepare(home, url) {
    const folder = join(home, '.config/opencode');
    const provider = { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1` }, models: { model: {} } };
    set(join(folder, 'opencode.json'), {
      provider: { 'stand-in': provider },
      model: 'stand-in/model',
      permission: 'allow',
      share: 'disabled',
    });
    // It would otherwise fetch its plugin package.
    if (!existsSync(join(folder, 'node_modules'))) symlinkSync(openCodeModules(), join(folder, 'node_modules'));
    const off = ['MODELS_FETCH', 'AUTOUPDATE', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD'];
    return Object.fromEntries(off.map((name) => [`OPENCODE_DISABLE_${name}`, '1']));
  },
  headless: (prompt) => ['run', prompt],
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it.' } }),
  read: (filePath) => ({ tool: 'read', input: { filePath } }),
  write: (filePath, content) => ({ tool: 'write', input: { filePath, content } }),
  edit: (filePath, oldString, newString) => ({ tool: 'edit', input: { filePath, oldString, newString } }),
};

const copilot: Program = {
  command: () => [join(install('copilot', { '@github/copilot': '1.0.102' }), `@github/copilot-${PLATFORM}/copilot`)],
  prepare: (_home, url) => ({
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_MODEL: 'stand-in',
    COPILOT_ALLOW_ALL: 'true',
    // It unpacks itself on its first run, which is slow.
    COPILOT_PKG_CACHE_HOME: join(dirname(copilot.command()[0] ?? ''), 'unpacked'),
  }),
  headless: (prompt) => ['--allow-all-tools', '-p', prompt],
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it.' } }),
  read: (path) => ({ tool: 'view', input: { path } }),
  write: (path, file_text) => ({ tool: 'create', input: { path, file_text } }),
  edit: (path, old_str, new_str) => ({ tool: 'edit', input: { path, old_str, new_str } }),
};

const pi: Program = {
  command: () => [newerNode(), join(install('pi', { '@earendil-works/pi-coding-agent': '1.11.0' }), '.bin/pi')],
  prepare(home, url) {
    const provider = { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: 'none', models: [{ id: 'model' }] };
    set(join(home, '.pi/agent/models.json'), { providers: { 'stand-in': provider } });
    set(join(home, '.pi/agent/settings.json'), {
      defaultProvider: 'stand-in',
      defaultModel: 'model',
      defaultProjectTrust: 'always',
    });
    return { PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1', PI_TELEMETRY: '0' };
  },
  headless: (prompt) => ['-p', prompt],
  shell: (command) => ({ tool: 'bash', input: { command } }),
  read: (path) => ({ tool: 'read', input: { path } }),
  write: (path, content) => ({ tool: 'write', input: { path, content } }),
  edit: (path, oldText, newText) => ({ tool: 'edit', input: { path, edits: [{ oldText, newText }] } }),
};

export const PROGRAMS = { gemini, opencode, copilot, pi };
export type Agent = keyof typeof PROGRAMS;
export const AGENTS = Object.keys(PROGRAMS) as Agent[];
