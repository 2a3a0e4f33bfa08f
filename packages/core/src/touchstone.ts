import { resolve } from 'node:path';
import { type Environment, environment, type Surroundings, withSurroundings } from '@touchstone/host';

export interface TouchstoneOptions extends Surroundings {
  /** The user's home folder, under which the agents' logs and Touchstone's own files are found. */
  readonly home?: string;
  /** The folder of `store.db` and `config.yaml`, as `TOUCHSTONE_HOME` gives it. */
  readonly dataFolder?: string;
}

/** Each feature's code is loaded when one of its methods is first called. */
const FEATURES = {
  scan: () => import('./scan.js'),
  judge: () => import('./judge/judge.js'),
  ask: () => import('./ask.js'),
  findings: () => import('./findings.js'),
  sessions: () => import('./sessions.js'),
  problems: () => import('./problems.js'),
  fixes: () => import('./fixes.js'),
  userFixes: () => import('./user-fixes.js'),
  backtest: () => import('./backtest.js'),
  checks: () => import('./checks.js'),
  propose: () => import('./propose.js'),
  rules: () => import('./rules.js'),
  projects: () => import('./projects.js'),
  report: () => import('./report.js'),
  team: () => import('./team.js'),
  calibrate: () => import('./calibrate.js'),
  status: () => import('./status.js'),
  doctor: () => import('./doctor.js'),
  redact: () => import('./redact.js'),
  hook: () => import('./hook.js'),
  rubric: () => import('./rubric.js'),
  agentHabits: () => import('./agent/habits.js'),
  agentFindings: () => import('./agent/findings.js'),
  agentBacktest: () => import('./agent/backtest.js'),
  view: () => import('./view/view.js'),
};

type Features = { [Name in keyof typeof FEATURES]: Awaited<ReturnType<(typeof FEATURES)[Name]>> };

const METHODS = {
  scan: ['scan'],
  judge: ['judge'],
  ask: ['ask', 'questions'],
  findings: ['findings', 'finding', 'mark', 'forget'],
  sessions: ['sessions', 'session'],
  problems: ['problems', 'problem', 'regroup', 'mergeProblems', 'moveFinding', 'renameProblem'],
  fixes: ['fix', 'undoFix'],
  backtest: ['backtest'],
  checks: ['installChecks', 'uninstallChecks', 'switchCheck'],
  propose: ['propose'],
  rules: ['rules', 'countRules', 'auditedProjects', 'enforceRules'],
  userFixes: ['userFix', 'undoUserFix'],
  projects: ['projects', 'mergeProjects', 'unmergeProject', 'releaseProjects'],
  report: ['report'],
  team: ['exportFindings', 'importFindings', 'teammates', 'removeTeammate'],
  calibrate: ['calibrateLabels', 'calibrateMarks'],
  status: ['status', 'statusLine'],
  doctor: ['doctor'],
  redact: ['redact'],
  hook: ['installHook', 'uninstallHook', 'workInBackground'],
  rubric: ['init', 'evaluate', 'judgeBundle', 'scorecard', 'compare', 'calibrateBundle'],
  agentHabits: ['agentHabits', 'agentHabit', 'agentLessons'],
  agentFindings: ['agentSearch', 'agentFinding'],
  agentBacktest: ['agentBacktest', 'checkLanguage'],
  view: ['view'],
} as const satisfies { [Name in keyof Features]: readonly (keyof Features[Name])[] };

type AllOf<Union> = (Union extends unknown ? (one: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** One method for each thing that a user can do. None prints or exits, and each closes whatever it opens. */
export type Touchstone = Pick<
  AllOf<Features[keyof Features]>,
  (typeof METHODS)[keyof Features][number] & keyof AllOf<Features[keyof Features]>
>;

/** These would lead out of a home folder that was given without an environment of its own. */
const PLACES =
  /^(?:TOUCHSTONE_HOME|CLAUDE_CONFIG_DIR|CODEX_HOME|GEMINI_CLI_HOME|COPILOT_HOME|PI_CODING_AGENT_\w*DIR|OPENCODE_DB|XDG_\w+_HOME|(?:LOCAL)?APPDATA)$/;

function environmentOf({ home, dataFolder, env, cwd = '' }: TouchstoneOptions): Environment | undefined {
  if (home === undefined && dataFolder === undefined) return env;
  const inherited = Object.entries(environment()).filter(([name]) => home === undefined || !PLACES.test(name));
  return {
    ...(env ?? Object.fromEntries(inherited)),
    ...(home !== undefined && { HOME: resolve(cwd, home), USERPROFILE: resolve(cwd, home) }),
    ...(dataFolder !== undefined && { TOUCHSTONE_HOME: resolve(cwd, dataFolder) }),
  };
}

/**
 * Opens Touchstone in some surroundings. Whatever is left out is the process's own.
 *
 * @example
 * const { findings } = await openTouchstone({ home: '/home/ann' }).findings({ project: 'shop' });
 */
export function openTouchstone(options: TouchstoneOptions = {}): Touchstone {
  const surroundings = { env: environmentOf(options), cwd: options.cwd && resolve(options.cwd), now: options.now };
  const methods = Object.entries(METHODS).flatMap(([feature, names]) =>
    names.map((name) => {
      const call = async (args: unknown[]): Promise<unknown> =>
        Reflect.get(await FEATURES[feature as keyof Features](), name)(...args);
      return [name, (...args: unknown[]) => withSurroundings(surroundings, () => call(args))];
    }),
  );
  return Object.fromEntries(methods);
}
