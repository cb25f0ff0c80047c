// The observations, before any model.
import { bin, extent, max, median, sum, ticks } from 'd3-array';
import { bars, geometricSteps, padded, percent, significant } from '../../../figures/kit/index.js';
import { colorScale, extentOf } from '../../../maps/index.js';
import { spansOf, type Study } from '../analysis/study.js';
import { countOf, formatOf, isProbability, quantityOf } from '../labels.js';
import type { Display } from '../settings.js';
import { NEUTRAL, specks } from './canvas.js';
import { type Chart, lineAxis, mapOf } from './chart.js';

const BINS = 24;
const PRESENCE_COLORS = ['#b4bcc6', '#d55e00'];

const rangeOf = (values: Float64Array) => extent(values) as [number, number];

/** Whether colours and bins go by ratio. */
export const spansRatios = ({ roles }: Study, [low, high]: readonly number[]) =>
  !isProbability(roles) &&
  (roles.transform !== 'none' || roles.kind === 'count') &&
  roles.transform !== 'sqrt' &&
  low > 0 &&
  high > 5 * low;

export function sampleText({ roles, rows, values, sizes }: Study, row: number): string {
  const found =
    roles.kind === 'presence' ? ['absent', 'present'][values[row]] : `${roles.value} ${significant(values[row], 5)}`;
  return `Data row ${rows[row] + 1}: ${found}${sizes ? `, ${roles.size} ${significant(sizes[row])}` : ''}`;
}

export function samplesPlot(study: Study, display: Display): Chart {
  const { roles, axes, rates, complete } = study;
  const label = roles.kind === 'presence' ? roles.value : quantityOf(roles);
  if (roles.layout === 'line') {
    const x = lineAxis(study, padded(spansOf(study)[0]));
    return {
      title: 'The samples',
      x,
      y: { domain: padded(rangeOf(rates)), label },
      marks: [specks(axes[0], rates, complete)],
    };
  }
  const isPresence = roles.kind === 'presence';
  const scale = colorScale({
    values: rates,
    ...(isPresence ? { breaks: [0.5], palette: PRESENCE_COLORS } : { log: spansRatios(study, rangeOf(rates)) }),
  });
  const legend = { label, scale, format: isPresence ? () => 'absent | present' : formatOf(roles) };
  const map = mapOf(study, display, extentOf({ columns: spansOf(study) }, { padding: 0.04 }));
  const read = (x: number, y: number, reach: number) => {
    const row = map.sampleNear(x, y, reach);
    return row === undefined ? 'No sample here' : sampleText(study, row);
  };
  const chart = map.chart(legend, [map.samples((row) => scale.color(rates[row]), NEUTRAL)], read);
  return { ...chart, title: 'The samples', height: 340, hint: 'Point at a sample to find its row.' };
}

export function histogram(study: Study): Chart {
  const { roles, complete } = study;
  const values = complete.map((row) => (roles.kind === 'proportion' ? study.rates : study.values)[row]);
  const [low, high] = extent(values) as [number, number];
  const log = roles.kind === 'measurement' && spansRatios(study, [low, high]);
  const edges = log
    ? geometricSteps(low / 1.01, high * 1.01, BINS)
    : evenEdges(low, high, values.every(Number.isInteger));
  const counts = bin()
    .domain([edges[0], edges.at(-1)!])
    .thresholds(edges.slice(1, -1))(values)
    .map(({ length }) => length);
  const classes = roles.kind === 'presence' && {
    ticks: [0, 1],
    format: (value: number) => ['absent', 'present'][value],
  };
  const label = roles.kind === 'proportion' ? quantityOf(roles) : roles.value;
  return {
    title: 'Their values',
    x: { domain: [edges[0], edges.at(-1)!], label: log ? `${label}, on a log scale` : label, log, ...classes },
    y: { domain: [0, 1.05 * max(counts)!], label: 'Rows' },
    marks: [bars(edges.slice(0, -1), edges.slice(1), counts)],
  };
}

function evenEdges(low: number, high: number, areWhole: boolean): number[] {
  if (low === high || (areWhole && high - low <= 2 * BINS)) {
    return Array.from({ length: high - low + 2 }, (_, index) => low + index - 0.5);
  }
  const inner = ticks(low, high, BINS);
  const width = inner[1] - inner[0];
  return [...(inner[0] > low ? [inner[0] - width] : []), ...inner, inner.at(-1)! + width];
}

export function describeValues({ roles, complete, values }: Study): string {
  const used = complete.map((row) => values[row]);
  if (roles.kind === 'presence') {
    return `Present at ${sum(used).toLocaleString('en')} of ${countOf(used.length, 'site')} (${percent(sum(used) / used.length)}).`;
  }
  const [low, high, middle] = [...extent(used), median(used)].map((value) => significant(value!, 4));
  const zeros = used.filter((value) => value === 0).length / used.length;
  return `${countOf(used.length, 'value')} from ${low} to ${high}, with a median of ${middle}.${zeros >= 0.1 ? ` ${percent(zeros)} are zero.` : ''}`;
}
