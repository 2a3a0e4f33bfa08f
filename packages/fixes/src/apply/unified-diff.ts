import { HOOK_SCRIPT } from '@touchstone/checks';
import type { Redactor } from '@touchstone/redact';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { SCRIPT_NAME } from '../guard/guard-rule.js';
import type { FileChange } from './project-files.js';

/** The hook's script is the same long program every time, so a diff leaves it out. */
const isScript = ({ file }: FileChange): boolean => file === HOOK_SCRIPT || file.endsWith(`/${SCRIPT_NAME}`);

/** Changes as a unified diff. Each side is redacted whole, since a few lines of context could disguise a secret. */
export function unifiedDiff(changes: readonly FileChange[], redactor: Redactor): string {
  return changes
    .filter((change) => !isScript(change))
    .map(({ file, before, after }) =>
      createTwoFilesPatch(
        before === undefined ? '/dev/null' : `a/${file}`,
        after === undefined ? '/dev/null' : `b/${file}`,
        redactor.redact(before ?? ''),
        redactor.redact(after ?? ''),
        undefined,
        undefined,
        { context: 3, headerOptions: FILE_HEADERS_ONLY },
      ),
    )
    .join('');
}
