// The default fit and map just past the switch to Vecchia's approximation, against exact ones.
import { extent, max, mean } from 'd3-array';
import { fit, grid, predict } from 'kriglet';
import { randomFrom } from './fields.js';

const cells = grid({ extent: [0, 0, 1, 1], width: 60, height: 60 });

/** The kernel, and the noise's standard deviation or a likelihood. Each field has variance 1. */
const designs = [
  ['exponential', 0.3],
  ['matern', 1],
  ['matern', 0.01],
  ['rbf', 0.3],
  ['rbf', 0.01],
  ['matern', 'bernoulli'],
  ['exponential', 'poisson'],
];

export function* study() {
  const random = randomFrom(1);
  for (const [type, noise] of designs) {
    const likelihood = typeof noise === 'string' ? noise : 'gaussian';
    const outsideGap = ([east, north]) => Math.hypot(east - 0.4, north - 0.55) > 0.2;
    const x = random.sites(likelihood === 'gaussian' ? 2400 : 1850).filter(outsideGap);
    const truth = random.field({ type, variance: 1, lengthScale: 0.15 }, x);
    const y =
      likelihood === 'gaussian'
        ? truth.map((f) => f + noise * random.normal())
        : random.responses({ type: noise }, truth);
    const model = fit(x, y, { kernel: { type }, likelihood });
    if (model.inference !== 'vecchia') throw new Error('The design is not past the switch.');
    const { latent } = predict(model, cells);
    const exact = predict(fit(x, y, { kernel: { type }, likelihood, inference: 'exact' }), cells).latent;
    const errors = latent.mean.map((value, i) => Math.abs(value - exact.mean[i]));
    const widths = latent.variance.map((value, i) => Math.sqrt(value / exact.variance[i]));
    yield [
      `${type}, ${noise}`,
      {
        neighbors: model.neighbors,
        largestError: max(errors),
        rmsErrorInDeviations: Math.sqrt(mean(errors, (error, i) => error ** 2 / exact.variance[i])),
        widthRatio: extent(widths),
      },
    ];
  }
}
