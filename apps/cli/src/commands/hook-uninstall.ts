import { hookTarget, uninstallHook } from '@touchstone/hook';
import { EXIT, type ExitCode } from '../exit-code.js';
import { plain, print, printJson, remark } from '../output/terminal.js';

export async function hookUninstall(flags: { readonly project?: string; readonly json?: boolean }): Promise<ExitCode> {
  const target = hookTarget(flags.project);
  const { changed, remaining } = uninstallHook(target);
  if (flags.json) printJson({ ...target, changed, remaining });
  else print(plain(`The hook ${changed ? 'has been removed from' : 'is not in'} ${target.settingsFile}.`));
  for (const file of remaining) remark(`It is still installed in ${file}.`);
  return EXIT.done;
}
