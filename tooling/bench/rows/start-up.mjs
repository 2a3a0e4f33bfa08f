/** `--version` and `--help`, against a Node that does nothing. */
export default function startUp(bench) {
  const works = Object.fromEntries(['--version', '--help'].map((flag) => [flag, () => bench.touchstone([flag])]));
  return bench.againstBareNode(works, { runs: 21, atMost: 2.5 });
}
