import { posix } from 'node:path';
import type { Problem } from '@touchstone/problems';
import { isKnownProgram, readShell } from '@touchstone/shell';
import { chooseRule } from '../apply/rule-line.js';
import { type Incident, quotedIncident } from '../backtest/incident.js';
import { describeRule, type GuardRule } from '../guard/guard-rule.js';
import { placePath } from '../guard/match-path.js';
import { deriveCheck, TOOLS } from './derive-check.js';
import { deriveAskingGuard, deriveGuard } from './derive-guard.js';
import { findRule, type Instructions, ruleOverlap, SAME_RULE } from './same-rule.js';

/** What to do about a problem in one project. The summary is one line. */
export type Remedy = { readonly summary: string } & (
  | { readonly kind: 'guard' | 'check'; readonly rules: readonly GuardRule[] }
  /** `folder` is set where the rule is about that folder's files alone. */
  | { readonly kind: 'rule'; readonly line: string; readonly folder?: string }
  | { readonly kind: 'none'; readonly existing?: Instructions }
);

export function hookRemedy(kind: 'guard' | 'check', rules: readonly GuardRule[]): Remedy {
  return { kind, rules, summary: rules.map(describeRule).join('; ') };
}

/** The folder that every incident edited, if the rule names it or faulty code was written there in several sessions. */
function scopeOf(line: string, incidents: readonly Incident[]): string | undefined {
  const edited = incidents.map(({ calls, place }) =>
    calls.flatMap((call) => (call.action === 'edit' ? call.paths.map((path) => placePath(path, place)) : [])),
  );
  if (edited.some((paths) => paths.length === 0)) return undefined;
  let folder = posix.dirname(edited[0]?.[0] ?? '');
  while (!/^[./]$/.test(folder) && !edited.flat().every((path) => path.startsWith(`${folder}/`)))
    folder = posix.dirname(folder);
  if (!/^\w[\w./-]*$/.test(folder)) return undefined;
  const recurs =
    new Set(incidents.map(({ finding }) => finding.session)).size > 1 &&
    incidents.every(({ finding }) => finding.dimension === 'faulty-implementation');
  return line.includes(`${folder}/`) || (recurs && folder.includes('/')) ? folder : undefined;
}

/** The strongest remedy that one project's incidents support, given the instructions that its agent already reads. */
export function chooseRemedy(incidents: readonly Incident[], instructions: readonly Instructions[] = []): Remedy {
  const guard = deriveGuard(incidents, instructions);
  if (guard.length > 0) return hookRemedy('guard', guard);

  const line = chooseRule(incidents.map(({ finding }) => finding.fix));
  const loaded = incidents.flatMap((incident) => {
    const { expectation, dimension, fix } = incident.finding;
    if (expectation?.source !== 'instruction') return [];
    // Other kinds of finding may cite an instruction as mere background.
    const broken = dimension === 'constraint-violation' || ruleOverlap(fix, expectation.quote) >= SAME_RULE;
    return [{ path: expectation.path ?? 'the instructions', text: expectation.quote, incident, broken }];
  });
  const written = line === undefined ? undefined : findRule([line], instructions);
  const check = deriveCheck([
    // A skill or slash command binds only the sessions that call it, and a hook would bind them all.
    ...loaded.filter(({ path }) => /\.\w+$|^the instructions$/.test(path) && !/SKILL\.md$/.test(path)),
    ...(written ? incidents.map((incident) => ({ text: written.text, incident })) : []),
  ]);
  if (check.length > 0) return hookRemedy('check', check);

  const asking = deriveAskingGuard(incidents);
  if (asking.length > 0) return hookRemedy('guard', asking);

  const existing = loaded.find(({ broken }) => broken) ?? written;
  if (existing) {
    const summary = 'The rule is already there, and no hook could be built from it and what the agent did';
    return { kind: 'none', summary, existing: { path: existing.path, text: existing.text } };
  }
  if (line === undefined) return { kind: 'none', summary: 'The judge gave no short rule for it' };
  return { kind: 'rule', summary: line, line, folder: scopeOf(line, incidents) };
}

/** A quote may be prose or source code, so it counts as a command only if it has a known program or an option. */
function withPlainCommands(incident: Incident): Incident {
  const isCommand = (text: string): boolean =>
    readShell(text).commands.some(
      ({ program, spelling, flags }) => spelling || isKnownProgram(program) || TOOLS.test(program) || flags.length > 0,
    );
  return { ...incident, calls: incident.calls.filter((call) => call.action !== 'command' || isCommand(call.command)) };
}

/** The likely remedy in a problem's first project, from its quotes alone. It reads no file or log, as `fix` does. */
export function suggestRemedy({
  findings,
  projects,
}: Pick<Problem, 'findings' | 'projects'>): Pick<Remedy, 'kind' | 'summary'> {
  const own = findings.filter(({ project }) => project.id === projects[0]?.id);
  const { kind, summary } = chooseRemedy(own.map(quotedIncident).map(withPlainCommands));
  return { kind, summary };
}
