import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** `hook run` after an ordinary turn, and when it starts a background pass. No model is called. */
export default async function hook(bench) {
  const transcript = join(bench.folder, 'session.jsonl');
  const words = ['hook', 'run', '--data-folder', bench.dataFolder];
  const run = (event) =>
    bench.touchstone(words, {
      input: JSON.stringify({ hook_event_name: event, transcript_path: transcript, cwd: bench.folder }),
    });
  const runAndSettle = async (event) => {
    const timed = await run(event);
    while (JSON.parse((await bench.touchstone(['status', '--json'])).stdout).hook.workerPid) await sleep(100);
    return timed;
  };

  bench.configure('http://127.0.0.1:1');
  writeFileSync(transcript, '{}\n');
  const { command } = JSON.parse((await bench.touchstone(['hook', 'install', '--yes', '--json'])).stdout);
  if (!command.replaceAll("'", '').endsWith(` ${[bench.program, ...words].join(' ')}`)) {
    throw new Error(`The installed command is not the one that is timed: ${command}`);
  }
  await runAndSettle('Stop');
  return bench.againstBareNode(
    { 'hook run, nothing due': () => run('Stop'), 'hook run, starting a pass': () => runAndSettle('SessionEnd') },
    { runs: 31, atMost: 1.5 },
  );
}
