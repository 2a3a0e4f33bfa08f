import { join } from 'node:path';
import { agentFolder } from '@touchstone/config';
import { fitsPattern, parseCommand } from '@touchstone/shell';
import { z } from 'zod';
import type { HookedAgent } from '../apply/agent-hooks.js';
import { filesUnder } from '../apply/read-instructions.js';
import { textAt } from '../apply/text-at.js';
import type { Incident } from '../backtest/incident.js';
import { effectsOf } from '../guard/guard.js';
import type { GuardRule } from '../guard/guard-rule.js';
import { fitsPath } from '../guard/match-path.js';

interface Permission {
  readonly file: string;
  readonly tool: string;
  readonly prefix: string;
}

const list = z.array(z.string()).catch([]);
const settingsSchema = z.object({ permissions: z.object({ deny: list, ask: list }) });

function claudePermissions(root: string, asking: boolean): Permission[] {
  const own = ['settings.json', 'settings.local.json'].map((name) => join(root, '.claude', name));
  return [...own, join(agentFolder('claude-code'), 'settings.json')].flatMap((file) => {
    try {
      const { deny, ask } = settingsSchema.parse(JSON.parse(textAt(file).trim())).permissions;
      return [...deny, ...(asking ? ask : [])].flatMap((entry) => {
        const [, tool = '', prefix = '', wild] = /^(\w+)\((.+?)([: /]?\*+)?\)$/.exec(entry) ?? [];
        return tool === 'Bash' && !wild ? [] : { file, tool, prefix };
      });
    } catch {
      return [];
    }
  });
}

function codexPermissions(root: string): Permission[] {
  const files = [join(root, '.codex'), agentFolder('codex')].flatMap((one) => filesUnder(join(one, 'rules'), '.rules'));
  return files.flatMap((file) =>
    textAt(file)
      .replace(/^\s*#.*/gm, '')
      .split('prefix_rule(')
      .filter((call) => /decision\s*=\s*"forbidden"/.test(call))
      .map(
        (call) =>
          /pattern\s*=\s*\[([^[\]]+)\]/
            .exec(call)?.[1]
            ?.match(/(?<=")[^",\s]+(?=")/g)
            ?.join(' ') ?? '',
      )
      .map((prefix) => ({ file, tool: 'Bash', prefix })),
  );
}

/**
 * The file whose permission rule already does a guard's work. Permissions match the start of a command, so one that
 * an incident got past, with a wrapper or another order of flags, does not count.
 */
export function existingPermission(
  rule: GuardRule,
  { root, agent, incidents }: { root: string; agent: HookedAgent; incidents: readonly Incident[] },
): string | undefined {
  if (rule.type !== 'command' && rule.type !== 'path') return undefined;
  if (rule.type === 'path' && rule.access === 'delete') return undefined;
  const permissions = agent === 'codex' ? codexPermissions(root) : claudePermissions(root, rule.decision === 'ask');
  return permissions.find(({ tool, prefix }) => {
    if (rule.type === 'path')
      return tool === (rule.access === 'read' ? 'Read' : 'Edit') && fitsPath(rule.path, prefix.replace(/^\.?\//, ''));
    if (tool !== 'Bash' || !fitsPattern(rule.command, { ...parseCommand(prefix.split(' ')), spelling: undefined }))
      return false;
    return incidents.every(({ calls, place }) =>
      calls.every(
        (call) =>
          call.action !== 'command' ||
          !effectsOf(call, place).commands.some((command) => fitsPattern(command, rule.command)) ||
          call.command.split(/[;&|\n]/).some((part) => part.trim().startsWith(prefix)),
      ),
    );
  })?.file;
}
