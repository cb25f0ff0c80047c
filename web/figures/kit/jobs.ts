/** What long work is given. */
export interface Job<Result> {
  /** Aborted when the reader stops the work or its inputs change. Pass it to `kriglet/worker`. */
  readonly signal: AbortSignal;
  /**
   * Shows progress, and a partial result if there is one. Await it between steps: it waits while the figure is off
   * screen, and throws once the work is stopped.
   */
  report(fraction: number, partial?: Result): Promise<void>;
}

interface JobHost {
  requestUpdate(): void;
  whenVisible(): Promise<void>;
}

/** One run of a job, for one set of inputs. */
export class Run<Result = unknown> {
  status: 'running' | 'stopped' | 'finished' = 'running';
  fraction = 0;
  result?: Result;
  error?: unknown;
  readonly #controller = new AbortController();

  constructor(
    readonly inputs: readonly unknown[],
    work: (job: Job<Result>) => Promise<Result>,
    host: JobHost,
  ) {
    const { signal } = this.#controller;
    const publish = (fraction: number, result = this.result) => {
      if (signal.aborted) return;
      [this.fraction, this.result] = [fraction, result];
      host.requestUpdate();
    };
    const report = (fraction: number, partial?: Result) => {
      publish(fraction, partial);
      const proceed = host.whenVisible().then(() => signal.throwIfAborted());
      // A progress callback has no use for the promise, and must not leave a rejection unhandled.
      proceed.catch(() => {});
      return proceed;
    };
    Promise.resolve({ signal, report })
      .then(work)
      .then((result) => publish(1, result))
      .catch((error: unknown) => {
        if (!signal.aborted) this.error = error;
      })
      .finally(() => {
        if (!signal.aborted) this.status = 'finished';
        host.requestUpdate();
      });
  }

  stop(): void {
    if (this.status !== 'running') return;
    this.status = 'stopped';
    this.#controller.abort();
  }
}

export function sameInputs(first: readonly unknown[], second: readonly unknown[]): boolean {
  return first.length === second.length && first.every((input, index) => Object.is(input, second[index]));
}
