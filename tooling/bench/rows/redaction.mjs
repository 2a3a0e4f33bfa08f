import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { median } from '../helpers/bench.mjs';
import { peerFakes } from '../helpers/peer-fakes.mjs';
import { findPeer, HOW_TO_INSTALL } from '../helpers/peers.mjs';
import { logStrings } from '../redact-logs.mjs';

const TEXT_LENGTH = 65_536;
const ROUNDS = 5;
const SEEDS = 10;
/** A piece of a secret this long that is still there counts as a miss. */
const PIECE = 12;
/** Some of secretlint's rules look only at files of these names. */
const SETTINGS = [
  ['notes.txt', (fake) => `It printed ${fake} and stopped.`],
  ['package.json', (fake) => (fake.startsWith('{') ? fake : `{"dependencies": {"shop": "${fake}"}}`)],
  ['.npmrc', (fake) => `${fake}\n`],
];

async function loadSecretlint() {
  const names = ['core', 'secretlint-rule-preset-recommend', 'profiler'];
  const peers = names.map((name) => findPeer(`@secretlint/${name}`));
  if (peers.includes(undefined)) return undefined;
  const load = ({ folder }, file) => import(pathToFileURL(join(folder, 'module', file)));
  const { lintSource } = await load(peers[0], 'index.js');
  const { creator } = await load(peers[1], 'index.js');
  // Its own profiler would slow it down.
  (await load(peers[2], 'node.js')).secretLintProfiler.setEnabled(false);
  const options = { config: { rules: [{ id: creator.meta.id, rule: creator }] }, noPhysicFilePath: true };
  const lint = async (content, filePath = 'notes.txt') => {
    const source = { content, filePath, ext: filePath.slice(filePath.lastIndexOf('.')), contentType: 'text' };
    return (await lintSource({ source, options })).messages;
  };
  return { lint, name: `secretlint ${peers[0].version}` };
}

/** Texts taken at even steps from the strings of the logs. */
function textsOf(bench) {
  const strings = logStrings(bench.logs).join('\n');
  const all = strings.repeat(Math.ceil((2 * TEXT_LENGTH) / strings.length));
  const count = bench.scaled(200);
  const step = (all.length - TEXT_LENGTH) / count;
  // Through bytes, so that each is a string of its own, as one read from a file is.
  return Array.from({ length: count }, (_, at) =>
    Buffer.from(all.slice(at * step, at * step + TEXT_LENGTH)).toString(),
  );
}

/** Median MB a second of processor time for each of `works`, which take turns after a round to warm up. */
async function throughputs(works, texts) {
  const bytes = texts.reduce((sum, text) => sum + Buffer.byteLength(text), 0);
  const rates = works.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, work] of works.entries()) {
      const start = process.cpuUsage();
      for (const text of texts) await work(text);
      const { user, system } = process.cpuUsage(start);
      if (round > 0) rates[index].push(bytes / (user + system));
    }
  }
  return rates.map(median);
}

function survives(secret, masked) {
  const starts = Array.from({ length: Math.max(1, secret.length - PIECE + 1) }, (_, at) => at);
  return starts.some((at) => masked.includes(secret.slice(at, at + PIECE)));
}

async function compareFindings({ lint, name }, redact, texts) {
  const rules = new Set();
  const missed = [];
  let found = 0;
  for (let seed = 1; seed <= SEEDS; seed++) {
    for (const { template, text, secret } of peerFakes(seed)) {
      for (const [file, around] of SETTINGS) {
        const messages = await lint(around(text), file);
        if (messages.length === 0) continue;
        found++;
        for (const { ruleId } of messages) rules.add(ruleId);
        if (survives(secret, redact(around(text)))) missed.push(template.slice(0, 40));
      }
    }
  }
  let inLogs = 0;
  for (const text of texts) {
    for (const { range, messageId } of await lint(text)) {
      inLogs++;
      if (redact(text).includes(text.slice(...range))) missed.push(`${messageId} in the logs`);
    }
  }
  const which = missed.length > 0 ? `; missed: ${[...new Set(missed)].join(', ')}` : '';
  const note = `It found ${found} fakes under ${rules.size} rules, and ${inLogs} values in the logs${which}.`;
  return { work: `found by ${name} and not masked`, value: missed.length, unit: 'secrets', atMost: 0, note };
}

/** Masking texts of 64 KB, against secretlint's recommended preset only finding what is in them. */
export default async function redaction(bench) {
  const { createRedactor } = await import('../../../packages/redact/dist/index.js');
  const plain = createRedactor();
  const extended = createRedactor({ patterns: [{ name: 'ticket', regex: String.raw`ACME-\d+` }] });
  const peer = await loadSecretlint();
  const texts = textsOf(bench);
  const works = [(text) => plain.redact(text), (text) => extended.redact(text), ...(peer ? [peer.lint] : [])];
  const [value, withPattern, baseline] = await throughputs(works, texts);
  const work = `redaction of ${texts.length} texts of 64 KB from ${bench.realLogs ? 'real' : 'demo'} logs`;
  const against = { unit: 'MB/s', ...(peer && { baseline, against: peer.name }) };
  return [
    { work, value, ...against, ...(peer && { atLeast: 2 }) },
    { work: "with a pattern of the user's", value: withPattern, ...against },
    peer ? await compareFindings(peer, plain.redact, texts) : { work: 'secretlint', skipped: HOW_TO_INSTALL },
  ];
}
