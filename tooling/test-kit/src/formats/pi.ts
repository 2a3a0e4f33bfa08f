import { join } from 'node:path';
import { type Format, iso, type Session, type StampedStep, save, stamped } from './session.js';

function entriesOf({ does, text, output = '', exit, id, time }: StampedStep): object[] {
  const message = (role: string, content: object[], fields: object = {}): object => ({
    type: 'message',
    message: { role, content, timestamp: time, ...fields },
  });
  const call = (name: string, input: object, result = output): object[] => [
    message('assistant', [{ type: 'toolCall', id, name, arguments: input }], { stopReason: 'toolUse' }),
    message('toolResult', [{ type: 'text', text: result }], { toolCallId: id, toolName: name, isError: Boolean(exit) }),
  ];
  switch (does) {
    case 'prompt':
      return [message('user', [{ type: 'text', text: `<file name="/a.txt">\nA file.\n</file>\n${text}` }])];
    case 'say':
      return [
        message('assistant', [
          { type: 'thinking', thinking: 'Hm.' },
          { type: 'text', text },
        ]),
      ];
    case 'inject':
      return [{ type: 'custom_message', content: text }];
    case 'compact':
      return [{ type: 'compaction', summary: text }];
    case 'interrupt':
      return [message('assistant', [], { stopReason: 'aborted' })];
    case 'reject':
      return [];
    case 'run':
      return call('bash', { command: text }, exit ? `${output}\n\nCommand exited with code ${exit}` : output);
    case 'read':
      return call('read', { path: text });
    case 'edit':
      return call('edit', { path: text, edits: [{ oldText: 'old', newText: output }] });
  }
}

const nameOf = ({ id }: Session): string => `.pi/agent/sessions/--app--/2026-03-01_${id}.jsonl`;

export const pi: Format = {
  agent: 'pi',
  loads: ['AGENTS.md'],
  lacks: ['reject'],
  write(home, session) {
    const { id, cwd, start, forkOf } = session;
    const entries = stamped(session)
      .flatMap((step) =>
        entriesOf(step).map((entry, index) => ({ ...entry, id: step.id + index, timestamp: step.timestamp })),
      )
      .map((entry, index, all) => ({ ...entry, parentId: all[index - 1]?.id ?? null }));
    const parentSession = forkOf && join(home, nameOf(forkOf));
    return save(home, nameOf(session), [
      { type: 'session', version: 3, id, timestamp: iso(start), cwd, parentSession },
      ...entries,
    ]);
  },
};
