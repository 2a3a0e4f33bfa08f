const pending = new Set<() => void>();

function runPending(): void {
  for (const action of [...pending].reverse()) action();
}

/**
 * Runs `action` if the process exits before the returned function is called, newest first. All share one listener,
 * since Node warns at the eleventh.
 */
export function onExit(action: () => void): () => void {
  if (pending.size === 0) process.on('exit', runPending);
  pending.add(action);
  return () => {
    pending.delete(action);
    if (pending.size === 0) process.off('exit', runPending);
  };
}
