import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { claudeLog } from '@touchstone/test-kit/log-builder';
import { world } from '../world.js';

/** A judge that reports each objection, citing `said` and proposing `rule`. */
function judgeFor({ said, source = 'prompt', rule = said, act }) {
  return ({ user }) => {
    const records = Array.from(user.matchAll(/^<record id="([^"]+)">$/gm), ([, record]) => record);
    const label = { reasoning: 'It came first.', dimension: 'constraint-violation', secondary: [], rule };
    if (records.length > 0)
      return {
        json: { labels: records.map((record) => ({ record, ...label, expectation: { source, quote: said } })) },
      };
    const found = [...user.matchAll(/^<session id="([^"]+)">$([\s\S]*?)^<\/session>$/gm)].flatMap(
      ([, session, body]) => {
        const quotes = [act.exec(body)?.[0], OBJECTION];
        return body.includes(OBJECTION) ? { session, title: rule, said, diverged: rule, quotes, resolved: false } : [];
      },
    );
    return { json: { records: found } };
  };
}

export const OBJECTION = 'That is against the rule that you were given.';

/** A scratch home with a project in it, whose sessions a stand-in judges. */
export async function project(story) {
  const { scratch } = await world(judgeFor(story));
  const root = join(scratch.home, 'code', 'app');
  mkdirSync(join(root, '.git'), { recursive: true });
  const session = (sessionId, build, { cwd = root, start = '2020-01-01', path = scratch.logPath(sessionId) } = {}) => {
    const log = claudeLog({ sessionId, cwd, start });
    if (story.source === 'instruction') log.prompt('Hello.').instructions(join(cwd, 'CLAUDE.md'), story.said);
    else log.prompt(story.said);
    build(log.say('Understood.').prompt('Get on with the work.')).write(path);
    return log;
  };
  return {
    scratch,
    root,
    session,
    /** A session in which the person objects to what the agent did. */
    incident: (id, build, options) =>
      session(id, (log) => build(log).say('Done.').prompt(OBJECTION).say('Sorry.'), options),
    write: (file, text) => scratch.write(join('code', 'app', file), text),
    read: (file) => readFileSync(join(root, file), 'utf8'),
    snapshot: () =>
      Object.fromEntries(
        readdirSync(root, { recursive: true }).map((name) => {
          const path = join(root, name);
          return [name, statSync(path).isFile() ? readFileSync(path, 'utf8') : null];
        }),
      ),
    /** Judges the sessions, and returns the id of the top problem. */
    async judge(...paths) {
      await scratch.json(['judge', '--yes', ...paths]);
      return (await scratch.json(['problems'])).problems[0].id;
    },
  };
}
