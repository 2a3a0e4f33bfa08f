import type { ImportsRequest } from '@touchstone/core';
import { ask } from '../terminal/ask.js';
import { count } from '../terminal/format.js';
import { oneLine, remark, streams } from '../terminal/terminal.js';

/** Only a person at a prompt can agree. With --yes there is no prompt, and so no agreement. */
export function importsPrompt(
  { yes }: { readonly yes?: boolean },
  before: () => void,
): ImportsRequest['confirmImports'] {
  if (yes || !streams().stdin.isTTY) return undefined;
  return ({ findings, people, destination }) => {
    before();
    remark(
      `${count(findings, 'imported finding')} could be sent too. A yes lets the accounts and quotes of all that you import, now from ${oneLine(people.join(', '))}, go to ${destination} from now on. \`send_imported: false\` in config.yaml ends this question.`,
    );
    return ask('Send imported findings?', 'sending imported findings');
  };
}

export function remarkOnImports({ importsHeld = 0 }: { readonly importsHeld?: number }): void {
  if (importsHeld > 0)
    remark(
      `Not sent: ${count(importsHeld, 'imported finding')}. That takes one yes at the prompt, in a terminal and without --yes, or \`send_imported: true\` in config.yaml.`,
    );
}
