import { deviation, extent, max, mean, range, sum } from 'd3-array';
import {
  fit,
  grid,
  gridAxes,
  KrigletError,
  krigingWeights,
  predict,
  semivariance,
  toVariogramModel,
  type Grid,
  type Model,
} from '../../lib/index.js';
import {
  band,
  colors,
  colorScale,
  line,
  padded,
  plot,
  program,
  ramps,
  raster,
  rule,
  significant,
  type View,
} from '../kit/index.js';
import { modelOf } from '../survey/families.js';
import { mapAxis, mapPlot, sampleDots, valueScale } from '../survey/map.js';
import { squaredUnit, withUnit, type Survey } from '../survey/survey.js';
import { TruthFigure, truthSettings, truthLimits } from './figure.js';

const NODES = 20;
const MOST_PLOTS = 1000;

const defaults = {
  ...truthSettings,
  show: 'prediction' as 'prediction' | 'variance',
  kriging: 'simple' as 'simple' | 'ordinary',
  /** The row of nodes under the transect, counted from the north. */
  row: 8,
};

/**
 * Kriging as a geostatistician writes it, from weights λ and semivariances γ alone. With a known mean μ, the prediction
 * is μ + Σ λᵢ (zᵢ − μ) and its variance is sill − Σ λᵢ (sill − γᵢ). An unknown mean adds a Lagrange multiplier, which
 * any one of the kriging equations gives: the first is used.
 */
function byVariogram({ x, y, values }: Survey, model: Model, nodes: Grid) {
  const { sill } = toVariogramModel(model);
  const known = typeof model.mean === 'number' ? model.mean : 0;
  const gammaFrom = (east: number, north: number, self = -1) =>
    semivariance(
      model,
      x.map((_, row) => (row === self ? 0 : Math.hypot(x[row] - east, y[row] - north) || 1e-100)),
    );
  const fromFirst = gammaFrom(x[0], y[0], 0);
  const axes = gridAxes(nodes);
  const results = [...axes.y].flatMap((north) =>
    Array.from(axes.x, (east) => {
      const [weights, gamma] = [krigingWeights(model, [east, north]), gammaFrom(east, north)];
      const weighted = (term: (row: number) => number) => sum(weights, (weight, row) => weight * term(row));
      const variance =
        model.mean === 'constant'
          ? weighted((row) => gamma[row] - fromFirst[row]) + gamma[0]
          : sill - weighted((row) => sill - gamma[row]);
      return { prediction: known + weighted((row) => values[row] - known), variance };
    }),
  );
  return { prediction: results.map((node) => node.prediction), variance: results.map((node) => node.variance) };
}

/**
 * One map by kriging and as a posterior mean, with variances a nugget apart. Its `data` needs x, y and a measurement,
 * in up to 1,000 rows.
 */
export class TwoRoutes extends TruthFigure<typeof defaults> {
  readonly heading = 'One map by two routes';

  constructor() {
    const row = { min: 1, max: NODES };
    super(defaults, { ...truthLimits, row, show: ['prediction', 'variance'], kriging: ['simple', 'ordinary'] });
  }

  protected draw(): View {
    const { survey, truth } = this;
    const { points, values } = survey;
    const { show, kriging } = this.state;
    if (values.length > MOST_PLOTS) {
      throw new KrigletError('limit-exceeded', `This figure takes up to ${MOST_PLOTS} rows.`);
    }
    const options = {
      ...modelOf('exponential', truth),
      mean: kriging === 'simple' ? truth.mean : ('constant' as const),
    };
    const layout = { extent: survey.extent, width: NODES, height: NODES };
    const nodes = grid(layout);
    const { kriged, posterior } = this.memo('maps', [survey, truth, kriging], () => {
      const model = fit(points, values, options);
      const { latent } = predict(model, nodes);
      return {
        kriged: byVariogram(survey, model, nodes),
        posterior: { prediction: latent.mean, variance: latent.variance },
      };
    });

    const every = range(NODES * NODES);
    const gaps = every.map((node) => kriged.variance[node] - posterior.variance[node]);
    const [leastRatio, greatestRatio] = extent(every, (node) =>
      Math.sqrt(kriged.variance[node] / posterior.variance[node]),
    );
    const [krigingLeast, krigingGreatest] = extent(kriged.variance);
    const [posteriorLeast, posteriorGreatest] = extent(posterior.variance);
    const mapGap = max(every, (node) => Math.abs(kriged.prediction[node] - posterior.prediction[node]))!;

    const varianceAxis = {
      domain: [0, padded(kriged.variance)[1]],
      label: withUnit('Variance', squaredUnit(survey)),
    } as const;
    const scale = show === 'variance' ? colorScale({ ...varianceAxis, ramp: ramps.uncertainty }) : valueScale(survey);
    const axes = gridAxes(nodes);
    const row = Math.round(this.state.row) - 1;
    const [upper, lower] = [kriged, posterior].map(({ variance }) => variance.slice(row * NODES, (row + 1) * NODES));
    const map = (title: string, layer: ArrayLike<number>) =>
      mapPlot(survey, {
        title,
        height: 270,
        marks: [
          raster(nodes, layer, scale, { pixelated: true }),
          sampleDots(survey),
          rule({ y: axes.y[row] }, { color: '#fff', dashed: true, width: 1.5 }),
        ],
      });
    return {
      plots: [
        map('Kriging, from the variogram', kriged[show]),
        map('The posterior, from the kernel', posterior[show]),
        plot({
          title: 'Variances along the dashed line',
          x: mapAxis(survey, 'Easting', [survey.extent[0], survey.extent[2]]),
          y: varianceAxis,
          height: 270,
          marks: [
            line(axes.x, upper, { color: colors.orange, label: 'Kriging: of a new measurement' }),
            line(axes.x, lower, { color: colors.blue, label: 'Posterior: of the surface itself' }),
            band(axes.x, lower, upper, { color: colors.muted, label: 'The nugget' }),
          ],
        }),
      ],
      summary:
        `At ${every.length} nodes the two predictions differ by at most ${significant(mapGap, 2)}. The variances differ ` +
        `by ${significant(mean(gaps)!)} at every node, and the nugget is ${significant(truth.noiseVariance)}.`,
      numbers: {
        nodes: every.length,
        mapGap,
        varianceGap: mean(gaps),
        varianceGapSd: deviation(gaps),
        krigingLeast,
        krigingGreatest,
        posteriorLeast,
        posteriorGreatest,
        leastRatio,
        greatestRatio,
      },
      code: () =>
        program(
          ['fit', 'grid', 'predict', 'krigingWeights'],
          { points, values, options, layout },
          `
          const model = fit(points, values, options);
          const { mean, latent, observation } = predict(model, grid(layout));
          console.log(observation.variance[0] - latent.variance[0]); // the nugget

          // The first node again, as a weighted sum of the measurements.
          const weights = krigingWeights(model, [${axes.x[0]}, ${axes.y[0]}]);
          const known = ${kriging === 'simple' ? 'options.mean' : '0'};
          console.log(mean[0], weights.reduce((sum, weight, row) => sum + weight * (values[row] - known), known));`,
        ),
    };
  }

  protected override controls() {
    return [
      this.choice('show', 'Maps show', { prediction: 'Prediction', variance: 'Variance' }),
      this.choice('kriging', 'The mean is', { simple: 'Known', ordinary: 'Estimated' }),
      this.truthSlider('noiseVariance'),
      this.slider('row', 'Row of the dashed line', { step: 1 }),
      this.newSample(),
    ];
  }
}
