import { createRedactor } from '../../../packages/redact/dist/index.js';
import { discoverLogs, peekLog, readLog } from '../../../packages/transcripts/dist/index.js';
import { sessionsIn, withStandInJudge } from '../helpers/stand-in-judge.mjs';

/** Everything that the person typed, redacted. */
async function humanWords(files) {
  const redactor = createRedactor();
  const said = [];
  for (const { path } of files) {
    const info = await peekLog(path);
    for await (const { lines } of info ? readLog(info, { redactor }) : []) {
      const typed = lines.flatMap(({ events }) => events).filter(({ kind, text }) => kind === 'person' && text !== '');
      said.push(...typed.map(({ text }) => text));
    }
  }
  return said;
}

/** The person's words in each session's packets, joined so that a prompt that was read in parts is whole again. */
function wordsSent(requests) {
  const sent = new Map();
  for (const { packet } of requests.filter(({ reply }) => reply.records)) {
    for (const { id, transcript } of sessionsIn(packet)) {
      const words = Array.from(
        transcript.matchAll(/^<person [^>]*(?<!\/)>([\s\S]*?)<\/person>$/gm),
        ([, text]) => text,
      );
      sent.set(id, (sent.get(id) ?? '') + words.join(''));
    }
  }
  return [...sent.values()].join('\n');
}

/** Request bodies of all stages, schemas and system prompts included, against the bytes of the logs. */
export default async function bytesSent(bench) {
  if (!bench.realLogs) return [{ work: 'bytes sent', skipped: 'it needs real logs; name a folder with --logs' }];
  const files = await discoverLogs({ paths: [bench.logs] });
  const logBytes = files.reduce((sum, { size }) => sum + size, 0);
  const judge = async (...flags) => {
    const requests = [];
    await withStandInJudge({ findsRecords: true, onRequest: (request) => requests.push(request) }, (url) => {
      bench.configure(url, { daily_tokens: 1e12 });
      return bench.touchstone(['judge', bench.logs, '--yes', ...flags]);
    });
    return requests;
  };
  const share = (work, requests, atMost) => {
    const percent = (some) => (100 * some.reduce((sum, { bytes }) => sum + bytes, 0)) / logBytes;
    const stages = Object.entries({ records: 'stage A', labels: 'stage B', reviews: 'review' }).map(([key, name]) => {
      const calls = requests.filter(({ reply }) => reply[key]);
      return `${name} ${percent(calls).toFixed(2)}% in ${calls.length} calls (${calls.flatMap(({ reply }) => reply[key]).length} ${key})`;
    });
    return { work, value: percent(requests), unit: '%', atMost, note: stages.join('; ') };
  };

  const requests = await judge();
  const readable = (text) => text.replaceAll('&lt;', '<').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const [said, sent] = [await humanWords(files), readable(wordsSent(requests))];
  // A session of nothing but bare commands, such as /clear, is not judged.
  const missing = said.filter((text) => !sent.includes(readable(text)) && !/^\/\S+$/.test(text));
  return [
    share(`bytes sent, of ${(logBytes / 1e6).toFixed(1)} MB of logs`, requests, 7),
    share('the same with --verify', await judge('--verify')),
    { work: `of ${said.length} human inputs, not sent whole`, value: missing.length, unit: 'inputs', atMost: 0 },
  ];
}
