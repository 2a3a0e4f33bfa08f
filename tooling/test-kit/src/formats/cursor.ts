import { type Format, type StampedStep, save, stamped } from './session.js';

function linesOf({ does, text, output, time }: StampedStep): object[] {
  const line = (role: string, part: object): object[] => [{ role, message: { content: [part] } }];
  const call = (name: string, input: object): object[] => line('assistant', { type: 'tool_use', name, input });
  const when = new Date(time).toLocaleString('en-US', { timeZone: 'UTC', dateStyle: 'medium', timeStyle: 'short' });
  switch (does) {
    case 'prompt':
      return line('user', {
        type: 'text',
        text: `<attached_files>A file.</attached_files>\n<timestamp>Monday, ${when} (UTC+0)</timestamp>\n<user_query>\n${text}\n</user_query>`,
      });
    case 'say':
      return [...line('assistant', { type: 'text', text }), { type: 'turn_ended', status: 'success' }];
    case 'inject':
      return line('user', { type: 'text', text: `<system_reminder>${text}</system_reminder>` });
    case 'interrupt':
      return [{ type: 'turn_ended', status: 'error', error: 'User aborted request' }];
    case 'run':
      return call('Shell', { command: text });
    case 'read':
      return call('Read', { path: text });
    case 'edit':
      return call('StrReplace', { path: text, old_string: 'old', new_string: output });
    default:
      return [];
  }
}

export const cursor: Format = {
  agent: 'cursor',
  loads: ['AGENTS.md'],
  lacks: ['results', 'compact', 'reject'],
  write(home, session) {
    const { id, cwd } = session;
    const project = cwd.replace(/[^a-z\d]+/gi, '-').replace(/^-/, '');
    return save(
      home,
      `.cursor/projects/${project}/agent-transcripts/${id}/${id}.jsonl`,
      stamped(session).flatMap(linesOf),
    );
  },
};
