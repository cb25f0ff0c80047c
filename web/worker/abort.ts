const callbacks = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls back when the signal aborts, and returns a function that cancels this. Many calls may share a signal, and
 * Node prints a warning at the eleventh listener, so they share one listener too.
 */
export function whenAborted(signal: AbortSignal, callback: () => void): () => void {
  const waiting = callbacks.get(signal) ?? new Set();
  if (!callbacks.has(signal)) signal.addEventListener('abort', () => waiting.forEach((each) => each()));
  callbacks.set(signal, waiting.add(callback));
  return () => waiting.delete(callback);
}
