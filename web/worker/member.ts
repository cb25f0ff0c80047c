import { KrigletError } from '../lib/errors.js';
import { Holdings } from './holdings.js';
import { byteSize, dataOf, type Progress, type Reply, type Request } from './messages.js';
import { spawn, type Thread } from './spawn.js';

/** One call on one worker, and the ends of its promise. */
export interface Task {
  readonly name: string;
  readonly args: unknown[];
  report(progress: Progress): void;
  resolve(result: unknown): void;
  reject(reason: unknown): void;
}

/** A worker of the pool, as the page sees it: it runs one task at a time. */
export class Member {
  readonly holdings = new Holdings();
  /** Of its WebAssembly memory, at its last result. */
  memoryBytes = 0;
  task: Task | undefined;
  isAlive = true;
  readonly #thread: Thread;
  readonly #onFree: () => void;

  /** `onFree` is called when a task has ended or the worker has died. */
  constructor(onFree: () => void) {
    this.#onFree = onFree;
    this.#thread = spawn({ onReply: (reply) => this.#receive(reply), onDeath: (reason) => this.#die(reason) });
  }

  start(task: Task): void {
    this.task = task;
    this.#thread.keepAlive(true);
    try {
      this.#thread.send(this.#request(task));
    } catch (cause) {
      // The worker has missed a change to its holdings, so it cannot be used again.
      const message = `${task.name}: the arguments could not be sent to a worker (${cause}).`;
      this.stop(new KrigletError('invalid-input', message, { cause }));
    }
  }

  /** Ends the worker, and rejects its task with `reason`. */
  stop(reason?: unknown): void {
    if (!this.isAlive) return;
    this.isAlive = false;
    this.#thread.terminate();
    this.task?.reject(reason);
    this.task = undefined;
    this.#onFree();
  }

  /** A model's observations go along only if this worker does not hold them yet. */
  #request({ name, args }: Task): Request {
    const [model, ...rest] = args;
    const data = dataOf(model);
    if (!data) return { name, args, release: this.holdings.trim() };
    const { fingerprint } = data;
    const hold = this.holdings.has(fingerprint) ? undefined : data;
    this.holdings.touch(fingerprint, byteSize(data));
    const bare = { ...(model as object), data: undefined };
    return { name, args: [bare, ...rest], fingerprint, hold, release: this.holdings.trim() };
  }

  #receive(reply: Reply): void {
    const { task } = this;
    if (!task) return;
    if (reply.type === 'progress') return task.report(reply.progress);
    if (reply.type === 'crash') return this.#die(reply.message);
    if (reply.type === 'error') {
      task.reject(new KrigletError(reply.code, reply.message));
    } else {
      if (reply.held) this.holdings.touch(reply.held.fingerprint, reply.held.bytes);
      this.memoryBytes = reply.memoryBytes;
      task.resolve(reply.result);
    }
    this.task = undefined;
    this.#thread.keepAlive(false);
    this.#onFree();
  }

  #die(reason: string): void {
    const message = `${this.task?.name}: the worker failed (${reason}). The next call gets a new one.`;
    this.stop(new KrigletError('worker-failed', message));
  }
}
