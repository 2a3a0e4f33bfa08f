import { claudeLog } from '@touchstone/test-kit/log-builder';
import { expect, it } from 'vitest';
import { world } from './world.js';

const COMMANDS = [['scan'], ['judge', '--dry-run'], ['doctor'], ['hook', 'install', '--yes']];

/** What each command says of these exclusions, in a home with four projects. */
async function warningsFor(excluded) {
  const { scratch } = await world(undefined, { exclude_projects: excluded });
  for (const name of ['api', 'app', 'billing', 'clients'])
    claudeLog({ sessionId: name, cwd: `/srv/${name}` })
      .prompt(`Tidy ${name}.`)
      .write(scratch.logPath(name));
  const said = [];
  for (const command of COMMANDS) {
    const { stdout, stderr } = await scratch.run(command);
    said.push(/leaves out no log: (.*)/.exec(stdout + stderr)?.[1]);
  }
  return said;
}

it.each([
  ['billing, clients', 'billing and clients'],
  ['“billing”', 'billing'],
  ['biling', 'billing'],
  ['/svr/billing/', 'billing'],
])('an exclusion written as %s is pointed out before anything is sent', async (entry, meant) => {
  expect(await warningsFor(entry)).toEqual(COMMANDS.map(() => expect.stringContaining(`if you meant ${meant},`)));
});

it('an exclusion that works is not, though another project has a like name', async () => {
  expect(await warningsFor(['app'])).toEqual(COMMANDS.map(() => undefined));
});

it('one that resembles no project is mentioned only by doctor and hook install', async () => {
  const advice = expect.stringContaining('touchstone scan');
  expect(await warningsFor(['retired'])).toEqual([undefined, undefined, advice, advice]);
});
