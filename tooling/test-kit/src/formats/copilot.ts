import { type Format, iso, type StampedStep, save, stamped } from './session.js';

type Event = readonly [type: string, data: object];

function eventsOf({ does, text, output = '', exit: exitCode = 0, id: toolCallId }: StampedStep): Event[] {
  const call = (toolName: string, input: object, outcome: object, ...between: Event[]): Event[] => [
    ['assistant.message', { content: '', toolRequests: [{ toolCallId, name: toolName, arguments: input }] }],
    ['tool.execution_start', { toolCallId, toolName, arguments: input }],
    ...between,
    ['tool.execution_complete', { toolCallId, success: true, result: { content: output }, ...outcome }],
  ];
  switch (does) {
    case 'prompt':
      return [['user.message', { content: text, transformedContent: `<current_datetime/>\n${text}\nA file.` }]];
    case 'say':
      return [['assistant.message', { content: text }]];
    case 'inject':
      return [
        ['hook.end', { hookType: 'agentStop', output: { decision: 'block', reason: text } }],
        ['user.message', { content: text, delivery: 'queued' }],
      ];
    case 'compact':
      return [['session.compaction_complete', { success: true, summaryContent: text }]];
    case 'interrupt':
      return [['abort', { reason: 'user_initiated' }]];
    case 'reject':
      return call('bash', { command: text }, { success: false, error: { message: 'Rejected.' } }, [
        'permission.completed',
        { toolCallId, result: { kind: 'denied-interactively-by-user' } },
      ]);
    case 'run':
      return call('bash', { command: text }, { shellExecution: { exitCode } });
    case 'read':
      return call('view', { path: text }, {});
    case 'edit':
      return call('edit', { path: text, old_str: 'old', new_str: output }, {});
  }
}

export const copilot: Format = {
  agent: 'copilot',
  loads: ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'],
  write(home, session) {
    const { id: sessionId, cwd, start } = session;
    const events = stamped(session).flatMap((step) =>
      eventsOf(step).map(([type, data], index) => ({
        type,
        data,
        id: `${step.id}-${index}`,
        timestamp: step.timestamp,
      })),
    );
    const first = {
      type: 'session.start',
      data: { sessionId, context: { cwd } },
      id: sessionId,
      timestamp: iso(start),
    };
    return save(home, `.copilot/session-state/${sessionId}/events.jsonl`, [first, ...events]);
  },
};
