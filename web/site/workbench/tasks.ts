import { progressBar } from '../../figures/kit/chrome.js';
import { type Job, Run, sameInputs } from '../../figures/kit/jobs.js';

/** Neither a value nor an error means that the work goes on, or was stopped. */
export interface Outcome<Value> {
  value?: Value;
  error?: unknown;
}

export function attempt<Value>(compute: () => Value): Outcome<Value> {
  try {
    return { value: compute() };
  } catch (error) {
    return { error };
  }
}

/** The options that put a call of `kriglet/worker` under a job's progress bar and stop button. */
export const controlOf = ({ signal, report }: Job<never>, from = 0, to = 1) => ({
  signal,
  onProgress: ({ fraction }: { fraction: number }) => void report(from + fraction * (to - from)),
});

/** Results by name, each computed again only when one of its inputs is no longer the same. */
export class Tasks {
  readonly #memos = new Map<string, { inputs: readonly unknown[]; outcome: Outcome<unknown> }>();
  readonly #runs = new Map<string, Run>();
  readonly #wanted = new Set<string>();

  constructor(private readonly requestUpdate: () => void) {}

  get busy(): boolean {
    return [...this.#runs.values()].some((run) => run.status === 'running');
  }

  memo<Value>(name: string, inputs: readonly unknown[], compute: () => Value): Outcome<Value> {
    const kept = this.#memos.get(name);
    if (!kept || !sameInputs(kept.inputs, inputs)) this.#memos.set(name, { inputs, outcome: attempt(compute) });
    return this.#memos.get(name)!.outcome as Outcome<Value>;
  }

  /** Long work, under a progress bar called `name`. */
  job<Value>(name: string, inputs: readonly unknown[], work: (job: Job<never>) => Promise<Value>): Outcome<Value> {
    let run = this.#runs.get(name) as Run<Value> | undefined;
    if (!run || !sameInputs(run.inputs, inputs)) {
      run?.stop();
      run = new Run<Value>(inputs, work, { requestUpdate: this.requestUpdate, whenVisible: async () => {} });
      this.#runs.set(name, run);
    }
    this.#wanted.add(name);
    return { value: run.result, error: run.error };
  }

  /** The value, or while there is none, the last one within the same scope: a plot stays while it is redone. */
  latest<Value>(name: string, scope: unknown, value: Value | undefined): Value | undefined {
    const holder = this.memo(`latest ${name}`, [scope], (): Outcome<Value> => ({})).value!;
    return (holder.value = value ?? holder.value);
  }

  /** Stops the jobs that were not asked for since the last sweep. */
  sweep(): void {
    for (const [name, run] of this.#runs) if (!this.#wanted.has(name) && run.status !== 'finished') this.#drop(name);
    this.#wanted.clear();
  }

  progressBars(): unknown[] {
    return [...this.#runs].map(([name, run]) =>
      progressBar(name, run, () => {
        if (run.status === 'running') run.stop();
        else this.#drop(name);
        this.requestUpdate();
      }),
    );
  }

  #drop(name: string): void {
    this.#runs.get(name)?.stop();
    this.#runs.delete(name);
  }
}
