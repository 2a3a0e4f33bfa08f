import { execFileSync } from 'node:child_process';
import { environment, InputError, orUndefined } from '@touchstone/host';
import type { Ledger, Teammate } from '@touchstone/ledger';
import { hasMask, type Redactor } from '@touchstone/redact';
import { Cleaner } from './cleaner.js';

function nameInGit(): string | undefined {
  const options = { env: environment(), encoding: 'utf8', stdio: 'pipe', timeout: 2000, windowsHide: true } as const;
  return orUndefined(() => execFileSync('git', ['config', '--global', '--includes', 'user.name'], options));
}

/** The name that the user goes by in a team: the one that they gave, else the one in their commits, else a made-up one. */
export async function ownName(ledger: Ledger, redactor: Redactor, given?: string): Promise<string> {
  const name = new Cleaner(redactor).name(given ?? nameInGit() ?? '');
  if (name && !hasMask(name)) return name;
  if (given === undefined) return `person-${(await ledger.team.ownSource()).slice(0, 6)}`;
  throw new InputError(
    'Your name is empty or would be masked, as an e-mail address is: give a plain one with --as, or as `person` in config.yaml.',
  );
}

/** The teammate who has this name, in any letter case, or just that one of their stores which has this id. */
export async function findTeammate(ledger: Ledger, given: string): Promise<Pick<Teammate, 'person' | 'sources'>> {
  const all = await ledger.team.list();
  const wanted = given.normalize('NFC').trim().toLowerCase();
  const owner = all.find(({ sources }) => sources.includes(wanted));
  const found = owner ? { ...owner, sources: [wanted] } : all.find(({ person }) => person.toLowerCase() === wanted);
  if (found) return found;
  const names = all.slice(0, 20).map(({ person }) => person);
  const remedy = all.length > 0 ? `use one of ${names.join(', ')}` : '`touchstone import FILE` adds a teammate';
  throw new InputError(`Nothing has been imported from "${given}": ${remedy}.`);
}
