import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const CHECKS = `checks:
  - { id: claim, on: stop, contains: 'all (tests|checks) pass', after_edit: '**/*.go', unless_ran: make test }
  - { id: commit, on: command, command: git commit, after_edit: '**/*.go', unless_ran: [make test, make lint], failed_if: '^FAIL' }
  - { id: main, on: command, command: git push, branch: main }
  - { id: verify, on: command, command: git commit, contains: '--no-verify\\b', action: remind }
  - { id: npm, on: command, command: npm install || yarn add }
  - { id: skip, on: edit, path: '**/*_test.go', contains: 't\\.Skip\\(', action: remind }
  - { id: generated, on: edit, path: [gen/**, vendor/**], action: ask }
  - { id: secrets, on: read, path: '**/.env' }
`;

/** The hook that runs a project's checks, at events that each need a regular expression. */
export default async function checks(bench) {
  const [cwd, log] = [join(bench.folder, 'app'), join(bench.folder, 'rollout.jsonl')];
  for (const [file, text] of Object.entries({
    '.touchstone/checks.yaml': CHECKS,
    '.git/HEAD': 'ref: refs/heads/main\n',
  })) {
    mkdirSync(dirname(join(cwd, file)), { recursive: true });
    writeFileSync(join(cwd, file), text);
  }
  writeFileSync(log, `${JSON.stringify({ text: 'x'.repeat(1000) })}\n`.repeat(bench.scaled(50_000)));
  appendFileSync(log, `${JSON.stringify({ payload: { item: { id: 'call', status: 'failed' } } })}\n`);
  await bench.touchstone(['checks', 'install', cwd, '--yes']);
  const { command } = JSON.parse(readFileSync(join(cwd, '.codex/hooks.json'), 'utf8')).hooks.Stop[0].hooks[0];
  const programs = {
    claude: [join(cwd, '.touchstone/checks-hook.cjs'), 'claude-code'],
    ...Object.fromEntries(
      ['gemini', 'copilot', 'pi'].map((agent) => [agent, [join(cwd, '.touchstone/checks-hook.cjs'), agent]]),
    ),
    codex: ['-e', `process.chdir('app');${command.split('"')[1]}`, 'codex'],
  };
  const send = (agent, event, expected) => async () => {
    const ran = await bench.node(programs[agent], { input: JSON.stringify({ session_id: 'one', cwd, ...event }) });
    if (!expected.test(ran.stdout)) throw new Error(`The hook did not answer as it should: ${ran.stdout}`);
    return ran;
  };
  const bash = (name, text) => ({ hook_event_name: name, tool_name: 'Bash', tool_input: { command: text } });
  const tested = { ...bash('PostToolUse', 'make lint | tail'), tool_response: `${'ok  pkg 0.1s\n'.repeat(200)}FAIL\n` };
  const stop = { hook_event_name: 'Stop', stop_hook_active: false, last_assistant_message: 'All tests pass.' };
  await send('claude', bash('PostToolUse', 'touch main.go'), /^$/)();
  return bench.againstBareNode(
    {
      'checks, before a command': send('claude', bash('PreToolUse', 'git add . && git commit --no-verify'), /verify/),
      'checks, after a command': send('claude', tested, /^$/),
      'checks, at the end of a turn': send('claude', stop, /claim/),
      'checks, before a command in Gemini CLI': send('gemini', bash('BeforeTool', 'git push'), /main/),
      'checks, before a command in Copilot CLI': send('copilot', bash('PreToolUse', 'git push'), /main/),
      'checks, before a command in pi or OpenCode': send('pi', bash('PreToolUse', 'git push'), /main/),
      'checks, after a command in Codex': send(
        'codex',
        { ...tested, transcript_path: log, tool_use_id: 'call', ...bash('PostToolUse', 'make test') },
        /^$/,
      ),
    },
    { runs: 31, atMost: 2 },
  );
}
