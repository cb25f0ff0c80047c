import { LitElement, type PropertyDeclarations } from 'lit';
import { addressSettings, addressWith, attributeSettings, changes, checked, type Limits } from './state.js';
import { toTable, type Table, type TableSource } from './table.js';

/** How long after the last change a figure counts as still, in ms. */
const SETTLING_TIME = 180;

/** The inputs of a figure: its settings and data, and how they arrive from attributes, properties and the address. */
export abstract class StatefulElement<State extends object> extends LitElement {
  static override properties: PropertyDeclarations = { data: {} };

  /** The author's own table. A `<script type="text/csv">` or `"application/json"` inside the element does as well. */
  declare data?: TableSource;

  protected state: Readonly<State>;
  /** True during a drag or a run of key presses: draw coarsely, since another drawing follows when it ends. */
  protected moving = false;
  /** Why the last settings from outside were refused. */
  protected refusal?: unknown;

  /** What "Reset" returns to: the defaults under the author's attributes. */
  #initial: State;
  #started = false;
  #settling?: ReturnType<typeof setTimeout>;
  #parsed?: { source: TableSource; table: Table };
  /** Settings assigned before the element was on a page, which outrank its attributes. */
  #early: Partial<State> = {};

  constructor(
    protected readonly defaults: State,
    protected readonly limits: Limits<State> = {},
  ) {
    super();
    this.state = this.#initial = defaults;
    new MutationObserver((records) => this.#attributesChanged(records)).observe(this, { attributes: true });
  }

  /** All settings, as plain data. Assigning some of them leaves the others as they are. */
  get value(): State {
    return structuredClone(this.state);
  }

  set value(settings: Partial<State>) {
    const accepted = structuredClone(checked(settings, this.defaults, this.limits));
    if (!this.#started) Object.assign(this.#early, accepted);
    this.#apply(accepted);
  }

  reset(): void {
    this.set(this.#initial);
  }

  /** A change made by the reader. */
  protected set(settings: Partial<State>): void {
    this.moving = this.#settling !== undefined;
    this.#apply(settings);
    this.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  }

  /** The author's table, if there is one. It is the same object until the data changes. */
  protected get table(): Table | undefined {
    const source = this.source;
    if (source === undefined) return undefined;
    if (this.#parsed?.source !== source) this.#parsed = { source, table: toTable(source) };
    return this.#parsed.table;
  }

  protected get source(): TableSource | undefined {
    return this.data ?? this.querySelector('script')?.textContent ?? undefined;
  }

  /** The page's address with this figure's settings in it, if the figure has an `id` and the `share` attribute. */
  protected get address(): string | undefined {
    return this.shared ? addressWith(this.id, changes(this.state, this.#initial)) : undefined;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('hashchange', this.#readAddress);
    if (this.#started) return;
    // A value assigned before the script loaded hides the accessor.
    if (Object.hasOwn(this, 'value')) {
      const { value } = this;
      Reflect.deleteProperty(this, 'value');
      this.#attempt(() => (this.value = value));
    }
    this.#started = true;
    this.#readAttributes();
    this.state = this.#initial;
    this.#readAddress();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('hashchange', this.#readAddress);
  }

  protected get shared(): boolean {
    return this.id !== '' && this.hasAttribute('share');
  }

  #apply(settings: Partial<State>): void {
    this.state = { ...this.state, ...settings };
    this.refusal = undefined;
    this.requestUpdate();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#settle(), SETTLING_TIME);
  }

  #settle(): void {
    if (this.moving) this.requestUpdate();
    this.moving = false;
    this.#settling = undefined;
    if (this.isConnected && this.address) history.replaceState(history.state, '', this.address);
  }

  /** Bad settings in markup or an address have no caller to throw to, so the figure shows the error. */
  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.refusal = error;
    }
    this.requestUpdate();
  }

  #readAttributes(): void {
    this.#attempt(() => {
      const settings = checked(attributeSettings(this, this.defaults), this.defaults, this.limits);
      this.#initial = { ...this.defaults, ...settings, ...this.#early };
    });
  }

  #attributesChanged(records: MutationRecord[]): void {
    const names = records.map(({ attributeName }) => attributeName?.replaceAll('-', ''));
    const isSetting = (key: string) => names.includes(key.toLowerCase());
    if (!this.#started || !['value', ...Object.keys(this.defaults)].some(isSetting)) return;
    const before = this.#initial;
    this.#readAttributes();
    if (this.#initial !== before && Object.keys(changes(this.#initial, before)).length) {
      this.#apply(changes(this.#initial, before));
    }
  }

  readonly #readAddress = (): void => {
    if (!this.shared) return;
    this.#attempt(() => {
      this.state = { ...this.state, ...checked(addressSettings(this.id), this.defaults, this.limits) };
    });
  };
}
