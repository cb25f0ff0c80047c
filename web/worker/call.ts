import { fail } from '../lib/checks.js';
import { whenAborted } from './abort.js';
import { isObject } from './messages.js';
import { pool, type Control } from './pool.js';
import { snapshot } from './snapshot.js';

type Runner = (args: unknown[], control: Control) => Promise<unknown>;

/** The calls in progress. Each has a signal of its own, which stops every part of it. */
const calls = new Set<AbortController>();

export function abortAll(reason: unknown): void {
  for (const call of calls) call.abort(reason);
}

/** Takes `signal` and `onProgress` out of the arguments from `firstOptions` on. */
function separate(args: unknown[], firstOptions: number): [unknown[], Control] {
  const control: Record<string, unknown> = {};
  const plain = args.map((arg, index) => {
    if (index < firstOptions || !isObject(arg) || !('signal' in arg || 'onProgress' in arg)) return arg;
    const { signal, onProgress, ...options } = arg;
    control.signal ??= signal;
    control.onProgress ??= onProgress;
    return options;
  });
  if (control.signal != null && !(control.signal instanceof AbortSignal)) {
    fail('invalid-option', "signal must be an AbortSignal, such as an AbortController's `signal`.");
  }
  if (control.onProgress != null && typeof control.onProgress !== 'function') {
    fail('invalid-option', 'onProgress must be a function.');
  }
  return [plain, control];
}

/**
 * The asynchronous twin of a function of the library. `firstOptions` is the place of its options among its
 * arguments, and `run` how it uses the pool: by default, on one worker.
 */
export function remote<Signature>(name: string, firstOptions: number, run?: Runner): Signature {
  return (async (...given: unknown[]) => {
    const [plain, { signal, onProgress }] = separate(given, firstOptions);
    signal?.throwIfAborted();
    const call = new AbortController();
    const control = { signal: call.signal, onProgress };
    const stopListening = signal && whenAborted(signal, () => call.abort(signal.reason));
    calls.add(call);
    try {
      const args = await snapshot(plain, call.signal);
      return await (run ? run(args, control) : pool.run(name, args, control));
    } catch (error) {
      call.abort(error);
      throw error;
    } finally {
      calls.delete(call);
      stopListening?.();
    }
  }) as Signature;
}
