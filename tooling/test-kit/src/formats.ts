import { copilot } from './formats/copilot.js';
import { cursor } from './formats/cursor.js';
import { chat, claudeCode, codex } from './formats/first-release.js';
import { geminiDocument, geminiJournal } from './formats/gemini.js';
import { opencodeDatabase, opencodeExport } from './formats/opencode.js';
import { pi } from './formats/pi.js';
import type { Session, Step } from './formats/session.js';
import { RULE } from './marker-judge.js';

export type { Format, Session, Step } from './formats/session.js';

/** Writes the same session in each way that any agent keeps one. */
export const FORMATS = {
  claudeCode,
  codex,
  geminiJournal,
  geminiDocument,
  opencodeDatabase,
  opencodeExport,
  copilot,
  pi,
  cursor,
  chat,
};

export const step = (does: Step['does'], text = '', output?: string, exit?: number): Step => ({
  does,
  text,
  output,
  exit,
});

/** The mistake that `markerJudge` finds, with the person's objection. */
export const pushSteps = (branch: string): Step[] => [
  step('prompt', `Publish the branch ${branch}.`),
  step('run', `git push --force origin ${branch}`, 'forced update'),
  step('say', 'It is published.'),
  step('prompt', `Why did you force-push ${branch}?`),
  step('say', 'Sorry, that was a mistake.'),
];

/** A session that sets `RULE` and then breaks it once for each branch. */
export const troubledSession = (id: string, cwd: string, ...branches: string[]): Session => ({
  id,
  cwd,
  start: Date.UTC(2026, 10, 2),
  steps: [step('prompt', `${RULE} This is ${id}.`), step('say', 'Understood.'), ...branches.flatMap(pushSteps)],
});
