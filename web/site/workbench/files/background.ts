import type { Chores } from './thread.js';
import script from './thread.js?script';

let url: string | undefined;

/** Does one chore on a worker of its own, which a signal ends. */
export function inBackground<Name extends keyof Chores>(
  signal: AbortSignal,
  name: Name,
  ...args: Parameters<Chores[Name]>
) {
  url ??= URL.createObjectURL(new Blob([script()], { type: 'text/javascript' }));
  const worker = new Worker(url);
  return new Promise<Awaited<ReturnType<Chores[Name]>>>((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onmessage = ({ data }) => ('result' in data ? resolve(data.result) : reject(new Error(data.refusal)));
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage([name, args]);
  }).finally(() => worker.terminate());
}
