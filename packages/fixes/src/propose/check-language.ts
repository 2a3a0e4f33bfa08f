import { ACTIONS, type Check, checkSchema, EVENTS, failedExamples } from '@touchstone/checks';
import { hasMask } from '@touchstone/redact';
import { z } from 'zod';

/** The language of checks, for any prompt that asks for them. */
export const CHECK_LANGUAGE = `A check is data. A hook in the agent holds each of its steps against it, and it fires when all of its conditions hold. Leave a field empty to set no condition.
- id: a few lower-case words joined by dashes
- on: "command" (before a shell command), "edit", "read" or "delete" (before that is done to a file, by a tool or a shell command), or "stop" (when the agent ends its turn)
- command, except: one of the first patterns is being run, and none of the second. Not for "stop"
- path: globs from the project's root, such as "**/*.sql", one of which is the file. Not for "stop"
- branch: the checked-out branch is one of these
- contains, unless_contains: a regular expression that does, and one that does not, match the command's pipeline, the added text, or for "stop" the agent's last message
- removes: for "edit", a regular expression that matches the lines taken out
- after_edit: globs. It fires only once the session has edited such a file
- unless_ran: patterns. It is silent if EACH of them has succeeded since the last such edit, or without after_edit since the session began
- failed_if: a regular expression. A run whose output matches has not succeeded. Give one for tests and linters, since a pipe hides their exit status
- action: "block" refuses with the message, "ask" asks the person, and "remind" gives the agent the message and goes on
- message: what the agent is told, in one or two sentences that say exactly what to do
- fires_on, quiet_on: one or two short examples each. An example is a list of steps, of which the last is the moment tested: "run COMMAND", "fail COMMAND", "output TEXT" (of the command before), "edit PATH", "add TEXT" and "remove TEXT" (of the edit before), "read PATH", "delete PATH", "branch NAME", "say LAST MESSAGE"

A pattern's "run" is one program with words that must be there. Other words are allowed, so "git commit" matches "cd web && git commit -m x". " || " separates alternatives, and a word that ends in * stands for any that starts so. Its "with" and "without" are regular expressions over the pipeline. Regular expressions are RE2, with no lookarounds. They ignore case, and ^ matches at each line.`;

const strings = z.array(z.string());
const patterns = z.array(z.object({ run: z.string(), with: z.string(), without: z.string() }));

/** A check as a model is asked for it. */
export const CHECK_WIRE = z.object({
  id: z.string(),
  on: z.enum(EVENTS),
  command: patterns,
  except: patterns,
  path: strings,
  branch: strings,
  contains: z.string(),
  unless_contains: z.string(),
  removes: z.string(),
  after_edit: strings,
  unless_ran: patterns,
  failed_if: z.string(),
  action: z.enum(ACTIONS),
  message: z.string(),
  fires_on: z.array(strings),
  quiet_on: z.array(strings),
});

/** Keeps only the examples that come out as they say, so that the file passes its own test. */
function withSoundExamples(check: Check): Check {
  const sound = (field: 'fires_on' | 'quiet_on'): Check['fires_on'] =>
    check[field]?.filter(
      (example) => failedExamples({ ...check, fires_on: [], quiet_on: [], [field]: [example] }).length === 0,
    );
  return checkSchema.parse({
    ...check,
    enabled: null,
    fires_on: sound('fires_on') ?? null,
    quiet_on: sound('quiet_on') ?? null,
  });
}

/** Without the characters that a diff would not show, and that the agent would read all the same. */
function visible(data: unknown): unknown {
  const hidden = /(?![\n\t])[\p{C}\p{Default_Ignorable_Code_Point}]/gu;
  return JSON.parse(JSON.stringify(data ?? null), (_, value) =>
    typeof value === 'string' ? value.replace(hidden, '') : value,
  );
}

/** The valid ones of a model's checks, and a sentence for each thing that was wrong. */
export function readChecks(given: readonly unknown[]): { checks: Check[]; faults: string[] } {
  const faults: string[] = [];
  const checks = given.flatMap((one, index) => {
    const { data: check, error } = checkSchema.safeParse(visible(one));
    const refuse = (why: string): [] => {
      faults.push(`Check ${index + 1} was refused: ${why}.`);
      return [];
    };
    if (!check)
      return refuse(error.issues.map(({ path, message }) => `${path.join('.') || 'it'} ${message}`).join('; '));
    // History is masked and a live session is not, so such a check would not run as it was tested.
    if (hasMask(JSON.stringify(check))) return refuse('it holds a privacy mask');
    faults.push(...failedExamples(check).map((fault) => `Check ${check.id} fails an example of its own. ${fault}`));
    return withSoundExamples(check);
  });
  return { checks, faults };
}
