import { minIndex, range } from 'd3-array';
import { html, nothing, svg, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { significant } from '../numbers.js';
import { colors } from '../palette.js';
import { placeAt, stepped, type Frame, type Mark } from './frame.js';
import { legendEntry } from './marks.js';

/** With more handles than this, Tab stops at one of them and Page Up and Page Down reach the others. */
const MOST_TAB_STOPS = 6;

export interface HandleOptions {
  /** The place is inside the plot. Ignore one coordinate to keep a handle on a line. */
  onMove(index: number, x: number, y: number): void;
  /** Allows removal: by Delete, a double click, or a button beside the chosen handle. */
  onRemove?(index: number): void;
  /** What a screen reader calls a handle. Default: "Point 3". */
  name?: string | ((index: number) => string);
  color?: string | ((index: number) => string);
  /** In pixels. Default 6. */
  radius?: number;
  /** Gives the handles an entry in the legend. */
  label?: string;
}

/** Points that answer mouse, touch and keyboard. */
export function handles(x: ArrayLike<number>, y: ArrayLike<number>, options: HandleOptions): Mark {
  const color = typeof options.color === 'string' ? options.color : colors.ink;
  return {
    over: (frame) => html`${handleLayer({ x, y, frame, options })}`,
    legend: legendEntry(options.label, svg`<circle cx="10" cy="6" r="4" fill=${color} />`),
  };
}

interface Layer {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  frame: Frame;
  options: HandleOptions;
}

class HandleLayer extends AsyncDirective {
  #layer!: Layer;
  #chosen = 0;
  /** During a drag: from the pointer to the handle's centre, in pixels. */
  #grip?: { dx: number; dy: number };

  render(layer: Layer): TemplateResult {
    this.#layer = layer;
    const count = layer.x.length;
    this.#chosen = Math.max(0, Math.min(this.#chosen, count - 1));
    return html`<div
      class="handles"
      style="--radius:${layer.options.radius ?? 6}px"
      @pointerdown=${(event: PointerEvent) => this.#grab(event)}
      @pointermove=${(event: PointerEvent) => this.#drag(event)}
      @lostpointercapture=${() => (this.#grip = undefined)}
      @keydown=${(event: KeyboardEvent) => this.#press(event)}
    >
      ${range(count).map((index) => this.#handle(index))} ${count && layer.options.onRemove ? this.#removal() : nothing}
    </div>`;
  }

  #pixels(index: number): [number, number] {
    const { x, y, frame } = this.#layer;
    const clamp = (value: number, size: number) => Math.min(size, Math.max(0, value));
    return [clamp(frame.x(x[index]), frame.width), clamp(frame.y(y[index]), frame.height)];
  }

  #handle(index: number): TemplateResult {
    const { x, y, options } = this.#layer;
    const { name = `Point ${index + 1}`, color = colors.ink } = options;
    const [left, top] = this.#pixels(index);
    return html`<div
      class="handle"
      role="application"
      aria-roledescription="movable point"
      aria-label="${typeof name === 'string' ? name : name(index)} at ${significant(x[index])}, ${significant(y[index])}"
      tabindex=${x.length <= MOST_TAB_STOPS || index === this.#chosen ? 0 : -1}
      style="translate:${left}px ${top}px;color:${typeof color === 'string' ? color : color(index)}"
      @focus=${() => this.#choose(index)}
      @dblclick=${(event: Event) => this.#remove(event)}
    ></div>`;
  }

  #removal(): TemplateResult {
    return html`<div class="removal">
      <span>Arrows move${this.#layer.x.length > MOST_TAB_STOPS ? ', PgUp and PgDn choose' : ''}</span>
      <button
        type="button"
        tabindex="-1"
        @mousedown=${(event: Event) => event.preventDefault()}
        @click=${(event: Event) => this.#remove(event)}
      >
        Delete point
      </button>
    </div>`;
  }

  #choose(index: number): void {
    if (index === this.#chosen) return;
    this.#chosen = index;
    this.setValue(this.render(this.#layer));
  }

  #element(event: Event, index: number): HTMLElement | undefined {
    return (event.currentTarget as Element).closest('.handles')!.querySelectorAll<HTMLElement>('.handle')[index];
  }

  #pointer(event: PointerEvent): [number, number] {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  /** Touch targets overlap, so the nearest handle is taken, whichever lies on top. */
  #grab(event: PointerEvent): void {
    if (event.button !== 0 || !(event.target as Element).matches('.handle')) return;
    const [left, top] = this.#pointer(event);
    const offsets = range(this.#layer.x.length).map((index) => {
      const centre = this.#pixels(index);
      return { dx: centre[0] - left, dy: centre[1] - top };
    });
    const index = minIndex(offsets, ({ dx, dy }) => Math.hypot(dx, dy));
    const element = this.#element(event, index)!;
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    element.focus({ preventScroll: true });
    this.#choose(index);
    this.#grip = offsets[index];
  }

  #drag(event: PointerEvent): void {
    if (!this.#grip) return;
    const [left, top] = this.#pointer(event);
    const { frame, options } = this.#layer;
    options.onMove(this.#chosen, ...placeAt(frame, left + this.#grip.dx, top + this.#grip.dy));
  }

  #press(event: KeyboardEvent): void {
    const { x, y, frame, options } = this.#layer;
    const place = stepped(frame, [x[this.#chosen], y[this.#chosen]], event);
    const turn = { PageUp: -1, PageDown: 1 }[event.key];
    if (place) options.onMove(this.#chosen, ...place);
    else if (turn) this.#element(event, (this.#chosen + turn + x.length) % x.length)?.focus();
    else if (event.key === 'Delete' || event.key === 'Backspace') this.#remove(event);
    else return;
    event.preventDefault();
  }

  #remove(event: Event): void {
    const { x, options } = this.#layer;
    if (!options.onRemove) return;
    const index = this.#chosen;
    // The last element is the one that goes. Focus moves to its neighbour, or else to the plot.
    if (index === x.length - 1) {
      const surface = (event.currentTarget as Element).closest('.layer')!.querySelector<HTMLElement>('.surface');
      (this.#element(event, index - 1) ?? surface)?.focus({ preventScroll: true });
    }
    options.onRemove(index);
  }
}

const handleLayer = directive(HandleLayer);
