import { InputError } from '@touchstone/host';
import type { Action } from '@touchstone/views';
import { z } from 'zod';
import { mark } from '../findings.js';
import { mergeProblems, moveFinding, renameProblem } from '../problems.js';

const id = z.string().min(1).max(100);

function action<Body>(schema: z.ZodType<Body>, run: (body: Body) => Promise<object>): Action {
  return (body) => {
    const { data, error } = schema.safeParse(body);
    if (error) throw new InputError(`The request is malformed, and nothing was changed. ${z.prettifyError(error)}`);
    return run(data);
  };
}

const idOf = async (problem: Promise<{ readonly id: string }>): Promise<object> => ({ id: (await problem).id });

/** All that the page may change. None of it touches a project's files or calls a model. */
export const TRIAGE: Readonly<Record<string, Action>> = {
  mark: action(
    z.object({ ids: z.array(id).min(1), mark: z.enum(['confirmed', 'dismissed']).nullable() }),
    async (body) => ({ ids: await mark(body.ids, body.mark) }),
  ),
  merge: action(z.object({ ids: z.array(id).min(2) }), ({ ids }) => idOf(mergeProblems(ids))),
  move: action(z.object({ finding: id, to: id }), ({ finding, to }) => idOf(moveFinding(finding, to))),
  rename: action(z.object({ id, title: z.string() }), (body) => idOf(renameProblem(body.id, body.title))),
};
