// What runs inside each worker: the library itself, behind a message port.
import { memoryBytes, onProgress } from '../lib/engine.js';
import { fitShare, prepareFit } from '../lib/fit.js';
import * as library from '../lib/index.js';
import { krigingModel } from '../lib/predict.js';
import type { StoredData } from '../lib/types/stored.js';
import { byteSize, dataOf, isObject, type Reply, type Request } from './messages.js';

const progressInterval = 25;

const functions = { ...library, krigingModel, prepareFit, fitShare } as unknown as Record<
  string,
  (...args: unknown[]) => unknown
>;
const port = (globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort ??
  self) as unknown as MessagePort;
const send = (reply: Reply, transfer: Transferable[] = []) => port.postMessage(reply, transfer);

/** Observations by fingerprint. The page says what to release, so it always knows what is here. */
const holdings = new Map<string, StoredData>();

/** The buffers of a result, which can be moved instead of copied. A model's observations stay. */
function buffersOf(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (isObject(value) && !dataOf(value)) for (const part of Object.values(value)) buffersOf(part, found);
  return found;
}

function answer({ name, args, fingerprint, hold, release }: Request): void {
  for (const key of release) holdings.delete(key);
  if (hold) holdings.set(hold.fingerprint, hold);
  if (fingerprint !== undefined) args[0] = { ...(args[0] as object), data: holdings.get(fingerprint) };

  const result = name === 'init' ? undefined : functions[name](...args);
  const data = dataOf(result);
  if (data) holdings.set(data.fingerprint, data);
  const held = data && { fingerprint: data.fingerprint, bytes: byteSize(data) };
  send({ type: 'result', result, held, memoryBytes: memoryBytes() }, [...buffersOf(result)]);
}

function reportProgress(): void {
  let last = { stage: '', time: 0 };
  onProgress((progress) => {
    const time = performance.now();
    if (progress.stage === last.stage && progress.fraction < 1 && time - last.time < progressInterval) return;
    last = { stage: progress.stage, time };
    send({ type: 'progress', progress });
  });
}

port.onmessage = async ({ data: request }: MessageEvent<Request>) => {
  try {
    await library.init();
    reportProgress();
    answer(request);
  } catch (error) {
    if (error instanceof library.KrigletError) send({ type: 'error', code: error.code, message: error.message });
    else send({ type: 'crash', message: String(error) });
  }
};
