import { format } from 'd3-format';
import { scaleLinear, scaleLog, type ScaleContinuousNumeric } from 'd3-scale';
import { svg, type SVGTemplateResult, type TemplateResult } from 'lit';

export type Scale = ScaleContinuousNumeric<number, number>;

export interface Axis {
  /** Give the larger value first to reverse the axis. */
  domain: readonly [number, number];
  /** With its unit, such as `'Distance (km)'`. */
  label: string;
  log?: boolean;
  /** Default: round values that fit. */
  ticks?: readonly number[];
  format?: (value: number) => string;
}

/** From data to pixels, measured from the top left corner of the plotting area. */
export interface Frame {
  x: Scale;
  y: Scale;
  width: number;
  height: number;
}

/** Something drawn in a plot. */
export interface Mark {
  /** Clipped to the plotting area. */
  draw?(frame: Frame): SVGTemplateResult;
  /** HTML beneath the drawing, such as a canvas. */
  under?(frame: Frame): TemplateResult;
  /** HTML above the drawing, such as handles. */
  over?(frame: Frame): TemplateResult;
  legend?: TemplateResult;
  /** What the mark holds at a place, for the read-out. */
  read?(x: number, y: number, frame: Frame): string | undefined;
}

export interface PlotOptions {
  /** Printed above the plot. */
  title?: string;
  x: Axis;
  y: Axis;
  /** Later marks cover earlier ones. False and undefined entries are skipped. */
  marks: readonly (Mark | false | undefined)[];
  /** Of the plotting area, in pixels. Default: to suit the width. With `equal`, the most that it may be. */
  height?: number;
  /** One unit is as long on both axes, as on a map. */
  equal?: boolean;
  /** Takes a row of the figure to itself. */
  wide?: boolean;
  /** Its share of the spare width in its row. Default 1. */
  grow?: number;
  /** Text for the place under the pointer or the keyboard's cursor. A raster supplies its own. */
  read?(x: number, y: number): string | undefined;
  /** Called on a click, a tap, or Enter at the keyboard's cursor. */
  onPick?(x: number, y: number): void;
  /** Says what can be done here, such as `'Click to add a point.'` */
  hint?: string;
}

export interface Layout extends Frame {
  left: number;
  top: number;
  bottom: number;
  xTicks: Tick[];
  yTicks: Tick[];
}

type Tick = readonly [position: number, text: string];

const CHARACTER_WIDTH = 6.6;

export function ticksOf(axis: Axis, scale: Scale, count: number): Tick[] {
  const values = axis.ticks ?? (axis.log ? logTicks(scale, count) : scale.ticks(count));
  const plain = axis.log ? format(',~r') : scale.tickFormat(count, Math.abs(axis.domain[1]) < 1e4 ? 'f' : ',f');
  const [low, high] = [Math.min(...axis.domain), Math.max(...axis.domain)];
  return values
    .filter((value) => value >= low && value <= high)
    .map((value) => [scale(value), (axis.format ?? plain)(value)]);
}

/** 1, 2 and 5 in each decade if they fit, then 1 and 3, then decades. */
function logTicks(scale: Scale, count: number): number[] {
  const all = scale.ticks(10);
  const leading = (value: number) => Number(value.toExponential(6).split('e')[0]);
  const choices = [[1, 2, 5], [1, 3], [1]].map((digits) => all.filter((value) => digits.includes(leading(value))));
  const chosen = choices.find((values) => values.length <= count + 2) ?? scale.ticks(count);
  return chosen.length >= 2 ? chosen : scaleLinear(scale.domain(), [0, 1]).ticks(count);
}

const scaleOf = ({ log, domain }: Axis, range: number[]): Scale => (log ? scaleLog : scaleLinear)(domain, range);
const spanOf = ({ domain }: Axis) => Math.abs(domain[1] - domain[0]);
const widest = (ticks: Tick[]) => CHARACTER_WIDTH * Math.max(0, ...ticks.map(([, text]) => text.length));

/** Fits a plot into `room` pixels of width. */
export function layOut(options: PlotOptions, room: number): Layout {
  const { x, y, equal } = options;
  const yTicksAt = (height: number) => ticksOf(y, scaleOf(y, [height, 0]), Math.max(3, Math.round(height / 55)));
  let height = options.height ?? (equal ? 440 : Math.round(Math.min(300, Math.max(190, room * 0.55))));
  const margin = Math.max(widest(yTicksAt(height)), 3 * CHARACTER_WIDTH) + (y.label ? 29 : 9);
  let width = Math.max(40, room - margin - 10);
  if (equal) {
    const unit = Math.min(width / spanOf(x), height / spanOf(y));
    [width, height] = [unit * spanOf(x), unit * spanOf(y)];
  }
  const [xScale, yScale] = [scaleOf(x, [0, width]), scaleOf(y, [height, 0])];
  const spacing = Math.max(64, 2 * widest(ticksOf(x, xScale, 4)));
  const xTicks = ticksOf(x, xScale, Math.max(2, Math.min(8, Math.floor(width / spacing))));
  const [top, bottom] = [7, x.label ? 40 : 22];
  return { x: xScale, y: yScale, width, height, left: margin, top, bottom, xTicks, yTicks: yTicksAt(height) };
}

export function axes(
  { x, y, equal, marks }: PlotOptions,
  { width, height, left, xTicks, yTicks }: Layout,
): SVGTemplateResult {
  const isImage = equal || marks.some((mark) => mark && mark.under);
  // A label at the very end of the axis is moved inwards, where it is not cut off.
  const inside = ([at, text]: Tick) => Math.min(at, width + 10 - (CHARACTER_WIDTH * text.length) / 2);
  return svg`<g class="axes">
    <path class="grid" d=${isImage ? '' : yTicks.map(([at]) => `M0,${at}H${width}`).join('')} />
    <path d="M0,0V${height}H${width}${xTicks.map(([at]) => `M${at},${height}v4`).join('')}${yTicks.map(([at]) => `M0,${at}h-4`).join('')}" />
    ${xTicks.map((tick) => svg`<text x=${inside(tick)} y=${height + 17} text-anchor="middle">${tick[1]}</text>`)}
    ${yTicks.map(([at, text]) => svg`<text x="-7" y=${at + 4} text-anchor="end">${text}</text>`)}
    <text class="name" x=${width / 2} y=${height + 35}>${x.label}</text>
    <text class="name" transform="translate(${13 - left},${height / 2}) rotate(-90)">${y.label}</text>
  </g>`;
}

/** The direction of each arrow key on the screen. */
const ARROWS: Readonly<Record<string, readonly [number, number] | undefined>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The place in the data's units at a pixel, kept inside the plot and rounded to what a pixel can tell apart. */
export function placeAt(frame: Frame, left: number, top: number): [number, number] {
  const invert = (scale: Scale, pixel: number, size: number) => {
    const at = Math.min(size, Math.max(0, pixel));
    const decimals = Math.ceil(-Math.log10(Math.abs(scale.invert(at + 0.5) - scale.invert(at))));
    const value = Number(scale.invert(at).toFixed(Math.min(100, Math.max(0, decimals))));
    return Math.min(Math.max(...scale.domain()), Math.max(Math.min(...scale.domain()), value));
  };
  return [invert(frame.x, left, frame.width), invert(frame.y, top, frame.height)];
}

/** Where an arrow key takes a place: a fiftieth of the plot, or with Shift a tenth. */
export function stepped(frame: Frame, [x, y]: readonly [number, number], event: KeyboardEvent) {
  const direction = ARROWS[event.key];
  if (!direction) return undefined;
  const share = event.shiftKey ? 0.1 : 0.02;
  const [newX, newY] = placeAt(
    frame,
    frame.x(x) + direction[0] * share * frame.width,
    frame.y(y) + direction[1] * share * frame.height,
  );
  return [direction[0] ? newX : x, direction[1] ? newY : y] as [number, number];
}
