// The one instance of the WebAssembly module.
import createCore, { type Core, type CoreCalls, type CoreFamily } from '#core';
import { fail, withinMemory } from './checks.js';
import { KrigletError } from './errors.js';

let loading: Promise<void> | undefined;
let core: Core | undefined;
let families: Map<string, CoreFamily> | undefined;

/** The part of the present function's work that the present call to the core does. */
let share = { stage: '', from: 0, size: 1 };

/** A module of one function, `try { drop(i8x16.splat(0)) }`. If Emscripten met the failure, it would leave a rejection unhandled. */
const PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 12, 1, 10, 0, 6, 64, 65, 0, 253, 15, 26, 11, 11,
];

async function load(): Promise<void> {
  try {
    await WebAssembly.compile(Uint8Array.from(PROBE));
    core = await createCore({ printErr() {} });
  } catch (cause) {
    loading = undefined;
    throw new KrigletError(
      'unsupported-environment',
      'The WebAssembly core could not start. It needs WebAssembly SIMD and exceptions (Chrome 95, Firefox 100, ' +
        `Safari 16.4, Node 20), and a content security policy must allow 'wasm-unsafe-eval'. ${String(cause)}`,
      { cause },
    );
  }
}

/** Loads the core. Await it once; every call after that is synchronous. */
export function init(): Promise<void> {
  return (loading ??= load());
}

export function call<Name extends keyof CoreCalls>(name: Name, request: CoreCalls[Name][0]): CoreCalls[Name][1] {
  if (!core) fail('not-initialized', 'kriglet is not loaded yet. Call `await init()` once before anything else.');
  const run = core[name];
  const result = withinMemory(() => run(request));
  return result.error ? fail(result.error.code, result.error.message) : result;
}

/** The kernel families that the core has, by name. */
export function kernelFamilies(): ReadonlyMap<string, CoreFamily> {
  return (families ??= new Map(Object.entries(call('families', {}))));
}

export function onProgress(listener?: (progress: { stage: string; fraction: number }) => void): void {
  const report = (stage: string, fraction: number) =>
    listener?.({ stage, fraction: stage === share.stage ? share.from + share.size * fraction : fraction });
  call('listen', { listener: listener && report });
}

/** Runs one part of a stage, whose progress is reported as that of the whole. */
export function asPartOf<Result>(stage: string, from: number, size: number, work: () => Result): Result {
  const outer = share;
  share = { stage, from, size };
  try {
    return work();
  } finally {
    share = outer;
  }
}

/** The size of the module's memory, which grows to the most that was ever in use. */
export function memoryBytes(): number {
  return call('memory', {}).bytes;
}
