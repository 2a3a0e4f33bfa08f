// The script that runs a project's checks, from its .touchstone folder. It is bundled as CommonJS.
// Compiling would take longer than all else that it does, so its programs are text, and V8's work on them is kept.
import { readFileSync, renameSync, writeFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import type * as Hook from '@touchstone/checks/run-hook';
import { findPlaces } from '@touchstone/config/places';
import { orUndefined } from '@touchstone/host';

declare const PROGRAMS_HASH: string;
const MARK = '\n//:';

const version = [PROGRAMS_HASH, process.version, process.arch].join('-');
const folder = join(findPlaces().dataFolder, 'checks');
const compiled = join(folder, `${version}.v8`);

/** The programs that build/pack-hook.mjs adds: `runHook`, and the reader of checks that it may load. */
function compile(program: 'hook' | 'reader', cachedData?: Buffer): Script {
  const own = readFileSync(__filename);
  const start = (program === 'hook' ? own.indexOf(MARK) : own.lastIndexOf(MARK)) + MARK.length;
  const text: string = JSON.parse(own.toString('utf8', start, own.indexOf('\n', start)));
  return new Script(`(module,require)=>{${text}}`, { cachedData, filename: program });
}

function exportsOf(script: Script): typeof Hook {
  const loaded = { exports: {} as typeof Hook };
  script.runInThisContext()(loaded, (name: string) =>
    name.startsWith('.') ? exportsOf(compile('reader')) : require(name),
  );
  return loaded.exports;
}

const script = compile(
  'hook',
  orUndefined(() => readFileSync(compiled)),
);
const { runHook, warmUp } = exportsOf(script);

function keepCompiled(): void {
  warmUp();
  writeFileSync(`${compiled}.${process.pid}`, script.createCachedData(), { mode: 0o600 });
  renameSync(`${compiled}.${process.pid}`, compiled);
}

const input = (): string => readFileSync(0, 'utf8');
void runHook({ agent: process.argv.at(-1) ?? '', root: dirname(__dirname), folder, version, input }).then((reply) => {
  writeSync(1, reply);
  if (script.cachedDataRejected !== false) orUndefined(keepCompiled);
});
