import { bisectRight } from 'd3-array';
import { color as parseColor } from 'd3-color';
import { interpolateRgb, piecewise } from 'd3-interpolate';
import {
  interpolateBlues,
  interpolateCividis,
  interpolateMagma,
  interpolateOrRd,
  interpolateRdBu,
  interpolateViridis,
} from 'd3-scale-chromatic';
import { checkChoice, checkOptions, fail } from '../lib/checks.js';
import type { Numbers } from '../lib/types/inputs.js';
import { type Breaks, resolveBreaks, roundValues } from './breaks.js';
import { rangeOf, toNumbers } from './cells.js';

const PALETTES = {
  viridis: interpolateViridis,
  magma: interpolateMagma,
  cividis: interpolateCividis,
  blues: interpolateBlues,
  reds: interpolateOrRd,
  diverging: (position: number) => interpolateRdBu(1 - position),
};

/** A name, CSS colours from low to high, or a function from 0…1 to a CSS colour. */
export type Palette = keyof typeof PALETTES | readonly string[] | ((position: number) => string);

export interface ColorScaleOptions {
  /** The scale spans these, unless `domain` fixes it. */
  values?: Numbers;
  /** The values of the first and last colours. Values beyond take the nearer end's colour. */
  domain?: readonly [number, number];
  /** n breaks give n + 1 classes of one colour each, as `isobands` numbers them. Default: a smooth scale. */
  breaks?: Breaks;
  /** Default `'viridis'`. */
  palette?: Palette;
  /** Spaces colours by ratio, for skewed positive values. */
  log?: boolean;
}

export interface ColorScale {
  readonly domain: readonly [number, number];
  readonly breaks?: readonly number[];
  /** From low to high: one for each class, or 256. */
  readonly colors: readonly string[];
  /** Where a value lies along a legend that gives each colour the same length, from 0 to 1. */
  position(value: number): number;
  /** A value's entry in `colors`. */
  index(value: number): number;
  /** A CSS colour: transparent for NaN. */
  color(value: number): string;
  /** Values to label on a legend: the breaks, or about `count` round ones. */
  ticks(count?: number): number[];
}

/** Colours for values. Give it a `domain` or `breaks`, and one legend serves every map drawn with it. */
export function colorScale(options: ColorScaleOptions): ColorScale {
  checkOptions('colorScale options', options, ['values', 'domain', 'breaks', 'palette', 'log']);
  const { palette = 'viridis', log = false } = options;
  const domain = domainOf(options);
  const breaks = options.breaks === undefined ? undefined : resolveBreaks(options.breaks, domain, log);
  const colors = sample(palette, breaks ? breaks.length + 1 : 256);
  const position = breaks ? classPosition(breaks) : smoothPosition(domain, log);
  const index = breaks
    ? (value: number) => bisectRight(breaks, value)
    : (value: number) => Math.min(255, Math.floor(256 * position(value)));
  return {
    domain,
    ...(breaks && { breaks }),
    colors,
    position,
    index,
    color: (value) => (Number.isNaN(value) ? 'transparent' : colors[index(value)]),
    ticks: (count = 5) => breaks?.slice() ?? roundValues(domain[0], domain[1], count, log),
  };
}

function domainOf({ values, domain, breaks, log }: ColorScaleOptions): [number, number] {
  if (domain !== undefined) {
    const [low = NaN, high = NaN, ...rest] = toNumbers('domain', domain);
    if (rest.length === 0 && low <= high && Number.isFinite(high - low) && (!log || low > 0)) return [low, high];
    fail('invalid-option', `domain must be two rising finite numbers${log ? ', above 0 for a log scale' : ''}.`);
  }
  const spanned = values ?? (typeof breaks === 'object' ? breaks : undefined);
  if (spanned === undefined)
    return fail('invalid-option', 'A colour scale needs values, a domain or a list of breaks.');
  const usable = (value: number) => (Number.isFinite(value) && (!log || value > 0) ? value : NaN);
  return rangeOf(toNumbers('values', spanned).map(usable)) ?? [1, 1];
}

function smoothPosition([low, high]: readonly [number, number], log: boolean): (value: number) => number {
  const stretch = log ? (value: number) => Math.log(Math.max(value, 0)) : (value: number) => value;
  const [start, span] = [stretch(low), stretch(high) - stretch(low)];
  // A surface that is constant but for rounding gets one colour.
  if (high - low <= 1e-13 * Math.abs(high)) return () => 0.5;
  return (value) => Math.max(0, Math.min(1, (stretch(value) - start) / span));
}

/** A break lies between its two colours, and any other value in the middle of its own. */
function classPosition(breaks: readonly number[]): (value: number) => number {
  return (value) => (bisectRight(breaks, value) + (breaks.includes(value) ? 0 : 0.5)) / (breaks.length + 1);
}

function sample(palette: Palette, count: number): string[] {
  const ramp = rampOf(palette);
  return Array.from({ length: count }, (_, index) => checkedColor(ramp(count === 1 ? 0.5 : index / (count - 1))));
}

function rampOf(palette: Palette): (position: number) => string {
  if (typeof palette === 'function') return palette;
  if (Array.isArray(palette) && palette.length >= 2) return piecewise(interpolateRgb, palette.map(checkedColor));
  checkChoice('palette', palette, Object.keys(PALETTES));
  return PALETTES[palette as keyof typeof PALETTES];
}

function checkedColor(text: string): string {
  const parsed = parseColor(String(text));
  if (!parsed)
    return fail('invalid-option', `palette has "${text}", which is not a colour name, #hex, rgb() or hsl().`);
  return parsed.opacity === 1 ? parsed.formatHex() : parsed.formatRgb();
}
