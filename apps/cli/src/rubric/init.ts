import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expandHome } from '@touchstone/config';
import { InputError } from '@touchstone/host';
import { EXIT, type ExitCode } from '../exit-code.js';
import { shellWord } from '../terminal/format.js';
import { plain, print, printJson } from '../terminal/terminal.js';

// Every bundled module lies directly in dist/.
const TEMPLATES = new URL('../templates/', import.meta.url);

function cannotWrite(path: string, error: unknown): InputError {
  return new InputError(`${path} cannot be written (${(error as NodeJS.ErrnoException).code}); choose another folder.`);
}

/** Returns false if the file exists. */
function create(path: string, content: Buffer): boolean {
  try {
    writeFileSync(path, content, { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw cannotWrite(path, error);
  }
}

export async function init(given: string, { json }: { readonly json?: boolean }): Promise<ExitCode> {
  const folder = expandHome(given);
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw cannotWrite(folder, error);
  }
  const [written, kept]: [string[], string[]] = [[], []];
  for (const name of ['pack.yaml', 'eval.yaml', 'judge.yaml']) {
    const path = join(folder, name);
    (create(path, readFileSync(new URL(name, TEMPLATES))) ? written : kept).push(path);
  }
  const word = (name: string): string => shellWord(join(folder, name));
  const lines = [
    ...written.map((path) => `Wrote ${path}`),
    ...kept.map((path) => `Kept ${path}, which already exists`),
    '',
    'Name your server and models in eval.yaml, then run:',
    `  touchstone eval --pack ${word('pack.yaml')} --config ${word('eval.yaml')}`,
  ];
  if (json) printJson({ written, kept });
  else print(...lines.map(plain));
  return EXIT.done;
}
