import { hash } from 'node:crypto';
import { basename } from 'node:path';
import { type Format, iso, type Session, type StampedStep, save, stamped } from './session.js';

/** Each copy of a step's messages, in the order in which a journal gets them. */
function copiesOf({ does, text, output = '', exit, id, timestamp }: StampedStep): Record<string, unknown>[] {
  const message = (type: string, content: unknown, suffix = ''): Record<string, unknown> => ({
    id: id + suffix,
    timestamp,
    type,
    content,
  });
  const call = (name: string, args: object, response: object, status = 'success'): Record<string, unknown>[] => {
    const result = [{ functionResponse: { id, name, response } }];
    const reply = message('gemini', '');
    return [
      reply,
      { ...reply, toolCalls: [{ id, name, args, status: 'scheduled' }] },
      { ...reply, toolCalls: [{ id, name, args, status, result }] },
      message('user', result, '-result'),
    ];
  };
  switch (does) {
    case 'prompt':
      return [message('user', [{ text }, { text: '\n--- Content from referenced files ---' }, { text: 'A file.' }])];
    case 'say':
      return [message('gemini', text), { ...message('gemini', text), tokens: { total: 1 } }];
    case 'inject':
      return [message('user', [{ text: `<hook_context>${text}</hook_context>` }])];
    case 'compact':
      return [
        message('user', [{ text: `<state_snapshot>${text}</state_snapshot>` }]),
        message('gemini', [{ text: 'Got it. Thanks for the additional context!' }], '-thanks'),
        message('user', [{ text: 'A kept prompt, under a new id.' }], '-kept'),
      ];
    case 'interrupt':
      return [message('info', 'Request cancelled.')];
    case 'reject':
      return call(
        'run_shell_command',
        { command: text },
        { error: '[Operation Cancelled] Reason: User denied execution.' },
        'cancelled',
      );
    case 'run':
      return call(
        'run_shell_command',
        { command: text },
        { output: `Output: ${output}\n${exit ? `Exit Code: ${exit}\n` : ''}Process Group PGID: 7` },
      );
    case 'read':
      return call('read_file', { file_path: text }, { output });
    case 'edit':
      return call('replace', { file_path: text, old_string: 'old', new_string: output }, { output: 'Modified.' });
  }
}

function begin(home: string, { id, cwd, start }: Session): [name: string, header: object] {
  const folder = `.gemini/tmp/${basename(cwd)}`;
  save(home, `${folder}/.project_root`, cwd);
  return [
    `${folder}/chats/session-2026-03-01-${id}`,
    { sessionId: id, projectHash: hash('sha256', cwd), startTime: iso(start) },
  ];
}

export const geminiJournal: Format = {
  agent: 'gemini',
  loads: ['GEMINI.md'],
  write(home, session) {
    const [name, header] = begin(home, session);
    const lines = stamped(session).flatMap((step) => [...copiesOf(step), { $set: { lastUpdated: step.timestamp } }]);
    return save(home, `${name}.jsonl`, [{ ...header, kind: 'main' }, ...lines]);
  },
};

export const geminiDocument: Format = {
  ...geminiJournal,
  write(home, session) {
    const [name, header] = begin(home, session);
    const messages = [
      ...new Map(
        stamped(session)
          .flatMap(copiesOf)
          .map((copy) => [copy.id, copy]),
      ).values(),
    ];
    return save(home, `${name}.json`, JSON.stringify({ ...header, messages }, null, 2));
  },
};
