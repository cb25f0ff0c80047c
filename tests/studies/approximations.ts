// Laplace's approximation and its correction against the exact posterior, with an estimated mean.
import { extent, max, mean, range, sum } from 'd3-array';
import { fit, predict } from 'kriglet';
import { cells, randomFrom } from './fields.js';
import { sampledMap } from './sampler.js';

const designOf = (likelihood, level, variance, lengthScale, type = 'matern') => ({
  likelihood,
  level,
  kernel: { type, variance, lengthScale },
});
const poisson = { type: 'poisson' };
const bernoulli = { type: 'bernoulli' };

export const designs = {
  'Poisson, variance 1': designOf(poisson, -1.5, 1, 0.2),
  'Poisson, variance 2': designOf(poisson, -2.5, 2, 0.2),
  'Poisson, variance 2, rough': designOf(poisson, -2.5, 2, 0.1, 'exponential'),
  'Poisson, variance 4': designOf(poisson, -3, 4, 0.2),
  'Poisson, variance 2, kernel estimated': { ...designOf(poisson, -2.5, 2, 0.2), isEstimated: true },
  'negative binomial, variance 1': designOf({ type: 'negativeBinomial', dispersion: 1 }, -1.5, 1, 0.2),
  'negative binomial, variance 2': designOf({ type: 'negativeBinomial', dispersion: 0.5 }, -2.5, 2, 0.2),
  'negative binomial, variance 4': designOf({ type: 'negativeBinomial', dispersion: 0.5 }, -3, 4, 0.2),
  'Bernoulli, variance 1': designOf(bernoulli, 0, 1, 0.2),
  'Bernoulli, variance 4': designOf(bernoulli, 0, 4, 0.2),
  'Bernoulli, variance 4, rare': designOf(bernoulli, -3, 4, 0.2),
  'Bernoulli, variance 16': designOf(bernoulli, 0, 16, 0.2),
};

const targets = cells(10);

/** A survey of 80 plots, at least 3 of them occupied, and its map by each method. */
export function mapsOf(design, random, draws) {
  const { likelihood, level, isEstimated } = design;
  const x = random.sites(80);
  const y = random.responses(likelihood, random.field(design.kernel, x, level));
  if (sum(y, Math.sign) < 3) return mapsOf(design, random, draws);
  const { kernel } = isEstimated ? fit(x, y, { likelihood }) : design;
  const by = (approximation) => predict(fit(x, y, { kernel, likelihood, approximation }), targets).mean;
  const exact = sampledMap({ kernel, likelihood }, x, y, targets, random, draws);
  return { zeros: 1 - mean(y, Math.sign), exact, laplace: by('laplace'), corrected: by('corrected') };
}

export function* study() {
  for (const [name, each] of Object.entries(designs)) {
    const random = randomFrom(1);
    const surveys = range(8).map(() => mapsOf(each, random, 4000));
    for (const method of ['laplace', 'corrected']) {
      const ratios = surveys.map((maps) => mean(maps[method]) / mean(maps.exact));
      const errors = surveys.flatMap((maps) => Array.from(maps.exact, (p, i) => Math.abs(maps[method][i] - p)));
      const [least, greatest] = extent(ratios);
      const figures = { zeros: mean(surveys, (maps) => maps.zeros), ratio: mean(ratios), least, greatest };
      const perCell = each.likelihood === bernoulli && { meanError: mean(errors), largestError: max(errors) };
      yield [`${name}, ${method}`, { ...figures, ...perCell }];
    }
  }
}
