import { html, LitElement, nothing, type PropertyDeclarations, unsafeCSS } from 'lit';
import { Figure } from '../../figures/kit/index.js';
import { init } from '../../lib/index.js';
import { analyse } from './analysis/index.js';
import { studyOf } from './analysis/study.js';
import type { Bench } from './bench.js';
import type { Export } from './files/exports.js';
import { type Intake, takeIn } from './files/intake.js';
import type { Display, Roles, Work } from './settings.js';
import { checkStep } from './steps/check.js';
import { columnsStep } from './steps/columns.js';
import { exportStep } from './steps/export.js';
import { mapStep } from './steps/map.js';
import { modelStep } from './steps/model.js';
import { errorText } from './steps/parts.js';
import { pasted, type Source, sourceStep } from './steps/source.js';
import { Tasks } from './tasks.js';
import styles from './workbench.css?inline';

/** Holds the reader's work, and draws every step from it. */
export class Workbench extends LitElement {
  static override styles = [Figure.styles, unsafeCSS(styles)];

  static override properties: PropertyDeclarations = {
    work: { state: true },
    source: { state: true },
    incoming: { state: true },
    outgoing: { state: true },
  };

  declare private work?: Work;
  declare private source?: Source;
  /** The files being read, in turn. */
  declare private incoming?: Intake[];
  declare private outgoing?: { file: Export };

  readonly #tasks = new Tasks(() => this.requestUpdate());
  #listening?: AbortController;

  /** Whether anything is still being computed. */
  get busy(): boolean {
    return this.isUpdatePending || this.#tasks.busy;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // A file that is dropped beside the target would otherwise replace the page, and the work with it.
    const { signal } = (this.#listening = new AbortController());
    document.addEventListener('dragover', (event) => this.#drag(event, true), { signal });
    document.addEventListener('dragleave', (event) => this.#drag(event, false), { signal });
    document.addEventListener('drop', (event) => this.#drop(event), { signal });
    document.addEventListener('paste', (event) => this.#paste(event), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listening?.abort();
  }

  protected override render() {
    const engine = this.#tasks.job('Starting', [], () => init().then(() => true));
    if (!engine.value) return errorText(engine.error);
    const { work, incoming } = this;
    if (incoming) this.#tasks.job('Reading', [incoming], ({ signal }) => this.#read(incoming, signal));
    const steps = work ? this.#steps(work) : nothing;
    this.#tasks.sweep();
    return html`${sourceStep(work, this.source ?? {}, (intake) => (this.incoming = [intake]))} ${steps}
      <div class="jobs">${this.#tasks.progressBars()}</div>`;
  }

  #steps(work: Work) {
    const tasks = this.#tasks;
    const change = (changes: Partial<Work>) => (this.work = { ...this.work!, ...changes });
    const bench: Bench = {
      work,
      tasks,
      change,
      setRoles: (changes) => change(withRoles(this.work!, changes)),
      setDisplay: (changes) => change({ display: { ...this.work!.display, ...changes } }),
      take: (intake) => (this.incoming = [intake]),
    };
    const study = tasks.memo('study', [work.table, work.roles], () => studyOf(work.table, work.roles));
    if (!study.value) return [columnsStep(bench, study)];

    const analysis = analyse(study.value, work, tasks);
    const { outgoing } = this;
    const saving = outgoing && tasks.job('Writing', [outgoing], ({ signal }) => download(outgoing.file, signal));
    return [
      columnsStep(bench, study),
      modelStep(bench, analysis),
      mapStep(bench, analysis),
      checkStep(bench, analysis),
      exportStep(bench, analysis, (file) => (this.outgoing = { file }), saving?.error),
    ];
  }

  async #read(intakes: Intake[], signal: AbortSignal): Promise<void> {
    for (const intake of intakes) {
      const before = this.work;
      try {
        const work = (this.work = await takeIn(intake, signal, () => this.work));
        const isTable = work.table !== before?.table;
        this.source = { intake: isTable ? (work.choice.saved ? undefined : intake) : this.source?.intake };
      } catch (error) {
        signal.throwIfAborted();
        const { message } = error as Error;
        const refusal = `${intake.file.name}: ${message}${before ? ' Your work so far is kept.' : ''}`;
        const mayRetry = intake.purpose === 'data' && (!before || /decimal|header/i.test(message));
        this.source = { intake: mayRetry ? intake : this.source?.intake, refusal };
        this.renderRoot.querySelector('#source')!.scrollIntoView({ block: 'nearest' });
        return;
      }
    }
  }

  #drag(event: DragEvent, isOver: boolean): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    this.toggleAttribute('receiving', isOver);
  }

  #drop(event: DragEvent): void {
    this.#drag(event, false);
    // Observations come before the boundary or the coordinate system that is dropped with them.
    const isAddition = ({ name }: File) => Number(/\.(geojson|json|prj)$/i.test(name));
    const files = [...(event.dataTransfer?.files ?? [])].sort(
      (first, second) => isAddition(first) - isAddition(second),
    );
    if (files.length > 0) this.incoming = files.map((file) => ({ file, purpose: 'data', options: {} }));
  }

  /** On an empty page, cells may be pasted anywhere. */
  #paste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (this.work || !text.includes('\n')) return;
    event.preventDefault();
    this.incoming = [pasted(text)];
  }
}

/** A limit and breaks belong to one quantity, and go when it does. */
function withRoles({ roles, display }: Work, changes: Partial<Roles>): Partial<Work> {
  const cleared: Partial<Display> = 'kind' in changes ? { limit: '', breaks: '', exceeder: 'surface' } : {};
  const regridded: Partial<Display> = 'layout' in changes ? { cellSize: '', layer: 'estimate' } : {};
  return { roles: { ...roles, ...changes }, choice: { rank: 0 }, display: { ...display, ...cleared, ...regridded } };
}

async function download({ name, make }: Export, signal: AbortSignal): Promise<void> {
  const href = URL.createObjectURL(new Blob([await make(signal)], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
