import { KrigletError } from '../lib/errors.js';
import { whenAborted } from './abort.js';
import { Member, type Task } from './member.js';
import { dataOf, type Progress } from './messages.js';
import { defaultPoolSize } from './spawn.js';

/** Options that every function of this entry takes beside its own. */
export interface Control {
  /** Aborting rejects the call at once, with the signal's reason, and stops its work. */
  signal?: AbortSignal;
  /** Called on the page as the work advances. If it throws, the call rejects with that error. */
  onProgress?: (progress: Progress) => void;
}

/** Milliseconds that an abandoned task may go on. Most end in that time, which saves their worker and its caches. */
const grace = 100;

/** Runs calls in the order given, on workers that are started as they are needed. */
class Pool {
  #size: number | undefined;
  #members: Member[] = [];
  readonly #waiting = new Set<Task>();

  get size(): number {
    return (this.#size ??= defaultPoolSize());
  }

  set size(size: number) {
    this.#size = size;
    this.#advance();
  }

  /** How many more tasks could start now. */
  get room(): number {
    return this.size - this.#members.filter((member) => member.task).length;
  }

  get memoryBytes(): number[] {
    return this.#members.map((member) => member.memoryBytes);
  }

  /** Calls a function of the library on one worker. */
  run<Result>(name: string, args: unknown[], { signal, onProgress }: Control = {}): Promise<Result> {
    let stopListening: (() => void) | undefined;
    return new Promise<Result>((resolve, reject) => {
      signal?.throwIfAborted();
      const report = (progress: Progress) => {
        try {
          onProgress?.(progress);
        } catch (error) {
          abandon(error);
        }
      };
      const task: Task = { name, args, report, resolve, reject };
      const abandon = (reason: unknown) => {
        reject(reason);
        task.report = () => {};
        this.#withdraw(task);
      };
      stopListening = signal && whenAborted(signal, () => abandon(signal.reason));
      this.#waiting.add(task);
      this.#advance();
    }).finally(() => stopListening?.());
  }

  /** Ends every worker, and rejects every task with `reason`. */
  clear(reason: unknown): void {
    for (const task of this.#waiting) task.reject(reason);
    this.#waiting.clear();
    for (const member of this.#members) member.stop(reason);
  }

  /** Running WebAssembly cannot hear a message: the only way to stop it is to end its worker. */
  #withdraw(task: Task): void {
    if (this.#waiting.delete(task)) return;
    setTimeout(() => this.#members.find((member) => member.task === task)?.stop(), grace);
  }

  #advance(): void {
    this.#members = this.#members.filter((member) => member.isAlive);
    const surplus = this.#members.length > this.size && this.#members.findLast((member) => !member.task);
    if (surplus) return surplus.stop();
    for (const task of this.#waiting) {
      if (this.room <= 0) return;
      this.#waiting.delete(task);
      this.#memberFor(task)?.start(task);
    }
  }

  /** An idle worker, for choice one that holds the task's model and so has its factorisation; or else a new one. */
  #memberFor(task: Task): Member | undefined {
    const idle = this.#members.filter((member) => !member.task);
    const data = dataOf(task.args[0]);
    if (idle.length > 0) return idle.find((member) => data && member.holdings.has(data.fingerprint)) ?? idle[0];
    try {
      this.#members.push(new Member(() => this.#advance()));
      return this.#members.at(-1);
    } catch (cause) {
      const remedy = 'A content security policy must allow "worker-src blob:".';
      task.reject(new KrigletError('worker-failed', `A worker could not be started (${cause}). ${remedy}`, { cause }));
      return undefined;
    }
  }
}

/** The one pool of this page or process. */
export const pool = /* @__PURE__ */ new Pool();
