// Whether default fits to simulated presences and counts give probabilities and intervals that come true.
import { max, mean, range, rollups } from 'd3-array';
import { fit, predict, score } from 'kriglet';
import { logistic, randomFrom } from './fields.js';

const SITES = 100;
const UNSEEN = 50;

const designOf = (likelihood, level, variance) => ({
  likelihood,
  level,
  kernel: { type: 'matern', variance, lengthScale: 0.25 },
});

export const designs = {
  Bernoulli: designOf({ type: 'bernoulli' }, -0.5, 3),
  Poisson: designOf({ type: 'poisson' }, 2, 1),
  'Poisson, sparse': designOf({ type: 'poisson' }, -1, 1),
  'negative binomial': designOf({ type: 'negativeBinomial', dispersion: 0.4 }, 2, 1),
};

/** The unseen sites of each survey, with the truth and its prediction. */
function unseenSites({ likelihood, level, kernel }, surveys, widens) {
  const random = randomFrom(1);
  return range(surveys).flatMap((seed) => {
    const sites = random.sites(UNSEEN + SITES);
    const latent = random.field(kernel, sites, level);
    const observed = random.responses(likelihood, latent);
    const model = fit(sites.slice(UNSEEN), observed.slice(UNSEEN), { likelihood: likelihood.type });
    const targets = sites.slice(0, UNSEEN);
    const map = predict(model, targets);
    const widened = widens && predict(model, targets, { parameterUncertainty: true });
    const { pit } = score(model, targets, observed.slice(0, UNSEEN), { seed });
    const holds = ({ lower, upper }, values, i) => +(lower[i] <= values[i] && values[i] <= upper[i]);
    return range(UNSEEN).map((i) => ({
      truth: likelihood.type === 'bernoulli' ? logistic(latent[i]) : Math.exp(latent[i]),
      predicted: map.mean[i],
      band: holds(map.latent, latent, i),
      ...(widens && { widenedPredicted: widened.mean[i], widenedBand: holds(widened.latent, latent, i) }),
      interval: holds(map.observation, observed, i),
      pit: pit[i],
    }));
  });
}

/** The largest gap between the mean prediction and the mean outcome, over the tenths of the probability scale. */
function reliabilityGap(sites) {
  const gapOf = (tenth) => Math.abs(mean(tenth, ({ predicted, truth }) => predicted - truth));
  return max(
    rollups(sites, gapOf, ({ predicted }) => Math.floor(10 * predicted)),
    ([, gap]) => gap,
  );
}

export function calibration(design, surveys, widens = false) {
  const sites = unseenSites(design, surveys, widens);
  const average = (name) => mean(sites, (site) => site[name]);
  const shared = {
    predictedOverTrue: average('predicted') / average('truth'),
    bandCoverage: average('band'),
    ...(widens && {
      widenedOverTrue: average('widenedPredicted') / average('truth'),
      widenedCoverage: average('widenedBand'),
    }),
  };
  if (design.likelihood.type === 'bernoulli') return { ...shared, reliabilityGap: reliabilityGap(sites) };
  // Whole counts make an interval conservative. The randomised PIT is free of that.
  const pitCoverage = mean(sites, ({ pit }) => +(Math.abs(pit - 0.5) < 0.475));
  return { ...shared, intervalCoverage: average('interval'), pitCoverage };
}

export function* study() {
  for (const [name, design] of Object.entries(designs)) yield [name, calibration(design, 200, true)];
}
