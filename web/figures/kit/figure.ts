import { html, nothing, unsafeCSS, type CSSResultGroup, type TemplateResult } from 'lit';
import { init, type Warning } from '../../lib/index.js';
import { panelText, progressBar, type Panel } from './chrome.js';
import { choice, slider, toggle, type SliderOptions } from './controls.js';
import { embedCode } from './embed.js';
import figureStyles from './figure.css?inline';
import { Run, sameInputs, type Job } from './jobs.js';
import plotStyles from './plot/plot.css?inline';
import { changes } from './state.js';
import { StatefulElement } from './stateful.js';

/** One drawing of a figure. */
export interface View {
  /** Usually plots. Several stand side by side where there is room. */
  plots: unknown;
  /** What the drawing shows, in a sentence or two with its numbers. It is printed under the plots. */
  summary: string;
  /** A module that makes the calls behind this drawing. See `program`. */
  code: () => string;
  /** Results by name, for the prose around the figure. */
  numbers?: Readonly<Record<string, number | string | undefined>>;
  warnings?: readonly Warning[];
}

type KeysOf<State, Value> = { [Key in keyof State]: State[Key] extends Value ? Key : never }[keyof State];

const pageParsed = () =>
  document.readyState === 'loading' &&
  new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve, { once: true }));

/** A figure says how to draw its state and which controls change it. Everything else that figures share is here. */
export abstract class Figure<State extends object> extends StatefulElement<State> {
  static override styles: CSSResultGroup = [unsafeCSS(figureStyles), unsafeCSS(plotStyles)];

  /** A few words that name the figure. */
  abstract readonly heading: string;

  #view?: View;
  #controls: unknown;
  #error?: unknown;
  #ready = false;
  #openPanel?: string;
  #onVisible: (() => void)[] = [];
  readonly #onScreen = new Set<Element>();
  readonly #memos = new Map<string, { inputs: readonly unknown[]; result: unknown }>();
  readonly #runs = new Map<string, Run>();
  /** The jobs that the drawing in hand has asked for. */
  readonly #wanted = new Set<string>();
  readonly #observer = new IntersectionObserver((entries) => this.#visibilityChanged(entries), { rootMargin: '150px' });

  /** Called once the engine is ready, and only on screen. If it throws, the error is shown under the last drawing. */
  protected abstract draw(): View;

  /** Called after `draw`, even if that threw, so that the reader can undo what went wrong. */
  protected controls(): unknown {
    return nothing;
  }

  /** The results of the latest drawing. Each drawing sends a `draw` event. */
  get numbers(): NonNullable<View['numbers']> {
    return this.#view?.numbers ?? {};
  }

  /** What "Show code" gives. */
  get code(): string {
    return this.#view?.code() ?? '';
  }

  /** Whether a drawing is still to come: the first, a finer one, or one with a job's result. */
  get busy(): boolean {
    return !(this.#view || this.#error) || this.#changing || this.isUpdatePending;
  }

  get #changing(): boolean {
    return this.moving || [...this.#runs.values()].some((run) => run.status === 'running');
  }

  /** Keeps the figure at work while `element`, which shows its numbers, is on screen. */
  watch(element: Element): void {
    this.#observer.observe(element);
  }

  /** The result of `compute`, which runs again only when one of `inputs` is no longer the same value or object. */
  protected memo<Result>(name: string, inputs: readonly unknown[], compute: () => Result): Result {
    const kept = this.#memos.get(name);
    if (kept && sameInputs(kept.inputs, inputs)) return kept.result as Result;
    const result = compute();
    this.#memos.set(name, { inputs, result });
    return result;
  }

  /**
   * `memo` for long work, with a progress bar called `name`. It gives the latest partial or final result for these
   * inputs, or undefined. A job that a drawing no longer asks for is stopped.
   */
  protected job<Result>(name: string, inputs: readonly unknown[], work: (job: Job<Result>) => Promise<Result>) {
    let run = this.#runs.get(name) as Run<Result> | undefined;
    if (!run || !sameInputs(run.inputs, inputs)) {
      run?.stop();
      run = new Run(inputs, work, {
        requestUpdate: () => this.requestUpdate(),
        whenVisible: () => this.#whenVisible(),
      });
      this.#runs.set(name, run);
    }
    this.#wanted.add(name);
    if (run.error) throw run.error;
    return run.result;
  }

  /** The range defaults to the setting's limits. */
  protected slider(key: KeysOf<State, number>, label: string, options: Partial<SliderOptions> = {}): TemplateResult {
    const settings = { min: 0, max: 1, ...this.limits[key], ...options };
    return slider(label, this.state[key] as number, this.#setter(key), settings);
  }

  protected toggle(key: KeysOf<State, boolean>, label: string): TemplateResult {
    return toggle(label, this.state[key] as boolean, this.#setter(key));
  }

  protected choice<Key extends KeysOf<State, string>>(
    key: Key,
    label: string,
    options: Readonly<Partial<Record<State[Key] & string, string>>>,
  ): TemplateResult {
    return choice(label, this.state[key] as State[Key] & string, this.#setter(key), options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.watch(this);
    Promise.all([init(), pageParsed()])
      .then(() => (this.#ready = true))
      .catch((error: unknown) => (this.#error = error))
      .finally(() => this.requestUpdate());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer.disconnect();
    this.#onScreen.clear();
    for (const [name, run] of this.#runs) if (run.status === 'running') this.#drop(name);
  }

  protected override willUpdate(): void {
    if (!this.#ready || !this.#onScreen.size) return;
    this.#wanted.clear();
    try {
      this.#view = this.draw();
      this.#error = undefined;
      for (const [name, run] of this.#runs) if (!this.#wanted.has(name) && run.status !== 'finished') this.#drop(name);
    } catch (error) {
      this.#error = error;
    }
    try {
      this.#controls = this.controls();
    } catch (error) {
      // Controls may depend on the data, so what stopped the drawing can stop them too. The last ones then stay.
      this.#error ??= error;
    }
  }

  protected override updated(): void {
    if (this.#view && this.#onScreen.size) this.dispatchEvent(new Event('draw'));
  }

  protected override render(): TemplateResult {
    const view = this.#view;
    const error = this.refusal ?? this.#error;
    const panels = this.#panels();
    const open = panels.find(({ name }) => name === this.#openPanel);
    const keepInside = (event: Event) => event.stopPropagation();
    return html`<div class="figure" role="group" aria-label=${this.heading} @input=${keepInside}>
      <div class="plots ${this.#error ? 'stale' : ''} ${view || error ? '' : 'waiting'}">${view?.plots}</div>
      <div class="controls">${this.#controls}</div>
      ${error ? html`<p class="error" role="alert">${error instanceof Error ? error.message : error}</p>` : nothing}
      <div class="jobs">
        ${[...this.#runs].map(([name, run]) => progressBar(name, run, () => this.#toggleJob(name)))}
      </div>
      <p class="summary" aria-live="polite" aria-busy=${this.#changing}>${this.#error ? '' : view?.summary}</p>
      ${view?.warnings?.map(({ message }) => html`<p class="warning">${message}</p>`)}
      <div class="tools">
        <button type="button" @click=${() => this.reset()}>Reset</button>
        ${panels.map((panel) => this.#panelButton(panel))}
      </div>
      ${open ? panelText(open) : nothing}
    </div>`;
  }

  #panels(): Panel[] {
    const embed = () => embedCode(this.localName, changes(this.state, this.defaults), this.source);
    const link = { name: 'Link', note: 'This address opens the figure as it is now.', text: () => this.address ?? '' };
    return [
      { name: 'Show code', note: 'These calls compute what the figure shows now.', text: () => this.code },
      { name: 'Embed', note: 'Paste this into any web page.', text: embed },
      ...(this.shared ? [link] : []),
    ];
  }

  #panelButton({ name }: Panel): TemplateResult {
    const open = name === this.#openPanel;
    const flip = () => {
      this.#openPanel = open ? undefined : name;
      this.requestUpdate();
    };
    return html`<button type="button" aria-expanded=${open} @click=${flip}>${name}</button>`;
  }

  #setter(key: keyof State): (value: unknown) => void {
    return (value) => this.set({ [key]: value } as Partial<State>);
  }

  #drop(name: string): void {
    this.#runs.get(name)?.stop();
    this.#runs.delete(name);
  }

  #toggleJob(name: string): void {
    const run = this.#runs.get(name);
    if (run?.status === 'running') run.stop();
    else this.#drop(name);
    this.requestUpdate();
  }

  #visibilityChanged(entries: IntersectionObserverEntry[]): void {
    const wasHidden = !this.#onScreen.size;
    for (const { target, isIntersecting } of entries) this.#onScreen[isIntersecting ? 'add' : 'delete'](target);
    if (!wasHidden || !this.#onScreen.size) return;
    for (const resume of this.#onVisible.splice(0)) resume();
    this.requestUpdate();
  }

  async #whenVisible(): Promise<void> {
    if (!this.#onScreen.size) await new Promise<void>((resume) => this.#onVisible.push(resume));
  }
}
