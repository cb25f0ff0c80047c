import { rgb } from 'd3-color';
import { scaleLinear, scaleLog } from 'd3-scale';
import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { ref } from 'lit/directives/ref.js';
import { significant, steps } from '../numbers.js';
import { ramps } from '../palette.js';
import { ticksOf, type Mark } from './frame.js';

const LEVELS = 256;

type Ramp = (share: number) => string;

export interface ColorOptions {
  /** Values beyond it take the end colours. */
  domain: readonly [number, number];
  /** With its unit, such as `'Zinc (ppm)'`. */
  label: string;
  /** Default `ramps.value`. */
  ramp?: Ramp;
  log?: boolean;
  format?: (value: number) => string;
}

/** From values to colours. As a mark, it draws only its legend. */
export interface ColorScale extends Mark {
  readonly options: ColorOptions;
  color(value: number): string;
  /** From 0 to 255. */
  level(value: number): number;
}

function colorBar(options: ColorOptions, ramp: Ramp): TemplateResult {
  const ticks = ticksOf(options, (options.log ? scaleLog : scaleLinear)(options.domain, [0, 100]), 3);
  return html`<div class="colorbar">
    <span>${options.label}</span>
    <div style="background:linear-gradient(to right,${steps(0, 1, 17).map(ramp).join()})">
      ${ticks.map(([at, text]) => html`<span style="left:${at}%">${text}</span>`)}
    </div>
  </div>`;
}

export function colorScale(options: ColorOptions): ColorScale {
  const { domain, ramp = ramps.value, log } = options;
  const transform = log ? (value: number) => Math.log(Math.max(value, 0)) : Number;
  const [low, high] = domain.map(transform);
  const level = (value: number) =>
    Math.round((LEVELS - 1) * Math.min(1, Math.max(0, (transform(value) - low) / (high - low || 1))));
  return {
    options,
    level,
    color: (value) => ramp(level(value) / (LEVELS - 1)),
    get legend() {
      return colorBar(options, ramp);
    },
  };
}

const palettes = new WeakMap<Ramp, Uint32Array>();

/** Each level's colour as one RGBA pixel. */
function paletteOf(ramp: Ramp): Uint32Array {
  if (!palettes.has(ramp)) {
    const bytes = steps(0, 1, LEVELS).flatMap((share) => {
      const { r, g, b } = rgb(ramp(share));
      return [r, g, b, 255];
    });
    palettes.set(ramp, new Uint32Array(Uint8ClampedArray.from(bytes).buffer));
  }
  return palettes.get(ramp)!;
}

/** A `Grid` is one. */
export interface Cells {
  readonly extent: readonly [number, number, number, number];
  readonly width: number;
  readonly height: number;
}

function paint(canvas: HTMLCanvasElement, { width, height }: Cells, values: ArrayLike<number>, scale: ColorScale) {
  const palette = paletteOf(scale.options.ramp ?? ramps.value);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let cell = 0; cell < pixels.length; cell++) {
    if (!Number.isNaN(values[cell])) pixels[cell] = palette[scale.level(values[cell])];
  }
  Object.assign(canvas, { width, height }).getContext('2d')!.putImageData(image, 0, 0);
}

export interface RasterStyle {
  /** Shows cells as squares, as for a matrix. */
  pixelated?: boolean;
  /** Default true. */
  legend?: boolean;
}

/**
 * An image of `values`, row by row from `yMax` to `yMin`. NaN is transparent. On a log axis the cells are equal in the
 * logarithm. It is painted again only when `values` is another array or the scale changes.
 */
export function raster(cells: Cells, values: ArrayLike<number>, scale: ColorScale, style: RasterStyle = {}): Mark {
  const [xMin, yMin, xMax, yMax] = cells.extent;
  const { domain, ramp, log, label, format = significant } = scale.options;
  return {
    legend: style.legend === false ? undefined : scale.legend,
    under({ x, y }) {
      const [left, top] = [x(xMin), y(yMax)];
      const transform = `translate(${left}px,${top}px) scale(${(x(xMax) - left) / cells.width},${(y(yMin) - top) / cells.height})`;
      const repaint = () => ref((canvas) => canvas && paint(canvas as HTMLCanvasElement, cells, values, scale));
      return html`<canvas
        class=${style.pixelated ? 'pixelated' : ''}
        style="transform:${transform}"
        ${guard([values, cells.width, ...domain, ramp, log], repaint)}
      ></canvas>`;
    },
    read(atX, atY, { x, y }) {
      const index = (share: number, count: number) => (share === 1 ? count - 1 : Math.floor(share * count));
      const column = index((x(atX) - x(xMin)) / (x(xMax) - x(xMin)), cells.width);
      const row = index((y(atY) - y(yMax)) / (y(yMin) - y(yMax)), cells.height);
      const value = column >= 0 && column < cells.width ? values[row * cells.width + column] : NaN;
      return `${label}: ${Number.isFinite(value) ? format(value) : 'none here'}`;
    },
  };
}
