import { extent, max, min } from 'd3-array';
import type { TemplateResult } from 'lit';
import { polygonsOf } from '../../lib/mask.js';
import {
  colors,
  colorScale,
  dots,
  line,
  padded,
  plot,
  significant,
  type Axis,
  type ColorScale,
  type Mark,
  type PlotOptions,
} from '../kit/index.js';
import { valueLabel, withUnit, type Survey } from './survey.js';

/** In pixels, and so that of the plots beside a map. */
export const MAP_HEIGHT = 290;

/** A survey several kilometres across that is measured in metres gets axes in kilometres. */
export function mapAxis({ distanceUnit, side }: Survey, name: string, domain: readonly [number, number]): Axis {
  return distanceUnit === 'm' && side >= 2000
    ? { domain, label: `${name} (km)`, format: (metres) => significant(metres / 1000, 6) }
    : { domain, label: withUnit(name, distanceUnit) };
}

/** A plot of the whole survey, with its outline beneath the marks. */
export function mapPlot(survey: Survey, options: Omit<PlotOptions, 'x' | 'y'>): TemplateResult {
  const [xMin, yMin, xMax, yMax] = survey.extent;
  const margin = survey.side / 50;
  const corners = polygonsOf('outline', survey.outline)
    .flat()
    .flatMap((ring) => [...ring, ring[0], [NaN, NaN]]);
  const [east, north] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  return plot({
    x: mapAxis(survey, 'Easting', [xMin - margin, xMax + margin]),
    y: mapAxis(survey, 'Northing', [yMin - margin, yMax + margin]),
    equal: true,
    height: MAP_HEIGHT,
    ...options,
    marks: [line(east, north, { color: colors.muted, width: 1 }), ...options.marks],
  });
}

/** Small dots that show on any colour of a map, in either theme. */
export function sampleDots({ x, y }: Survey): Mark {
  return dots(x, y, { radius: 1.5, color: '#fff', outline: '#0009' });
}

/** The range of the measurements, so that every map of a survey has the same colours. */
export function valueScale(survey: Survey, log = false): ColorScale {
  const domain = log ? (extent(survey.values) as [number, number]) : padded(survey.values, 0);
  return colorScale({ domain, log, label: valueLabel(survey) });
}

/** An axis that holds the measurements and any further values. */
export function valueAxis(survey: Survey, log: boolean, label = valueLabel(survey), more: Iterable<number> = []): Axis {
  const values = [...survey.values, ...more];
  if (!log) return { domain: padded(values), label };
  return { domain: [min(values)! / 1.15, max(values)! * 1.15], log, label, format: (value) => significant(value) };
}
