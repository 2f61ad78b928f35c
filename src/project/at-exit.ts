const waiting = new Set<() => void>();

function runWaiting(): void {
  for (const task of [...waiting].reverse()) task();
}

/** Runs a task if we exit before the function that this gives is called. The latest runs first, on one listener. */
export function atExit(task: () => void): () => void {
  if (waiting.size === 0) process.prependOnceListener('exit', runWaiting);
  waiting.add(task);
  return () => {
    waiting.delete(task);
    if (waiting.size === 0) process.off('exit', runWaiting);
  };
}
