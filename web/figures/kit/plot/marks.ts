import { range } from 'd3-array';
import { area, line as linePath } from 'd3-shape';
import { html, nothing, svg, type SVGTemplateResult } from 'lit';
import { colors } from '../palette.js';
import type { Frame, Mark } from './frame.js';

type Values = ArrayLike<number>;

/** One value for all items, or one for each by its index. */
type Varying<Value> = Value | ((index: number) => Value);

export interface Style {
  color?: string;
  opacity?: number;
  /** Gives the mark an entry in the legend. */
  label?: string;
}

export interface StrokeStyle extends Style {
  width?: number;
  dashed?: boolean;
}

export interface DotStyle extends Omit<Style, 'color'> {
  color?: Varying<string>;
  radius?: Varying<number>;
  /** Rings rather than discs. */
  hollow?: boolean;
  /** An edge that sets discs off from a map. */
  outline?: string;
}

/** Keeps a runaway value within what SVG can draw. */
const pixel = (value: number) => Math.round(10 * Math.max(-1e5, Math.min(1e5, value))) / 10;

/** The indices at which every column is finite. */
function complete(...columns: Values[]): number[] {
  return range(columns[0].length).filter((index) => isComplete(columns, index));
}

const isComplete = (columns: Values[], index: number) => columns.every((values) => Number.isFinite(values[index]));

export function legendEntry(text: string | undefined, swatch: SVGTemplateResult) {
  return text ? html`<span><svg width="20" height="12" aria-hidden="true">${swatch}</svg>${text}</span>` : undefined;
}

function stroked(style: StrokeStyle, path: (frame: Frame) => string | null): Mark {
  const { color = colors.blue, width = 2, opacity = 1, dashed } = style;
  const shape = (d: string | null) => svg`<path d=${d ?? ''} fill="none" stroke=${color} stroke-width=${width}
    stroke-linejoin="round" stroke-dasharray=${dashed ? '5 4' : nothing} opacity=${opacity} />`;
  return { draw: (frame) => shape(path(frame)), legend: legendEntry(style.label, shape('M0,6H20')) };
}

function filled(style: Style, path: (frame: Frame) => string | null): Mark {
  const { color = colors.blue, opacity = 0.2 } = style;
  const shape = (d: string | null) => svg`<path d=${d ?? ''} fill=${color} opacity=${opacity} />`;
  return { draw: (frame) => shape(path(frame)), legend: legendEntry(style.label, shape('M0,0H20V12H0Z')) };
}

/** A NaN breaks the line. */
export function line(x: Values, y: Values, style: StrokeStyle = {}): Mark {
  return stroked(style, (frame) =>
    linePath<number>()
      .defined((index) => isComplete([x, y], index))
      .x((index) => pixel(frame.x(x[index])))
      .y((index) => pixel(frame.y(y[index])))(range(x.length)),
  );
}

export function band(x: Values, lower: Values, upper: Values, style: Style = {}): Mark {
  return filled(style, (frame) =>
    area<number>()
      .defined((index) => isComplete([x, lower, upper], index))
      .x((index) => pixel(frame.x(x[index])))
      .y0((index) => pixel(frame.y(lower[index])))
      .y1((index) => pixel(frame.y(upper[index])))(range(x.length)),
  );
}

/** Separate strokes, each from (x1, y1) to (x2, y2). */
export function segments(x1: Values, y1: Values, x2: Values, y2: Values, style: StrokeStyle = {}): Mark {
  return stroked({ width: 1, ...style }, ({ x, y }) =>
    complete(x1, y1, x2, y2)
      .map((index) => `M${pixel(x(x1[index]))},${pixel(y(y1[index]))}L${pixel(x(x2[index]))},${pixel(y(y2[index]))}`)
      .join(''),
  );
}

/** A line across the whole plot. */
export function rule(at: { x: number } | { y: number }, style: StrokeStyle = {}): Mark {
  return stroked({ color: colors.muted, width: 1, ...style }, ({ x, y, width, height }) => {
    const position = pixel('x' in at ? x(at.x) : y(at.y));
    if (Number.isNaN(position)) return null;
    return 'x' in at ? `M${position},0V${height}` : `M0,${position}H${width}`;
  });
}

const box = (left: number, right: number, top: number, bottom: number) =>
  `M${pixel(left)},${pixel(top)}H${pixel(right)}V${pixel(bottom)}H${pixel(left)}Z`;

/** A shaded rectangle. Without `x` or `y`, it spans the plot that way. */
export function region(at: { x?: readonly number[]; y?: readonly number[] }, style: Style = {}): Mark {
  return filled({ color: colors.muted, opacity: 0.13, ...style }, ({ x, y, width, height }) => {
    const [left, right] = at.x?.map(x) ?? [0, width];
    const [top, bottom] = at.y?.map(y) ?? [0, height];
    return Number.isNaN(left + right + top + bottom) ? null : box(left, right, top, bottom);
  });
}

/** Bars from zero, each between its `from` and `to`. */
export function bars(from: Values, to: Values, heights: Values, style: Style = {}): Mark {
  return filled({ opacity: 0.6, ...style }, ({ x, y }) =>
    complete(from, to, heights)
      .map((index) => box(x(from[index]) + 0.5, x(to[index]) - 0.5, y(heights[index]), y(0)))
      .join(''),
  );
}

/** Dots of one colour share a path, so thousands are cheap. */
export function dots(x: Values, y: Values, style: DotStyle = {}): Mark {
  const { color = colors.ink, radius = 3, opacity = 1, hollow, outline } = style;
  const at = <Value>(varying: Varying<Value>, index: number) =>
    varying instanceof Function ? varying(index) : varying;
  const circle = (left: number, top: number, size: number) =>
    `M${pixel(left - size)},${pixel(top)}a${size},${size} 0 1 0 ${2 * size},0a${size},${size} 0 1 0 ${-2 * size},0`;
  const shape = (paint: string, d: string) => svg`<path d=${d} fill=${hollow ? 'none' : paint} opacity=${opacity}
    stroke=${hollow ? paint : (outline ?? 'none')} stroke-width=${hollow ? 1.5 : 1} />`;
  return {
    draw(frame) {
      const paths = new Map<string, string>();
      for (const index of complete(x, y)) {
        const paint = at(color, index);
        const dot = circle(frame.x(x[index]), frame.y(y[index]), pixel(at(radius, index)));
        if (!dot.includes('NaN')) paths.set(paint, (paths.get(paint) ?? '') + dot);
      }
      return svg`${[...paths].map(([paint, d]) => shape(paint, d))}`;
    },
    legend: legendEntry(style.label, shape(typeof color === 'string' ? color : colors.muted, circle(10, 6, 3.5))),
  };
}

export interface LabelStyle {
  color?: string;
  anchor?: 'start' | 'middle' | 'end';
  /** Offsets in pixels. */
  dx?: number;
  dy?: number;
}

export function label(x: number, y: number, text: string, style: LabelStyle = {}): Mark {
  const { color = colors.ink, anchor = 'start', dx = 0, dy = 0 } = style;
  return {
    draw: (frame) =>
      Number.isFinite(frame.x(x) + frame.y(y))
        ? svg`<text class="label" x=${frame.x(x) + dx} y=${frame.y(y) + dy} fill=${color} text-anchor=${anchor}>${text}</text>`
        : svg``,
  };
}
