import type { Adapter } from '../adapter.js';
import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';
import { copilot } from './copilot.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode.js';
import { pi } from './pi.js';

export const CHECKED_AGENTS = ['claude-code', 'codex', 'gemini', 'opencode', 'copilot', 'pi'] as const;
export type CheckedAgent = (typeof CHECKED_AGENTS)[number];

export const ADAPTERS: Readonly<Record<CheckedAgent, Adapter>> = {
  'claude-code': claudeCode,
  codex,
  gemini,
  opencode,
  copilot,
  pi,
};
