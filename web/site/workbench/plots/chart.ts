// The frames that data and predictions are drawn in: a map, or a line.
import { least, tickStep, ticks } from 'd3-array';
import { scaleUtc } from 'd3-scale';
import { html, svg } from 'lit';
import { type Axis, colors, type Mark, type PlotOptions } from '../../../figures/kit/index.js';
import type { Extent, Grid } from '../../../lib/index.js';
import { type ColorScale, toImageData } from '../../../maps/index.js';
import { DAY, isoDate } from '../analysis/columns.js';
import { distancePerUnit } from '../analysis/index.js';
import type { Study } from '../analysis/study.js';
import { distanceText, unitOf, withUnit } from '../labels.js';
import type { Display } from '../settings.js';
import { painted, specks } from './canvas.js';

export interface Legend {
  label: string;
  scale: ColorScale;
  format(value: number): string;
}

/** A plot, with what a picture of it needs beside. */
export type Chart = PlotOptions & { legend?: Legend };

export function legendTicks({ scale, format }: Legend): [position: number, text: string][] {
  const values = scale.ticks(4);
  const stride = Math.ceil(values.length / 7);
  return values.filter((_, index) => index % stride === 0).map((value) => [scale.position(value), format(value)]);
}

function colorBar(legend: Legend): Mark {
  const { colors: all } = legend.scale;
  const stops = all.map(
    (color, index) => `${color} ${(100 * index) / all.length}% ${(100 * (index + 1)) / all.length}%`,
  );
  return {
    legend: html`<div class="colorbar">
      <span>${legend.label}</span>
      <div style="background:linear-gradient(to right,${stops.join()})">
        ${legendTicks(legend).map(([at, text]) => html`<span style="left:${100 * at}%">${text}</span>`)}
      </div>
    </div>`,
  };
}

/** Longitudes are shortened by the cosine of the middle latitude, so that shapes and the scale bar are true there. */
export function mapOf(study: Study, display: Display, [west, south, east, north]: Extent) {
  const { roles } = study;
  const isLonLat = roles.layout === 'lonlat';
  const squeeze = isLonLat ? Math.cos(((south + north) / 2) * (Math.PI / 180)) : 1;
  const unit = unitOf(study, display);
  const across = study.axes[0].map((value) => value * squeeze);
  const degrees = (value: number, [positive, negative]: string) =>
    `${Number(Math.abs(value).toFixed(6))}°${Math.round(1e6 * value) % 180e6 === 0 ? '' : value < 0 ? negative : positive}`;
  const longitude = (value: number) => degrees(value - 360 * Math.round((value - 1e-9) / 360), 'EW');
  const [xAxis, yAxis]: Partial<Axis>[] = isLonLat
    ? [
        { ticks: ticks(west, east, 3).map((value) => value * squeeze), format: (at) => longitude(at / squeeze) },
        { format: (at) => degrees(at, 'NS') },
      ]
    : [{ label: withUnit(roles.x, unit) }, { label: withUnit(roles.y, unit) }];

  const length = tickStep(0, (east - west) * squeeze * distancePerUnit(study), 5);
  const scaleBar: Mark = {
    draw({ x, height }) {
      const end = 10 + x(length / distancePerUnit(study)) - x(0);
      return svg`<path d="M10,${height - 12}v5H${end}v-5" fill="none" stroke=${colors.ink} stroke-width="1.5" />
        <text class="label" x=${end + 6} y=${height - 6} fill=${colors.ink}>${distanceText(length, unit)}</text>`;
    },
  };
  const footing = Math.max(0.06 * (north - south), 0.09 * (east - west) * squeeze);

  return {
    chart: (
      legend: Legend,
      marks: Chart['marks'],
      read: (x: number, y: number, reach: number) => string | undefined,
    ): Chart => ({
      x: { domain: [west * squeeze, east * squeeze], label: '', ...xAxis },
      y: { domain: [south - footing, north], label: '', ...yAxis },
      equal: true,
      legend,
      marks: [
        ...marks,
        scaleBar,
        colorBar(legend),
        { read: (x, y, frame) => read(x / squeeze, y, frame.x.invert(8) - frame.x.invert(0)) },
      ],
    }),

    samples: (colorOf: (row: number) => string, edge?: string) =>
      specks(across, study.axes[1], study.complete, colorOf, edge),

    /** The observation within reach of a place, if there is one. */
    sampleNear(x: number, y: number, reach: number): number | undefined {
      const distance = (row: number) => Math.hypot(across[row] - x * squeeze, study.axes[1][row] - y);
      const row = least(study.complete, distance)!;
      return distance(row) <= reach ? row : undefined;
    },

    surface: (values: Float64Array, cells: Grid, scale: ColorScale) =>
      painted((context, { x, y }) => {
        const image = Object.assign(document.createElement('canvas'), { width: cells.width, height: cells.height });
        image.getContext('2d')!.putImageData(toImageData(values, cells, scale), 0, 0);
        const [left, right] = [0, 2].map((side) => x(cells.extent[side] * squeeze));
        const [bottom, top] = [1, 3].map((side) => y(cells.extent[side]));
        context.imageSmoothingEnabled = right - left < cells.width;
        context.drawImage(image, left, top, right - left, bottom - top);
      }),

    paths: (paths: readonly (readonly number[])[][], color: string, width: number) =>
      painted((context, { x, y }) => {
        context.beginPath();
        for (const path of paths) {
          path.forEach(([east, north], index) => context[index ? 'lineTo' : 'moveTo'](x(east * squeeze), y(north)));
        }
        Object.assign(context, { strokeStyle: color, lineWidth: width, lineJoin: 'round' }).stroke();
      }),
  };
}

export function lineAxis({ roles, dated }: Study, domain: readonly [number, number]): Axis {
  if (!dated) return { domain, label: roles.x };
  const time = scaleUtc(
    domain.map((days) => days * DAY),
    [0, 1],
  );
  const format = time.tickFormat();
  return {
    domain,
    label: roles.x,
    ticks: time.ticks(4).map((date) => +date / DAY),
    format: (days) => format(new Date(days * DAY)).replace(/^([A-Z][a-z]{2})[a-z]+$/, '$1'),
  };
}

/** A place as the reader's table would give it. */
export function placeText({ dated }: Study, place: number[]): string {
  return dated ? isoDate(place[0]).slice(0, 10) : place.map((value) => Number(value.toPrecision(7))).join(', ');
}
