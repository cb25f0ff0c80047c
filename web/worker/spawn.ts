// The differences between a browser's workers and Node's.
import type { Reply, Request } from './messages.js';
import script from './thread.js?script';

export interface Thread {
  send(request: Request): void;
  /** Whether the thread keeps a Node process running. An idle one must not. */
  keepAlive(isBusy: boolean): void;
  terminate(): void;
}

interface Listeners {
  onReply(reply: Reply): void;
  onDeath(reason: string): void;
}

/** Node's modules are asked for at run time, so that bundlers for the browser do not look for them. */
const isNode = () => typeof Worker === 'undefined' && globalThis.process?.getBuiltinModule !== undefined;

function spawnInNode({ onReply, onDeath }: Listeners): Thread {
  const worker = new (process.getBuiltinModule('node:worker_threads').Worker)(script(), { eval: true, execArgv: [] });
  worker.on('message', onReply);
  worker.on('error', (error) => onDeath(error.message));
  worker.on('exit', (code) => onDeath(`it exited with code ${code}`));
  return {
    send: (request) => worker.postMessage(request),
    keepAlive: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

let scriptUrl: string | undefined;

function spawnInBrowser({ onReply, onDeath }: Listeners): Thread {
  scriptUrl ??= URL.createObjectURL(new Blob([script()], { type: 'text/javascript' }));
  const worker = new Worker(scriptUrl, { name: 'kriglet' });
  worker.onmessage = ({ data }) => onReply(data);
  worker.onmessageerror = () => onDeath('its reply could not be read');
  worker.onerror = (event) => {
    event.preventDefault();
    onDeath(event.message || 'it did not start; a content security policy must allow "worker-src blob:"');
  };
  return { send: (request) => worker.postMessage(request), keepAlive() {}, terminate: () => worker.terminate() };
}

export function spawn(listeners: Listeners): Thread {
  return isNode() ? spawnInNode(listeners) : spawnInBrowser(listeners);
}

/** One worker a core and one for each 2 GB of memory, up to four. Only Chromium tells its memory: others count as 4 GB. */
export function defaultPoolSize(): number {
  const system = isNode() ? process.getBuiltinModule('node:os') : undefined;
  const device: { hardwareConcurrency?: number; deviceMemory?: number } = globalThis.navigator ?? {};
  const cores = system?.availableParallelism() ?? device.hardwareConcurrency ?? 2;
  const gigabytes = system ? system.totalmem() / 2 ** 30 : (device.deviceMemory ?? 4);
  return Math.max(1, Math.min(4, cores, Math.floor(gigabytes / 2)));
}
