import { max, min, range, sort, sum } from 'd3-array';
import { fit, krigingWeights, predict } from '../../lib/index.js';
import {
  colors,
  dots,
  fixed,
  handles,
  label,
  padded,
  percent,
  plot,
  program,
  region,
  rule,
  segments,
  slider,
  type View,
} from '../kit/index.js';
import { distanceAxis } from '../survey/curves.js';
import { FAMILIES, families, modelOf, shapeOf, type Family } from '../survey/families.js';
import { MAP_HEIGHT, mapAxis, mapPlot } from '../survey/map.js';
import { MeuseFigure, meuseSettings } from '../survey/meuse.js';
import { valueText, type Survey } from '../survey/survey.js';
import { discRadius, weightDiscs } from './weight-marks.js';

const NEAREST = 6;

const defaults = {
  ...meuseSettings,
  family: 'spherical' as Family,
  /** The place to predict. Default: south-west of the middle, which on the Meuse is a gap between samples. */
  target: null as [number, number] | null,
  /** Nugget ÷ sill. Default: as fitted. */
  nuggetShare: null as number | null,
};

/** The rows that are not within `gap` of an earlier one that was kept, so that their labels do not collide. */
function apart(rows: number[], { x, y }: Survey, gap: number): number[] {
  const kept: number[] = [];
  for (const row of rows) {
    if (kept.every((other) => Math.abs(x[row] - x[other]) > 1.4 * gap || Math.abs(y[row] - y[other]) > 0.7 * gap))
      kept.push(row);
  }
  return kept;
}

/**
 * The weight of every sample in the prediction at one place. Its `data` needs x, y and a measurement.
 */
export class KrigingWeights extends MeuseFigure<typeof defaults> {
  readonly heading = 'Kriging weights';

  constructor() {
    super(defaults, { family: families, nuggetShare: { min: 0, max: 0.99 } });
  }

  /** The least-squares fit, with its sill divided as the reader asks. */
  get #shape() {
    const shape = shapeOf(this.leastSquares(this.state.family).fitted);
    const sill = shape.variance + shape.noiseVariance;
    const share = this.state.nuggetShare ?? shape.noiseVariance / sill;
    return { ...shape, share, variance: (1 - share) * sill, noiseVariance: share * sill };
  }

  protected draw(): View {
    const { survey, transform } = this;
    const { x, y, points, values, extent, side } = survey;
    const { family, nuggetShare } = this.state;
    const [west, south] = extent;
    const target = this.state.target ?? [west + 0.375 * (extent[2] - west), south + 0.25 * (extent[3] - south)];
    const [east, north] = target;
    const options = { ...modelOf(family, this.#shape), transform };
    const model = this.memo('model', [survey, transform, family, nuggetShare], () => fit(points, values, options));
    const weights = krigingWeights(model, target);
    const { mean, lower, upper } = predict(model, [target]);

    const rows = range(values.length);
    const distances = rows.map((row) => Math.hypot(x[row] - east, y[row] - north));
    const nearest = sort(rows, (row) => distances[row]).slice(0, NEAREST);
    const nearShare = sum(nearest, (row) => weights[row]);
    const negative = rows.filter((row) => weights[row] < 0);
    const reach = side / 10;
    const window = { x: [east - reach, east + reach], y: [north - reach, north + reach] } as const;
    const samples = dots(x, y, { radius: 1.2, color: colors.muted });
    const labelled = apart(
      sort(rows, (row) => -Math.abs(weights[row])).filter(
        (row) => Math.abs(weights[row]) >= 0.03 && distances[row] < 0.85 * reach,
      ),
      survey,
      reach / 4,
    );
    const signed = (sign: number) => distances.map((distance, row) => (sign * weights[row] > 0 ? distance : NaN));
    return {
      plots: [
        mapPlot(survey, {
          title: 'Choose a place',
          marks: [
            region(window),
            samples,
            ...weightDiscs(x, y, weights, 12).map((mark) => ({ ...mark, legend: undefined })),
            handles([east], [north], {
              color: colors.green,
              radius: 5,
              name: 'Target',
              label: 'Target',
              onMove: (_, ...place) => this.set({ target: place }),
            }),
          ],
          onPick: (...place) => this.set({ target: place }),
          hint: 'Drag the target, or click on the map.',
        }),
        plot({
          title: 'Close up',
          x: mapAxis(survey, 'Easting', window.x),
          y: mapAxis(survey, 'Northing', window.y),
          equal: true,
          height: MAP_HEIGHT,
          marks: [
            ...weightDiscs(x, y, weights, 24),
            samples,
            dots([east], [north], { color: colors.green, radius: 4 }),
            ...labelled.map((row) =>
              label(x[row], y[row], fixed(weights[row]), { anchor: 'middle', dy: -3 - discRadius(weights[row], 24) }),
            ),
          ],
        }),
        plot({
          title: 'Weight against distance',
          x: distanceAxis(survey, side / 3),
          y: { domain: padded([-0.05, 0.3, ...weights]), label: 'Weight' },
          height: MAP_HEIGHT,
          marks: [
            rule({ y: 0 }),
            segments(
              distances,
              distances.map(() => 0),
              distances,
              weights,
              { color: colors.muted, opacity: 0.5 },
            ),
            dots(signed(1), weights, { color: colors.blue, radius: 2.5 }),
            dots(signed(-1), weights, { color: colors.red, radius: 2, hollow: true }),
          ],
        }),
      ],
      summary:
        `The ${nearest.length} nearest samples carry ${percent(nearShare)} of the weight, and ${negative.length} of the ` +
        `${rows.length} have a negative one. The prediction is ${valueText(survey, mean[0])}, with a 95% interval for the ` +
        `surface itself from ${valueText(survey, lower[0])} to ${valueText(survey, upper[0])}.`,
      numbers: {
        total: sum(weights),
        nearShare,
        negative: negative.length,
        negativeTotal: sum(negative, (row) => weights[row]),
        greatest: max(weights),
        least: min(weights),
        prediction: mean[0],
      },
      warnings: model.warnings,
      code: () =>
        program(
          ['fit', 'krigingWeights', 'predict'],
          { points, values, options, target },
          `
          const model = fit(points, values, options);
          console.log(krigingWeights(model, target), predict(model, [target]).mean);`,
        ),
    };
  }

  protected override controls() {
    const range = { min: 0, max: 0.99, step: 0.01, format: percent };
    return [
      this.choice('family', 'Curve', FAMILIES),
      slider('Nugget ÷ sill', this.#shape.share, (nuggetShare) => this.set({ nuggetShare }), range),
      this.newSample(),
    ];
  }
}
