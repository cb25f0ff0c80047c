import { max } from 'd3-array';
import {
  colors,
  dots,
  handles,
  line,
  type Mark,
  type PlotOptions,
  significant,
  steps,
} from '../../../figures/kit/index.js';
import { type EmpiricalVariogram, type Model, semivariance } from '../../../lib/index.js';
import { directionsOf, withDragged } from '../analysis/models.js';
import { draggable, rangeFactor } from '../analysis/parameters.js';
import type { Dragged } from '../settings.js';

const HUES = [colors.blue, colors.green];

export interface VariogramView {
  title: string;
  distanceLabel: string;
  cutoff: number;
  empirical: EmpiricalVariogram[];
  /** The axes follow the fitted model, and so stay still during a drag. */
  fitted?: Model;
  dragged?: Dragged;
  onDrag(dragged: Dragged): void;
}

export function variogramPlot(view: VariogramView): PlotOptions {
  const { empirical, fitted, dragged, cutoff } = view;
  const range = fitted ? (draggable(fitted)?.lengthScale ?? 0) * (rangeFactor(fitted) ?? 1) : 0;
  const end = Math.min(2.5 * cutoff, Math.max(1.05 * cutoff, 1.2 * range));
  const distances = steps(end / 1e4, end, 200);
  const directions = directionsOf(fitted);
  const curves = (model: Model) => directions.map((direction) => semivariance(model, distances, { direction }));
  const top =
    1.3 * (max([...empirical.map(({ gamma }) => gamma), ...(fitted ? curves(fitted) : [])], (each) => max(each)) || 1);
  const named = (text: string, index: number) =>
    directions[index] === undefined ? text : `${text}, towards ${Math.round(directions[index])}°`;

  const mostPairs = max(empirical, ({ pairs }) => max(pairs))!;
  const points = empirical.map(({ distance, gamma, pairs }, index): Mark => {
    const radius = (bin: number) => 2 + 3.5 * Math.sqrt(pairs[bin] / mostPairs);
    const color = empirical.length > 1 ? HUES[index] : colors.ink;
    return dots(distance, gamma, { color, radius, opacity: 0.75, label: named('Pairs of samples', index) });
  });
  const drawn = fitted ? curves(dragged ? withDragged(fitted, dragged) : fitted) : [];
  const grips = fitted && gripsOf(view, fitted, top);
  return {
    title: view.title,
    x: { domain: [0, end], label: view.distanceLabel },
    y: { domain: [0, top], label: 'Semivariance', format: (value) => significant(value) },
    marks: [
      ...points,
      ...drawn.map((gamma, index) => line(distances, gamma, { color: HUES[index], label: named('Model', index) })),
      grips,
    ],
    hint: grips && 'Drag the orange handles to change the model.',
  };
}

/** One handle holds the range and the sill, and for measurements another holds the nugget. */
function gripsOf({ dragged, cutoff, onDrag }: VariogramView, fitted: Model, top: number): Mark | undefined {
  const now = dragged ?? draggable(fitted);
  if (!now) return undefined;
  const factor = rangeFactor(fitted) ?? 1;
  const [range, sill] = [factor * now.lengthScale, now.variance + now.noiseVariance];
  const count = fitted.likelihood.type === 'gaussian' ? 2 : 1;
  const above = (value: number, floor: number) => Math.max(value - floor, top / 1000);
  return handles([range, 0].slice(0, count), [sill, now.noiseVariance].slice(0, count), {
    color: colors.orange,
    name: (index) => ['Range and sill', 'Nugget'][index],
    onMove: (index, x, y) =>
      onDrag(
        index === 0
          ? { ...now, lengthScale: Math.max(x, cutoff / 200) / factor, variance: above(y, now.noiseVariance) }
          : { ...now, noiseVariance: y, variance: above(sill, y) },
      ),
  });
}
