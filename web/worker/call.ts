import { fail } from '../lib/checks.js';
import { isObject } from './messages.js';
import { pool, type Control } from './pool.js';
import { snapshot } from './snapshot.js';

type Runner = (args: unknown[], control: Control) => Promise<unknown>;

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
    const [plain, control] = separate(given, firstOptions);
    const args = await snapshot(plain, control.signal);
    return run ? run(args, control) : pool.run(name, args, control);
  }) as Signature;
}
