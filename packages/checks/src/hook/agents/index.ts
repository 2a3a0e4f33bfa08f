import type { Adapter } from '../adapter.js';
import { claudeCode } from './claude-code.js';
import { codex } from './codex.js';

export const CHECKED_AGENTS = ['claude-code', 'codex'] as const;
export type CheckedAgent = (typeof CHECKED_AGENTS)[number];

export const ADAPTERS: Readonly<Record<CheckedAgent, Adapter>> = { 'claude-code': claudeCode, codex };
