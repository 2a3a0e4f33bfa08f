// The script that runs a project's checks, from its .touchstone folder. It is bundled as CommonJS.
// Compiling would take longer than all else that it does, so its programs are text, and V8's work on them is kept.
import { readFileSync, renameSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import type { runHook } from '@touchstone/checks/run-hook';
import { findPlaces } from '@touchstone/config/places';
import { orUndefined } from '@touchstone/host';

const MARK = '\n//:';

const { size, mtimeMs, ino } = statSync(__filename);
const version = [size, mtimeMs, ino, process.version, process.arch].join('-');
const folder = join(findPlaces().dataFolder, 'checks');
const compiled = join(folder, `${version}.v8`);

/** The programs that build/pack-hook.mjs adds: `runHook`, and the reader of checks that it may load. */
function compile(program: 'hook' | 'reader', cachedData?: Buffer, filename: string = program): Script {
  const own = readFileSync(__filename);
  const start = (program === 'hook' ? own.indexOf(MARK) : own.lastIndexOf(MARK)) + MARK.length;
  const text: string = JSON.parse(own.toString('utf8', start, own.indexOf('\n', start)));
  return new Script(`(module,require)=>{${text}}`, { cachedData, filename });
}

function exportsOf(script: Script): { runHook: typeof runHook } {
  const loaded = { exports: {} as ReturnType<typeof exportsOf> };
  script.runInThisContext()(loaded, (name: string) => (name.startsWith('.') ? exportsOf(compile('reader')) : require(name)));
  return loaded.exports;
}

/** V8 compiles a function only at its first call, unless told otherwise, and takes back only what its flags made. */
function keepCompiled(): void {
  const { setFlagsFromString }: typeof import('node:v8') = require('node:v8');
  setFlagsFromString('--no-lazy');
  // Under its usual name, V8 would hand back the script that has just run.
  const whole = compile('hook', undefined, 'whole');
  setFlagsFromString('--lazy');
  writeFileSync(`${compiled}.${process.pid}`, whole.createCachedData(), { mode: 0o600 });
  renameSync(`${compiled}.${process.pid}`, compiled);
}

const hook = compile('hook', orUndefined(() => readFileSync(compiled)));
const input = (): string => readFileSync(0, 'utf8');
void exportsOf(hook)
  .runHook({ agent: process.argv.at(-1) ?? '', root: dirname(__dirname), folder, version, input })
  .then((reply) => {
    writeSync(1, reply);
    if (hook.cachedDataRejected !== false) orUndefined(keepCompiled);
  });
