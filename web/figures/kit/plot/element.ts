import { html, LitElement, nothing, svg, type PropertyDeclarations, type TemplateResult } from 'lit';
import { register } from '../define.js';
import { significant } from '../numbers.js';
import { axes, layOut, placeAt, stepped, type Layout, type Mark, type PlotOptions } from './frame.js';

/** A plot that takes the width it is given. */
export function plot(options: PlotOptions): TemplateResult {
  const style = options.grow ? `flex-grow:${options.grow}` : nothing;
  return html`<kriglet-plot class=${options.wide ? 'wide' : ''} style=${style} .options=${options}></kriglet-plot>`;
}

/** Measures its width, draws the axes and marks, and keeps a cursor that pointer and keyboard share. */
class PlotElement extends LitElement {
  static override properties: PropertyDeclarations = { options: {}, room: { state: true }, cursor: { state: true } };

  declare options: PlotOptions;
  declare private room: number;
  declare private cursor?: [number, number];

  // Redrawing changes the height; in the observer's own callback, that would count as a loop.
  readonly #observer = new ResizeObserver(() => requestAnimationFrame(() => (this.room = this.clientWidth)));

  /** The figure's shadow root holds the styles. */
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#observer.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer.disconnect();
  }

  protected override willUpdate(): void {
    this.room ||= this.clientWidth;
  }

  protected override render(): TemplateResult {
    const { title, x, y, onPick, read, hint } = this.options;
    const marks = this.options.marks.filter((mark) => !!mark);
    const layout = layOut(this.options, this.room);
    const { left, top, bottom, width, height } = layout;
    const name = title ?? `${y.label} against ${x.label}`;
    const hasCursor = Boolean(onPick ?? read) || marks.some((mark) => mark.read);
    const area = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
    return html`
      ${title ? html`<p class="title">${title}</p>` : nothing}
      <div class="stage">
        <div class="layer under" style=${area}>${marks.map((mark) => mark.under?.(layout))}</div>
        <svg role="img" aria-label=${name} width=${left + width + 10} height=${top + height + bottom}>
          <g transform="translate(${left},${top})">
            ${axes(this.options, layout)}
            <svg width=${width} height=${height}>
              ${marks.map((mark) => mark.draw?.(layout))}${this.#crosshair(layout)}
            </svg>
          </g>
        </svg>
        <div class="layer" style=${area}>
          ${hasCursor ? this.#surface(layout, name) : nothing}${marks.map((mark) => mark.over?.(layout))}
        </div>
      </div>
      <div class="legend">${marks.map((mark) => mark.legend)}</div>
      ${hasCursor || hint ? this.#readout(marks, layout) : nothing}
    `;
  }

  #crosshair({ x, y }: Layout) {
    if (!this.cursor) return nothing;
    const path = 'M-9,0h6m6,0h6M0,-9v6m0,6v6';
    return svg`<g class="crosshair" transform="translate(${x(this.cursor[0])},${y(this.cursor[1])})">
      <path d=${path} /><path d=${path} />
    </g>`;
  }

  #readout(marks: Mark[], layout: Layout): TemplateResult {
    const { cursor, options } = this;
    const readings = cursor
      ? (options.read ? [{ read: options.read } as Mark] : marks).map((mark) => mark.read?.(...cursor, layout))
      : [];
    const text =
      cursor && (readings.filter(Boolean).join('; ') || `At ${cursor.map((at) => significant(at)).join(', ')}`);
    // The hint keeps its room while a reading covers it, so that the page does not move under the pointer.
    return html`<p class="readout">
      <span class=${text ? 'covered' : ''}>${options.hint ?? 'Point at the plot, or tap it, to read a value.'}</span>
      <span role="status">${text}</span>
    </p>`;
  }

  #surface(layout: Layout, name: string): TemplateResult {
    const { onPick } = this.options;
    const follow = (event: MouseEvent) => {
      const box = (event.currentTarget as Element).getBoundingClientRect();
      return (this.cursor = placeAt(layout, event.clientX - box.left, event.clientY - box.top));
    };
    const centre = () => placeAt(layout, layout.width / 2, layout.height / 2);
    const press = (event: KeyboardEvent) => {
      const place = this.cursor ?? centre();
      const next = stepped(layout, place, event);
      if (next) this.cursor = next;
      else if (onPick && (event.key === 'Enter' || event.key === ' ')) onPick(...place);
      else return;
      event.preventDefault();
    };
    const click = (event: MouseEvent) => {
      const place = follow(event);
      onPick?.(...place);
    };
    return html`<div
      class="surface"
      role="application"
      tabindex="0"
      aria-label="${name}. Arrow keys move a cursor${onPick ? ', and Enter acts as a click there' : ''}."
      @pointermove=${follow}
      @pointerleave=${(event: PointerEvent) => event.pointerType === 'mouse' && (this.cursor = undefined)}
      @click=${click}
      @keydown=${press}
      @focus=${() => (this.cursor ??= centre())}
      @blur=${() => (this.cursor = undefined)}
    ></div>`;
  }
}

register('kriglet-plot', PlotElement);
