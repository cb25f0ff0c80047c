import { range, zip } from 'd3-array';
import { fit, fromVariogramModel, krigingWeights, predict, type VariogramModel } from '../../lib/index.js';
import { extentOf } from '../../maps/index.js';
import {
  choice,
  colors,
  column,
  Figure,
  fixed,
  handles,
  label,
  percent,
  plot,
  program,
  type Table,
  type View,
} from '../kit/index.js';
import { results } from '../survey/results.js';
import { discRadius, weightDiscs } from './weight-marks.js';

type Place = [x: number, y: number];

const LAYOUTS: Record<'screen' | 'cluster' | 'side', Place[]> = {
  screen: [
    [0.35, 0],
    [0.75, 0],
    [-0.38, 0.65],
    [-0.38, -0.65],
  ],
  cluster: [
    [0.6, 0],
    [0.55, 0.24],
    [0.55, -0.24],
    [-0.6, 0],
  ],
  side: [
    [0.2, 0],
    [0.5, 0],
    [0.8, 0],
  ],
};

const MODELS = { exponential: 'Exponential', spherical: 'Spherical', matern: 'Matérn 3/2', gaussian: 'Gaussian (RBF)' };

const MOST_SAMPLES = 12;

const defaults = {
  layout: 'screen' as keyof typeof LAYOUTS,
  /** The samples, once the reader has moved them. Default: the first rows of the data, or the layout. */
  samples: null as Place[] | null,
  target: [0, 0] as Place,
  model: 'exponential' as VariogramModel['model'],
  /** Nugget ÷ sill. */
  nuggetShare: 0,
  /** The plot is 2 across. */
  practicalRange: 3,
};

/** An author's places, centred and scaled to fill the plot. */
function placesIn(table: Table): Place[] {
  const places = zip(column(table, 'x', 0), column(table, 'y', 1))
    .filter((place) => place.every(Number.isFinite))
    .slice(0, MOST_SAMPLES);
  if (!places.length) return [];
  const [xMin, yMin, xMax, yMax] = extentOf(places);
  const unit = Math.max(xMax - xMin, yMax - yMin) / 1.6 || 1;
  return places.map(([x, y]) => [(x - (xMin + xMax) / 2) / unit, (y - (yMin + yMax) / 2) / unit]);
}

const letter = (row: number) => String.fromCharCode(65 + row);

/**
 * A few samples to arrange around a target, with their kriging weights beside those of inverse distance. Its `data`
 * needs x and y, and the first 12 rows are used.
 */
export class Screening extends Figure<typeof defaults> {
  readonly heading = 'Screening and clustering';

  constructor() {
    super(defaults, {
      layout: ['screen', 'cluster', 'side'],
      model: ['exponential', 'spherical', 'matern', 'gaussian'],
      nuggetShare: { min: 0, max: 0.99 },
      practicalRange: { min: 0.2, max: 6 },
    });
  }

  protected draw(): View {
    const { table } = this;
    const { layout, target, model: family, nuggetShare, practicalRange } = this.state;
    const samples = this.state.samples ?? (table ? placesIn(table) : LAYOUTS[layout]);
    const [x, y] = [0, 1].map((axis) => samples.map((place) => place[axis]));
    const curve = {
      model: family,
      nugget: nuggetShare,
      partialSill: 1 - nuggetShare,
      practicalRange,
      nu: family === 'matern' ? 1.5 : undefined,
    };
    // Weights do not depend on the measurements, so any will do.
    const values = range(samples.length);
    const model = samples.length ? fit(samples, values, fromVariogramModel(curve)) : undefined;
    const weights = model ? krigingWeights(model, target) : new Float64Array();
    const variance = model ? predict(model, [target]).observation.variance[0] : NaN;

    const distances = samples.map(([east, north]) => Math.hypot(east - target[0], north - target[1]));
    const closeness = distances.map((distance) => 1 / Math.max(distance, 1e-9) ** 2);
    const total = closeness.reduce((sum, value) => sum + value, 0);
    const axis = { domain: [-1, 1] } as const;
    return {
      plots: [
        plot({
          x: { ...axis, label: 'East (any unit)' },
          y: { ...axis, label: 'North' },
          equal: true,
          height: 340,
          marks: [
            ...weightDiscs(x, y, weights, 36),
            ...values.map((row) =>
              label(x[row], y[row], letter(row), {
                anchor: 'middle',
                dy: y[row] > 0.75 ? 20 : -5 - Math.max(5, discRadius(weights[row], 36)),
              }),
            ),
            handles(x, y, {
              radius: 4,
              name: (row) => `Sample ${letter(row)}`,
              onMove: (row, ...place) => this.set({ samples: samples.with(row, place) }),
              onRemove: (row) => this.set({ samples: samples.toSpliced(row, 1) }),
            }),
            handles([target[0]], [target[1]], {
              color: colors.green,
              name: 'Target',
              label: 'Target',
              onMove: (_, ...place) => this.set({ target: place }),
            }),
          ],
          onPick: (...place) => samples.length < MOST_SAMPLES && this.set({ samples: [...samples, place] }),
          hint: `Drag a sample or the target. Click to add a sample, up to ${MOST_SAMPLES}.`,
        }),
        results(
          ['Sample', 'Distance', 'Kriging weight', 'Inverse distance²'],
          values.map((row) => [letter(row), fixed(distances[row]), fixed(weights[row]), fixed(closeness[row] / total)]),
          { wide: false },
        ),
      ],
      summary: model
        ? `The kriging variance of a new measurement at the target is ${percent(variance, 1)} of the sill.`
        : 'There are no samples. Click on the plot to add one.',
      numbers: { ...Object.fromEntries(values.map((row) => [`weight${letter(row)}`, weights[row]])), variance },
      warnings: model?.warnings,
      code: () =>
        program(
          ['fromVariogramModel', 'fit', 'krigingWeights'],
          { samples, target, curve },
          `
          const anyValues = samples.map((_, row) => row);
          if (samples.length) console.log(krigingWeights(fit(samples, anyValues, fromVariogramModel(curve)), target));`,
        ),
    };
  }

  protected override controls() {
    const arrange = (layout: keyof typeof LAYOUTS) =>
      this.set({ layout, samples: this.table ? LAYOUTS[layout] : null, target: [0, 0] });
    return [
      choice('Start from', this.state.layout, arrange, { screen: 'A screen', cluster: 'A cluster', side: 'One side' }),
      this.choice('model', 'Curve', MODELS),
      this.slider('nuggetShare', 'Nugget ÷ sill', { step: 0.01, format: percent }),
      this.slider('practicalRange', 'Practical range', { step: 0.1 }),
    ];
  }
}
