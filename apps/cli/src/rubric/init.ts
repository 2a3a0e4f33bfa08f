import { dirname, join } from 'node:path';
import { touchstone } from '../app.js';
import { EXIT, type ExitCode } from '../exit-code.js';
import { shellWord } from '../terminal/format.js';
import { plain, print, printJson } from '../terminal/terminal.js';

export async function init(folder: string, { json }: { readonly json?: boolean }): Promise<ExitCode> {
  const { written, kept } = await touchstone.init(folder);
  const word = (name: string): string => shellWord(join(dirname(written[0] ?? kept[0] ?? ''), name));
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
