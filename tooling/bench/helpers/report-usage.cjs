// Preloaded into a measured process, to tell its parent what it used. Worker threads are counted in.
if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => require('node:fs').writeSync(3, JSON.stringify(process.resourceUsage())));
}
