import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { judgementRow, responseRow, writeBundle } from '@touchstone/test-kit/bundle-builder';
import { cliPath, Scratch } from '@touchstone/test-kit/scratch';
import { startInTerminal } from '@touchstone/test-kit/terminal';
import { quote } from 'shell-quote';
import { RULE } from './demo-model.js';
import { readPage } from './page.js';
import { filesIn, ROOT, read } from './repository.js';

const SESSIONS = 'apps/cli/demo/sessions';
const LABELS = readPage('docs/reference/calibration.md').blocks;
/** What the reader types when the screen asks for it. */
const KEYS: Readonly<Record<string, string>> = {
  'files too? [y/N]': 'n\n',
  '[y/N]': 'y\n',
  '[q]uit >': 'q',
  'until Ctrl-C': '\u0003',
};

/** The home of someone who follows a page of the manual. Their logs are the demo's, and their model is a stand-in. */
export class ReaderHome extends Scratch {
  readonly #url: string;
  /** The first entry of each list that a placeholder was filled from. A reader goes on with the same id. */
  #folder = '';
  readonly #firsts: Record<string, Record<string, string> | undefined> = {};

  constructor(url: string) {
    super();
    this.#url = url;
    this.#equip();
    for (const path of filesIn(SESSIONS, /\.jsonl$/)) {
      // The projects move into this home, since `fix --apply` writes into them.
      const log = read(path).replaceAll('/home/dev', this.home);
      this.write(path.replace(SESSIONS, '.claude/projects'), log);
      mkdirSync(join(this.home, 'code', path.split('/').at(-2) ?? '', '.git'), { recursive: true });
    }
    symlinkSync(join(this.home, '.claude/projects'), join(this.home, 'logs'));
    this.write('labels.jsonl', LABELS.find(({ text }) => text.includes('"episodes"'))?.text ?? '');
    this.write('scores.csv', LABELS.find(({ text }) => text.includes('red_flag'))?.text ?? '');
  }

  /** The `PATH` has no `claude`, browser or package manager, and no program can connect past the stand-in. */
  #equip(): void {
    const installed = (name: string): string =>
      (process.env.PATH ?? '')
        .split(delimiter)
        .map((folder) => join(folder, name))
        .find(existsSync) ?? name;
    const programs = {
      touchstone: [process.execPath, cliPath],
      node: [process.execPath],
      script: [installed('script')],
      mktemp: [installed('mktemp')],
      less: [installed('cat')],
    };
    for (const [name, words] of Object.entries(programs)) {
      chmodSync(this.write(`bin/${name}`, `#!/bin/sh\nexec ${quote(words)} "$@"\n`), 0o755);
    }
    Object.assign(this.env, {
      PATH: join(this.home, 'bin'),
      TMPDIR: this.home,
      TZ: 'UTC',
      ANTHROPIC_BASE_URL: this.#url,
      STAND_IN_URL: this.#url,
      NODE_OPTIONS: `--require ${JSON.stringify(join(ROOT, 'tooling/checks/src/stand-in-only.cjs'))}`,
    });
    this.configure(this.#url);
  }

  /** Makes the project with rules, and its logs, that a page takes for granted. */
  addShop(): void {
    this.write('code/storefront/CLAUDE.md', `- ${RULE}.\n`);
    symlinkSync(join(this.home, 'code/storefront'), join(this.home, 'shop'));
    symlinkSync(join(this.home, 'logs'), join(this.home, 'old-logs'));
    this.#folder = 'code/storefront';
  }

  /** Does what the manual asks for after `init`. */
  nameServer(): void {
    for (const name of ['eval.yaml', 'judge.yaml'].filter((file) => existsSync(join(this.home, file)))) {
      this.write(name, readFileSync(join(this.home, name), 'utf8').replace(/http:\/\/localhost:\d+/g, this.#url));
    }
  }

  /** Puts a bundle where a page takes one for granted. It has the model and prompt of the manual's reference scores. */
  addBundle(path: string, { judged }: { readonly judged: boolean }): void {
    const [prompts, group] = [['A1', 'A2', 'C4', 'E1'], { model: 'qwen3:8b', variant: 'none' }];
    const scores = Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((number) => [`Q${number}`, 4]));
    writeBundle(join(this.home, path), {
      responses: prompts.map((id) => responseRow(id, group)),
      judgements: judged ? prompts.map((id) => judgementRow(id, 4, group)) : undefined,
      reports: judged ? [{ ...group, dim_scores: scores }] : undefined,
    });
  }

  /** Replaces a line's placeholders with what the program has given. */
  async fill(line: string): Promise<string> {
    const first = async (list: string, field: string): Promise<string | undefined> => {
      this.#firsts[list] ??= (await this.json<Record<string, Record<string, string>[]>>([list]))[list]?.[0];
      return this.#firsts[list]?.[field];
    };
    const placeholders: [RegExp, () => Promise<string | undefined> | string | undefined][] = [
      [/(?<=fix )ID\b/, () => first('problems', 'id')],
      [/\bID\b/, () => first('findings', 'id')],
      [/\bSESSION\b/, () => first('findings', 'session')],
      [/(?<=--project )NAME\b/, () => 'storefront'],
    ];
    let filled = line;
    for (const [placeholder, find] of placeholders) {
      if (placeholder.test(filled)) filled = filled.replace(placeholder, String(await find()));
    }
    return filled;
  }

  /** Types a line at a terminal, agrees to what it asks, and ends it if it waits. A variable that it exports stays. */
  async type(line: string, signal: AbortSignal): Promise<{ code: number; screen: string }> {
    const exported = /^export (\w+)=/.exec(line)?.[1];
    const whole = `set -o pipefail; ${line}${exported ? ` && printf %s "$${exported}"` : ''}`;
    const child = startInTerminal(whole, { env: this.env, cwd: join(this.home, this.#folder) });
    const unpressed = new Map(Object.entries(KEYS));
    let [screen, answered] = ['', 0];
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      screen += text;
      for (const [prompt, key] of unpressed) {
        if (!screen.includes(prompt, answered) || !unpressed.delete(prompt)) continue;
        answered = screen.length;
        child.stdin.write(key);
      }
    });
    const [code] = await once(child, 'close', { signal }).finally(() => child.kill());
    if (exported) this.env[exported] = screen;
    return { code, screen };
  }
}
