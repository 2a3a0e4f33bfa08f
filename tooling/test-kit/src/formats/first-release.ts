import { join } from 'node:path';
import { type CodexLog, codexLog } from '../codex-log-builder.js';
import { type ClaudeLog, claudeLog } from '../log-builder.js';
import { type Format, type Session, save, stamped } from './session.js';

function claudeLogOf({ id: sessionId, cwd, start, steps, forkOf }: Session): ClaudeLog {
  const log = forkOf ? claudeLogOf(forkOf).fork(sessionId) : claudeLog({ sessionId, cwd, start });
  for (const [index, { does, text, output = '', exit }] of steps.entries()) {
    const meta = { type: 'user', isMeta: true, uuid: `${sessionId}-${index}`, sessionId };
    if (does === 'run') log.bash(text, output, { failed: Boolean(exit) });
    else if (does === 'edit') log.edit(text, 'old', output);
    else if (does === 'read') log.read(text, output);
    else if (does === 'inject') log.line({ ...meta, message: { role: 'user', content: text } });
    else if (does === 'interrupt') log.interrupt();
    else log[does](text);
  }
  return log;
}

export const claudeCode: Format = {
  agent: 'claude-code',
  loads: ['CLAUDE.md'],
  write: (home, session) => claudeLogOf(session).write(join(home, `.claude/projects/app/${session.id}.jsonl`)),
};

function codexLogOf({ id: sessionId, cwd, start, steps, forkOf }: Session): CodexLog {
  const log = forkOf
    ? codexLogOf(forkOf).fork({ sessionId, start })
    : codexLog({ sessionId, cwd, start }).agentsFile('Obey AGENTS.md.');
  for (const { does, text, output = '', exit } of steps) {
    if (does === 'run') log.bash(text, output, exit);
    else if (does === 'edit') log.patch(`*** Update File: ${text}\n@@\n-old\n+${output}`);
    else if (does === 'read') log.call('read_file', { file_path: text }, output);
    else if (does === 'reject') log.call('shell', { command: ['bash', '-lc', text] }, 'exec command rejected by user');
    else if (does === 'compact') log.add('compacted', { message: text });
    else if (does === 'inject') log.inject(`<hook_prompt>${text}</hook_prompt>`);
    else if (does === 'interrupt') log.interrupt();
    else log[does](text);
  }
  return log;
}

export const codex: Format = {
  agent: 'codex',
  loads: ['AGENTS.md'],
  write: (home, session) =>
    codexLogOf(session).write(join(home, `.codex/sessions/rollout-2026-03-01-${session.id}.jsonl`)),
};

export const chat: Format = {
  agent: 'chat',
  loads: [],
  lacks: ['own folder', 'read', 'edit', 'compact', 'interrupt', 'reject'],
  write(home, session) {
    const lines = stamped(session).flatMap(({ does, text: content, output, exit, id, timestamp, cwd }): object[] => {
      const role = { prompt: 'user', say: 'assistant', inject: 'system' }[does as string];
      if (does !== 'run') return role ? [{ role, content, timestamp, cwd }] : [];
      const call = { id, function: { name: 'shell', arguments: JSON.stringify({ command: content }) } };
      return [
        { role: 'assistant', tool_calls: [call], timestamp },
        { role: 'tool', tool_call_id: id, content: output, is_error: Boolean(exit), timestamp },
      ];
    });
    return save(home, `chats/${session.id}.jsonl`, lines);
  },
};
