import type { Place, ToolCall } from '../evaluate/call.js';
import { Evaluator } from '../evaluate/evaluator.js';
import type { Check, Example } from './check.js';

export const STEP = /^(run|fail|output|edit|add|remove|read|delete|branch|say) (.+)$/s;
export const STEP_HELP = 'run, fail, output, edit, add, remove, read, delete, branch or say';

interface Made {
  readonly call: ToolCall;
  readonly failed: boolean;
  readonly output: string;
}

/** `output` is about the command before it, and `add` and `remove` about the edit before them. */
function withStep(made: readonly Made[], verb: string, text: string): readonly Made[] {
  const last = made.at(-1);
  const next = (call: ToolCall): Made[] => [...made, { call, failed: verb === 'fail', output: '' }];
  if (verb === 'run' || verb === 'fail') return next({ action: 'command', command: text });
  if (verb === 'read') return next({ action: 'read', paths: [text] });
  if (verb === 'edit' || verb === 'delete')
    return next({ action: 'edit', paths: [text], added: '', removed: '', deleted: verb === 'delete' ? [text] : [] });
  if (verb === 'output' && last) return made.with(-1, { ...last, output: text });
  if (last?.call.action !== 'edit' || (verb !== 'add' && verb !== 'remove')) return made;
  return made.with(-1, { ...last, call: { ...last.call, [verb === 'add' ? 'added' : 'removed']: text } });
}

function fires(check: Check, example: Example): boolean {
  const steps = example.map((step) => STEP.exec(step)?.slice(1) ?? []);
  const made = steps.reduce<readonly Made[]>((so, [verb = '', text = '']) => withStep(so, verb, text), []);
  const branch = steps.findLast(([verb]) => verb === 'branch')?.[1];
  const place: Place = { root: '/project', cwd: '/project', home: '/home/user', branch };
  const [verb, said = ''] = steps.at(-1) ?? [];
  const evaluator = new Evaluator([{ ...check, enabled: true }]);
  const tested = verb === 'say' ? undefined : made.at(-1);
  for (const one of made) if (one !== tested) evaluator.after(one.call, place, one);
  return (tested ? evaluator.before(tested.call, place) : evaluator.stop(said, place)).some(({ fired }) => fired);
}

/** A sentence for each example of a check that does not come out as it says. */
export function failedExamples(check: Check): string[] {
  const wrong = (examples: readonly Example[] = [], wanted: boolean): string[] =>
    examples.flatMap((example) =>
      fires(check, example) === wanted
        ? []
        : `It must ${wanted ? '' : 'not '}fire, and ${wanted ? 'does not' : 'does'}, on: ${example.join('; ')}`,
    );
  return [...wrong(check.fires_on, true), ...wrong(check.quiet_on, false)];
}
