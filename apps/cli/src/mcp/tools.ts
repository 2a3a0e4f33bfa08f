import type { AgentRequest } from '@touchstone/core';
import { z } from 'zod';
import { touchstone } from '../app.js';
import { backtestText, findingText, habitsText, habitText, lessonsText, searchText } from './text.js';

export interface McpFlags extends AgentRequest {
  readonly backtestSeconds?: number;
}

interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly description: string;
  readonly input: Input;
  run(given: z.output<Input>, flags: McpFlags, signal: AbortSignal): Promise<string[]>;
}

const tool = <Input extends z.ZodObject>(one: Tool<Input>): Tool => one;

const id = z.string().max(64);
const offset = z.int().min(0).optional().describe('How many to skip, for the next page');
const some = (what: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z.array(z.string().max(1000)).max(20).optional().describe(what);

const EXAMPLE =
  'checks:\n  - id: no-force-push\n    on: command\n    command: [git push --force]\n    message: Ask first.';

/** No tool takes a project or a file: which are served is for the person to say, by the command's flags. */
export const TOOLS: Readonly<Record<string, Tool>> = {
  list_habits: tool({
    description: 'Lists the mistakes that agents keep making in this project, the worst first, each with its rule.',
    input: z.strictObject({ offset }),
    run: async ({ offset }, flags) => habitsText(await touchstone.agentHabits({ ...flags, offset })),
  }),
  get_habit: tool({
    description: 'Opens one habit, with its fix and the quotes that are its evidence.',
    input: z.strictObject({ id: id.describe("A habit's id, or that of one of its findings"), offset }),
    run: async ({ id, offset }, flags) => habitText(await touchstone.agentHabit(id, { ...flags, offset, limit: 3 })),
  }),
  search_findings: tool({
    description: "Searches this project's findings. A finding is one mistake of an agent in a past session.",
    input: z.strictObject({
      query: z.string().max(500).optional().describe('A few words. Leave it out for the newest findings'),
      offset,
    }),
    run: async ({ query = '', offset }, flags) => searchText(await touchstone.agentSearch(query, { ...flags, offset })),
  }),
  get_finding: tool({
    description: 'Opens one finding, with the steps of the session around it.',
    input: z.strictObject({ id: id.describe("A finding's id"), offset }),
    run: async ({ id, offset }, flags) => findingText(await touchstone.agentFinding(id, flags), offset),
  }),
  get_lessons: tool({
    description:
      'Gives the lessons of past mistakes, and the checks of this project, that bear on the files that you are about to change or the shell commands that you are about to run. It runs nothing.',
    input: z.strictObject({ paths: some('Files or folders'), commands: some('Shell commands'), offset }),
    run: async ({ offset, ...work }, flags) =>
      work.paths?.length || work.commands?.length
        ? lessonsText(await touchstone.agentLessons(work, { ...flags, offset, limit: 5 }))
        : ['Give paths, commands or both. list_habits gives every lesson.'],
  }),
  backtest_checks: tool({
    description: `Shows where checks that you wrote would have fired in this project's past sessions. It installs nothing. Call it without "checks" to learn every field. An example:\n${EXAMPLE}`,
    input: z.strictObject({
      checks: z.string().optional().describe('YAML as in .touchstone/checks.yaml, with at most 5 checks'),
      examples: z.int().min(0).max(15).optional().describe('How many firings to show, in all. The default is 5'),
    }),
    async run({ checks, examples = 5 }, flags, signal) {
      if (!checks) return [await touchstone.checkLanguage(), '', 'An example:', EXAMPLE];
      const request = { ...flags, limit: examples, seconds: flags.backtestSeconds, signal };
      return backtestText(await touchstone.agentBacktest(checks, request), examples);
    },
  }),
};
