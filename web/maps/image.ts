import { rgb } from 'd3-color';
import { checkOptions, fail } from '../lib/checks.js';
import type { Grid, Numbers } from '../lib/types/inputs.js';
import { cellValues } from './cells.js';
import { type ColorScale, colorScale, type ColorScaleOptions } from './colors.js';

/** Red, green, blue and alpha bytes, one pixel a cell. */
export interface Pixels {
  data: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
}

/** Colours a grid's values, leaving missing cells transparent. By default the scale spans the values. */
export function toPixels(values: Numbers, grid: Grid, scale: ColorScale | ColorScaleOptions = {}): Pixels {
  const cells = cellValues('values', values, grid);
  const { colors, index } = resolveScale(scale, cells);
  const channels = colors.map((color) => rgb(color)).flatMap(({ r, g, b, opacity }) => [r, g, b, 255 * opacity]);
  const palette = new Uint32Array(Uint8ClampedArray.from(channels).buffer);
  const pixels = new Uint32Array(cells.length);
  for (let cell = 0; cell < cells.length; cell++) {
    if (!Number.isNaN(cells[cell])) pixels[cell] = palette[index(cells[cell])];
  }
  return { data: new Uint8ClampedArray(pixels.buffer), width: grid.width, height: grid.height };
}

/** `toPixels`, ready for a canvas's `putImageData`. */
export function toImageData(values: Numbers, grid: Grid, scale: ColorScale | ColorScaleOptions = {}): ImageData {
  if (typeof ImageData === 'undefined') {
    fail('unsupported-environment', 'There is no ImageData outside a browser. toPixels gives the same bytes.');
  }
  const { data, width, height } = toPixels(values, grid, scale);
  return new ImageData(data, width, height);
}

function resolveScale(scale: ColorScale | ColorScaleOptions, values: Float64Array): ColorScale {
  if (typeof (scale as ColorScale | null)?.index === 'function') return scale as ColorScale;
  checkOptions('scale', scale, ['values', 'domain', 'breaks', 'palette', 'log']);
  return colorScale({ values, ...scale });
}
