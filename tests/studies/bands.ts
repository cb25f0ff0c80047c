// How often a 95% band holds the function that made the data, with and without `parameterUncertainty`.
import { deviation, mean, range } from 'd3-array';
import { fit, predict } from 'kriglet';
import { cells, randomFrom } from './fields.js';

/** The gradient example's estimates, and its uniform sites with a gap. */
const gradient = (sites) => ({
  kernel: { type: 'rbf', variance: 0.59 ** 2, lengthScale: 0.24 },
  noiseVariance: 0.18 ** 2,
  sites: (random) =>
    range(sites)
      .map(() => [random.uniform()])
      .filter(([x]) => x < 0.52 || x > 0.68),
  targets: range(41).map((i) => [i / 40]),
});

/** The forest reserve example's parameters. */
const reserve = (sites) => ({
  kernel: { type: 'exponential', variance: 4, lengthScale: 2.5 },
  noiseVariance: 0.8,
  sites: (random) => random.sites(sites, 20),
  targets: cells(6, 20),
});

export const designs = {
  gradient: gradient(58),
  'gradient, 20 sites': gradient(20),
  'gradient, noise sd 1': { ...gradient(58), noiseVariance: 1 },
  'reserve, 40 sites': reserve(40),
  'reserve, 120 sites': reserve(120),
  'reserve, 450 sites': reserve(450),
};

export function bandCoverage({ kernel, noiseVariance, sites, targets }, surveys, seed = 1) {
  const random = randomFrom(seed);
  const outcomes = range(surveys).map(() => {
    const x = sites(random);
    const truth = random.field(kernel, [...targets, ...x]);
    const y = truth.slice(targets.length).map((f) => f + Math.sqrt(noiseVariance) * random.normal());
    const model = fit(x, y, { kernel: { type: kernel.type } });
    const bands = {
      known: predict(fit(x, y, { kernel, noiseVariance }), targets),
      plugIn: predict(model, targets),
      widened: predict(model, targets, { parameterUncertainty: true }),
    };
    const covered = ({ lower, upper }) => mean(lower, (_, i) => +(lower[i] <= truth[i] && truth[i] <= upper[i]));
    const width = ({ lower, upper }) => mean(lower, (_, i) => upper[i] - lower[i]);
    return {
      ...Object.fromEntries(Object.entries(bands).map(([name, band]) => [name, covered(band)])),
      widening: width(bands.widened) / width(bands.plugIn),
    };
  });
  return {
    surveys,
    ...Object.fromEntries(Object.keys(outcomes[0]).map((name) => [name, mean(outcomes, (each) => each[name])])),
    standardError: deviation(outcomes, (each) => each.widened) / Math.sqrt(surveys),
  };
}

export function* study() {
  const surveys = [2000, 1000, 1000, 1000, 300, 50];
  for (const [i, [name, design]] of Object.entries(designs).entries()) yield [name, bandCoverage(design, surveys[i])];
}
