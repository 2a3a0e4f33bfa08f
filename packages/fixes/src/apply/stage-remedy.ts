import type { Agent } from '@touchstone/transcripts';
import type { Incident } from '../backtest/incident.js';
import type { Remedy } from '../derive/choose-remedy.js';
import { covers } from '../derive/derive-guard.js';
import { existingPermission } from '../derive/existing-permission.js';
import { identityOf } from '../guard/guard-rule.js';
import { AgentHooks, HOOKED_AGENTS, type HookedAgent } from './agent-hooks.js';
import type { ProjectFiles } from './project-files.js';
import { hashOf, type Staged } from './receipt.js';
import { stageFor, stageInstruction } from './stage-instruction.js';

export interface StageOptions {
  readonly files: ProjectFiles;
  /** The agents that have worked in the project. */
  readonly agents: readonly Agent[];
  readonly incidents: readonly Incident[];
  /** The text of the hook's script. */
  readonly script: string;
}

function stageRule({ line, folder }: Remedy & { kind: 'rule' }, options: StageOptions): Staged {
  const rule = { text: line, replaces: '', heading: '' };
  if (folder === undefined || options.agents.some((agent) => agent !== 'claude-code'))
    return stageInstruction(rule, options);
  const home = `.claude/rules/touchstone-${hashOf(folder).slice(0, 8)}.md`;
  return stageFor([{ home, loaded: [home], opening: `---\npaths:\n  - "${folder}/**"\n---\n` }], rule, options.files);
}

function stageHooks(remedy: Remedy & { kind: 'guard' | 'check' }, agent: HookedAgent, options: StageOptions): Staged {
  const { files, incidents, script } = options;
  const hooks = new AgentHooks(files, agent);
  const staged: Staged = { additions: [], notes: [] };
  for (const rule of remedy.rules) {
    const existing = hooks.inForce.some((one) => covers(one, rule))
      ? hooks.rulesFile
      : files.root && existingPermission(rule, { root: files.root, agent, incidents });
    if (existing) staged.notes.push(`This is already enforced by ${existing}.`);
    else if (agent === 'codex' && rule.type === 'required')
      staged.notes.push("This check reads Claude Code's log, so it cannot be built for Codex. Run the command in CI.");
    else {
      const ruleId = hashOf(identityOf(rule));
      hooks.add(ruleId, rule, script);
      staged.additions.push({ agent, ruleId });
    }
  }
  if (staged.additions.length === 0) return staged;
  if (hooks.disabled)
    staged.notes.push('The settings have disableAllHooks on, so the hook will not run until that is off.');
  if (agent === 'codex')
    staged.notes.push('Codex runs the hook only in a trusted project, once you have approved it there.');
  return staged;
}

/** Makes a remedy's changes to a project's files, in memory. What is already enforced is left out. */
export function stageRemedy(remedy: Remedy, options: StageOptions): Staged {
  if (remedy.kind === 'rule') return stageRule(remedy, options);
  if (remedy.kind === 'none') {
    const { existing } = remedy;
    const advice = 'Saying it again will not help. A test or a lint rule of your own could enforce it.';
    return { additions: [], notes: existing ? [`${existing.path} says: ${existing.text}`, advice] : [] };
  }
  const parts = HOOKED_AGENTS.filter((agent) => options.agents.includes(agent)).map((agent) =>
    stageHooks(remedy, agent, options),
  );
  const notes =
    parts.length > 0
      ? parts.flatMap((part) => part.notes)
      : ['Hooks cannot be built for the agents that have worked in this project.'];
  return { additions: parts.flatMap((part) => part.additions), notes: [...new Set(notes)] };
}
