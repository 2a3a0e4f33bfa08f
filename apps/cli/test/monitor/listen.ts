import { applyPatch } from '@touchstone/views';
import { expect, onTestFinished, vi } from 'vitest';

/** Starts a command that serves a page, and follows its stream as the page does. */
export async function listen(scratch, args) {
  const { child, done } = scratch.start(args);
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }
  const says = (pattern) => vi.waitUntil(() => pattern.exec(output), 60_000);
  const [, base, search] = await says(/(?:^|Monitor(?:, sessions view)?: )(http:\/\/127\.0\.0\.1:\d+\/)(\S*)$/m);
  const get = (route, query = '') => fetch(`${base}${route}${search || '?'}&${query}`);
  const json = async (route, query) => (await get(route, query)).json();
  const post = (route, body, headers = { origin: new URL(base).origin }) =>
    fetch(`${base}${route}${search}`, { method: 'POST', headers, body: JSON.stringify(body) });
  const heard = { state: undefined, load: undefined };
  const { body } = await get('events');
  (async () => {
    let rest = '';
    for await (const text of body.pipeThrough(new TextDecoderStream())) {
      const frames = (rest + text).split('\n\n');
      rest = frames.pop();
      for (const frame of frames) {
        const [, event, json] = /^event: (\w+)\ndata: (.*)$/m.exec(frame);
        const data = JSON.parse(json);
        if (event === 'load') heard.load = data;
        else heard.state = event === 'view' ? data : applyPatch(heard.state, data);
      }
    }
  })().catch(() => {});
  return {
    ...{ base, search, heard, get, json, post, says },
    shows: (fields) => vi.waitFor(() => expect(heard.state).toMatchObject(fields), 30_000),
    stop() {
      child.kill('SIGINT');
      return done;
    },
  };
}
