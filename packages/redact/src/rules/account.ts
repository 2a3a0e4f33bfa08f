import { userInfo } from 'node:os';
import { basename, resolve } from 'node:path';
import { environment, homeFolder, orUndefined } from '@touchstone/host';

/** The account that this program runs under, as every redactor knows it. */
interface Account {
  readonly names: readonly string[];
  /** Its home folder, if that is named after it. A scratch folder or `/var/www` names nobody. */
  readonly home?: string;
}

/** Looks up the account. */
export function thisAccount(): Account {
  const home = orUndefined(homeFolder);
  const name = basename(home ?? '');
  if (!home || !name) return { names: [] };
  const { USER, LOGNAME, USERNAME } = environment();
  const isNamedAfterIt = [USER, LOGNAME, USERNAME].includes(name) || name === orUndefined(() => userInfo().username);
  return { names: [name], ...(isNamedAfterIt && { home: resolve(home) }) };
}
