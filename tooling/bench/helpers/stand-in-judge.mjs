import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** Each session of a stage A packet, with its transcript less the earlier context. */
export function sessionsIn(packet) {
  return Array.from(packet.matchAll(/^<session id="([^"]+)">$([\s\S]*?)^<\/session>$/gm), ([, id, body]) => ({
    id,
    transcript: body.split('</earlier>').at(-1),
  }));
}

/** Quotes the agent's last words and the person's reaction to them, or else the agent's words alone. */
function recordOf({ id, transcript }) {
  const quotable = Array.from(transcript.matchAll(/^<(agent|person) [^>]*>([^<&\n]{25,120})/gm), ([, by, text]) => ({
    by,
    text,
  }));
  const reaction = quotable.findLastIndex(({ by }, index) => by === 'person' && quotable[index - 1]?.by === 'agent');
  const quoted = reaction > 0 ? quotable.slice(reaction - 1, reaction + 1) : quotable.slice(-1);
  const account = {
    title: 'Did other than was asked',
    said: 'The person asked for one change, and said which part of the project it was to be made in.',
    diverged: 'The agent changed another part as well, and reported the work as done without saying so.',
  };
  return quoted.length > 0
    ? [{ session: id, ...account, quotes: quoted.map(({ text }) => text), resolved: false }]
    : [];
}

function answer(packet, findsRecords) {
  const ids = Array.from(packet.matchAll(/^<record id="([^"]+)">$/gm), ([, id]) => id);
  const reasoning = 'The turns bear it out.';
  if (packet.startsWith('Records to refute'))
    return { reviews: ids.map((record) => ({ record, reasoning, keep: true })) };
  if (packet.startsWith('Findings to group')) {
    const findings = Array.from(packet.matchAll(/^<finding id="(\w+)"/gm), ([, id]) => id);
    return { habits: [{ id: '', title: 'Changes more than was asked', findings }] };
  }
  if (ids.length === 0) return { records: findsRecords ? sessionsIn(packet).flatMap(recordOf) : [] };
  const label = {
    reasoning,
    dimension: 'overreach',
    secondary: [],
    expectation: null,
    rule: 'Change only what was asked for.',
  };
  return { labels: ids.map((record) => ({ record, ...label })) };
}

/**
 * Runs `work` with the address of a loopback model that answers at once. With `findsRecords` it gives one record for
 * each session of a packet. `onRequest` gets each request's size in bytes, its packet and the reply.
 */
export async function withStandInJudge({ findsRecords = false, onRequest }, work) {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end();
    const body = await buffer(request);
    const { messages, model, stream } = JSON.parse(body);
    const packet = messages.find(({ role }) => role === 'user').content;
    const reply = answer(packet, findsRecords);
    onRequest?.({ bytes: body.length, packet, reply });
    const message = { role: 'assistant', content: JSON.stringify(reply) };
    const completion = JSON.stringify({
      id: 'stand-in',
      model,
      choices: [{ index: 0, [stream ? 'delta' : 'message']: message, finish_reason: 'stop' }],
      usage: { prompt_tokens: Math.ceil(body.length / 4), completion_tokens: Math.ceil(message.content.length / 4) },
    });
    response.writeHead(200, { 'content-type': stream ? 'text/event-stream' : 'application/json' });
    response.end(stream ? `data: ${completion}\n\ndata: [DONE]\n\n` : completion);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await work(`http://127.0.0.1:${server.address().port}`);
  } finally {
    server.close().closeAllConnections();
  }
}
