// A prediction, as a map or as a curve.
import { bisectCenter, extent } from 'd3-array';
import { band, colors, line, padded, percent, rule, significant } from '../../../figures/kit/index.js';
import type { Grid } from '../../../lib/index.js';
import { polygonsOf } from '../../../lib/mask.js';
import { colorScale, isolines, valueAt } from '../../../maps/index.js';
import type { Surface } from '../analysis/index.js';
import type { Study } from '../analysis/study.js';
import { typedNumber } from '../analysis/targets.js';
import { formatOf, isProbability, layerLabel, quantityOf } from '../labels.js';
import type { Display, LayerName } from '../settings.js';
import { NEUTRAL, specks } from './canvas.js';
import { type Chart, type Legend, lineAxis, mapOf, placeText } from './chart.js';
import { sampleText, spansRatios } from './data.js';

const CONTOURS = 8;

/** Whether a layer is in the units of the data. */
export const isValueLayer = (layer: LayerName) => layer !== 'sd' && layer !== 'exceedance';

function legendOf(study: Study, surface: Surface, layer: LayerName, { breaks: typed }: Display): Legend {
  const { roles } = study;
  const label = layerLabel(layer, roles, surface);
  const values = surface.layers[layer]!;
  if (layer === 'sd') return { label, scale: colorScale({ values, palette: 'magma' }), format: significant };
  if (layer === 'exceedance')
    return { label, scale: colorScale({ domain: [0, 1], palette: 'diverging' }), format: percent };
  const listed = typed
    .split(/,\s|[;\s]/)
    .filter(Boolean)
    .map((text) => typedNumber('Each class break', text)!);
  const breaks = listed.length > 0 ? [...new Set(listed)].sort((a, b) => a - b) : undefined;
  const span = isProbability(roles)
    ? { domain: [0, 1] as const }
    : { values, log: spansRatios(study, extent(values) as number[]) };
  return { label, scale: colorScale({ ...span, breaks }), format: formatOf(roles) };
}

/** The reader's own breaks, or round values along the legend. */
export const contourLevels = ({ scale }: Legend) =>
  scale.ticks(CONTOURS).filter((level) => scale.breaks || (level > scale.domain[0] && level < scale.domain[1]));

/** What is known at one target. */
function reading(study: Study, { layers, threshold }: Surface, layer: LayerName, at: (values: Float64Array) => number) {
  const format = isProbability(study.roles) ? percent : significant;
  const text = (name: LayerName) => format(at(layers[name]!));
  if (Number.isNaN(at(layers.estimate))) return 'outside the map';
  const own = {
    sd: `; standard deviation ${significant(at(layers.sd!))}`,
    exceedance: `; above ${threshold} with probability ${percent(at(layers.exceedance!))}`,
    simulation: layers.simulation && `; in this simulation ${text('simulation')}`,
  }[layer as string];
  return `${text('estimate')} (95% interval ${text('lower')} to ${text('upper')})${own ?? ''}`;
}

export function surfaceChart(study: Study, surface: Surface, display: Display): Chart {
  const { points } = surface.targets;
  const layer = surface.layers[display.layer] ? display.layer : 'estimate';
  return 'type' in points
    ? surfaceMap(study, surface, points, layer, display)
    : surfaceCurve(study, surface, points, layer, display);
}

function surfaceMap(study: Study, surface: Surface, cells: Grid, layer: LayerName, display: Display): Chart {
  const values = surface.layers[layer]!;
  const legend = legendOf(study, surface, layer, display);
  const { scale } = legend;
  const map = mapOf(study, display, cells.extent);
  const clip = surface.targets.gridOptions?.mask;
  const outline = clip ? polygonsOf('outline', clip).flatMap((rings) => rings.map((ring) => [...ring, ring[0]])) : [];
  const contours = display.contours ? isolines(values, cells, { breaks: contourLevels(legend), clip }).features : [];

  const read = (x: number, y: number, reach: number) => {
    const row = display.samples ? map.sampleNear(x, y, reach) : undefined;
    const here = reading(study, surface, layer, (each) => valueAt(each, cells, x, y));
    return `At ${placeText(study, [Number(x.toFixed(5)), y])}: ${here}.${row === undefined ? '' : ` ${sampleText(study, row)}.`}`;
  };
  const marks = [
    map.surface(values, cells, scale),
    map.paths(
      contours.flatMap(({ geometry }) => geometry.coordinates),
      '#0009',
      0.7,
    ),
    map.paths(outline, NEUTRAL, 1),
    display.samples && map.samples((row) => (isValueLayer(layer) ? scale.color(study.rates[row]) : '#222')),
  ];
  return {
    ...map.chart(legend, marks, read),
    height: 600,
    hint: 'Point at the map, or tap it, to read a value and its interval.',
  };
}

function surfaceCurve(study: Study, surface: Surface, x: Float64Array, layer: LayerName, display: Display): Chart {
  const { layers, prediction, threshold } = surface;
  const frame = {
    x: lineAxis(study, [x[0], x.at(-1)!]),
    height: 340,
    read: (at: number) =>
      `At ${placeText(study, [at])}: ${reading(study, surface, layer, (each) => each[bisectCenter(x, at)])}.`,
  };
  const title = layerLabel(layer, study.roles, surface);
  if (layer === 'sd')
    return {
      ...frame,
      title,
      y: { domain: padded([0, ...layers.sd!]), label: 'Standard deviation' },
      marks: [line(x, layers.sd!)],
    };
  if (layer === 'exceedance') {
    const y = { domain: [-0.02, 1.02] as const, label: 'Probability', format: (share: number) => percent(share) };
    return { ...frame, title, y, marks: [line(x, layers.exceedance!, { color: colors.red })] };
  }
  const { lower, upper, observation } = prediction;
  const outer = study.roles.kind === 'measurement' ? observation : prediction;
  return {
    ...frame,
    y: {
      domain: padded([study.rates, outer.lower, outer.upper].flatMap((each) => extent(each) as number[])),
      label: quantityOf(study.roles),
    },
    marks: [
      outer === observation && band(x, outer.lower, outer.upper, { opacity: 0.1, label: '95% of new samples' }),
      band(x, lower, upper, { opacity: 0.25, label: '95% interval of the true value' }),
      display.samples && specks(study.axes[0], study.rates, study.complete),
      line(x, layers.estimate, { label: 'Estimate' }),
      layer === 'simulation' &&
        line(x, layers.simulation!, { color: colors.orange, width: 1.5, label: 'One simulation' }),
      display.limit !== '' && rule({ y: threshold }, { dashed: true, color: colors.red, label: 'Limit' }),
    ],
  };
}
