import { crossValidate, fit, predict, prior, score, simulate } from 'kriglet';
import { describe, expect, test } from 'vitest';
import { denseKriging, expectation, normalCdf } from './dense.js';
import { average, expectClose, expectRefusal, known, range, sum, survey } from './support.js';

const { kernel } = known;
const data = survey(30, 1);
const { x } = data;
const [counts, successes, presences] = [data.counts(), data.successes(5), data.successes(1)];
const targets = survey(5, 2).x;

const logistic = (f) => 1 / (1 + Math.exp(-f));
const product = (count, factor) => range(count).reduce((total, i) => total * factor(i), 1);
const binomial = (link, trials) => (k, f) =>
  product(k, (i) => (trials - i) / (i + 1)) * link(f) ** k * link(-f) ** (trials - k);
const logFactorials = range(500).map((k) => sum(range(k).map((i) => Math.log(i + 1))));
const poisson = (k, f) => Math.exp(k * f - Math.exp(f) - logFactorials[k]);
/** With a dispersion of 1/2. */
const negativeBinomial = (k, f) => (k + 1) * logistic(f - Math.LN2) ** k * logistic(Math.LN2 - f) ** 2;

/** Laplace's approximation with an unknown mean: Newton's steps are ordinary kriging of working values. */
function denseLaplace(y, mass) {
  const h = 1e-3;
  const at = (i, f) => Math.log(mass(y[i], f));
  let [f, system] = [y.map(() => 0)];
  for (let step = 0; step < 12; step++) {
    const noise = f.map((value, i) => (h * h) / (2 * at(i, value) - at(i, value + h) - at(i, value - h)));
    const working = f.map((value, i) => value + (noise[i] * (at(i, value + h) - at(i, value - h))) / (2 * h));
    system = denseKriging(x, working, { noise });
    f = x.map((site, i) => f[i] + Math.max(-1, Math.min(1, system.mean(site) - f[i])));
  }
  return system;
}

describe.each([
  ['presences', { likelihood: 'bernoulli' }, presences, binomial(logistic, 1)],
  ['proportions', { likelihood: 'binomial', trials: 5 }, successes, binomial(logistic, 5)],
  [
    'probit proportions',
    { likelihood: { type: 'binomial', link: 'probit' }, trials: 5 },
    successes,
    binomial(normalCdf, 5),
  ],
  ['counts', { likelihood: 'poisson', exposure: 2 }, counts, (k, f) => poisson(k, f + Math.LN2)],
  ['dispersed counts', { likelihood: { type: 'negativeBinomial', dispersion: 0.5 } }, counts, negativeBinomial],
])('%s', (_, options, y, mass) => {
  const model = fit(x, y, { ...options, kernel, approximation: 'laplace' });
  const { trials, exposure } = options;
  const { latent, observation } = predict(model, targets, { trials, exposure, threshold: 0.5 });
  const outcomes = range(options.likelihood === 'bernoulli' ? 2 : trials ? trials + 1 : 500);
  const masses = outcomes.map((k) => expectation((f) => mass(k, f), latent.mean[0], latent.variance[0]));

  test('with an unknown mean, the latent posterior is that of a dense Newton iteration', () => {
    const dense = denseLaplace(y, mass);
    expectClose(latent.mean, targets.map(dense.mean), 1e-5);
    expectClose(
      latent.variance,
      targets.map((target) => dense.covariance(target)),
      1e-5,
    );
  });

  test('a new observation has the moments, quantiles and tail of the mixture', () => {
    const moment = (power) => sum(masses.map((p, k) => p * k ** power));
    const quantile = (p) => outcomes.find((k) => sum(masses.slice(0, k + 1)) >= p);
    expectClose(observation.mean[0], moment(1), 1e-4);
    expectClose(observation.variance[0], moment(2) - moment(1) ** 2, 1e-2);
    expect([observation.lower[0], observation.upper[0]]).toEqual([quantile(0.025), quantile(0.975)]);
    expectClose(observation.exceedance[0], 1 - masses[0], 1e-7);
    expectClose(score(model, [targets[0]], [1], { trials, exposure }).logScore, Math.log(masses[1]), 1e-7);
  });

  test('draws of new observations follow it too', () => {
    const draws = simulate(model, [targets[0]], { trials, exposure, scale: 'observation', draws: 10_000, seed: 1 });
    for (const k of [0, 1]) {
      const share = average(draws.map(([count]) => count === k));
      expect(Math.abs(share - masses[k])).toBeLessThan(4 * Math.sqrt((masses[k] * (1 - masses[k])) / 10_000));
    }
  });
});

test('a proportion equals its trials as presences at one site', () => {
  const single = fit(
    x.flatMap((site) => range(5).map(() => site)),
    successes.flatMap((k) => range(5).map((i) => i < k)),
    { kernel, likelihood: 'bernoulli' },
  );
  expectClose(
    predict(single, targets).mean,
    predict(fit(x, successes, { kernel, likelihood: 'binomial', trials: 5 }), targets).mean,
    1e-7,
  );
});

test('the averaged probability is right at a latent variance of 100', () => {
  const wide = prior({ kernel: { type: 'constant', variance: 100 }, mean: 3, likelihood: 'bernoulli' });
  expectClose(predict(wide, [0]).mean, [expectation(logistic, 3, 100)], 1e-8);
  expectClose(predict(wide, [0], { quadratureOrder: 1 }).mean, [logistic(3)]);
});

test('dispersion is estimated', () => {
  const sites = survey(300, 3).x;
  const truth = prior({
    kernel: { type: 'rbf', variance: 0.5, lengthScale: 0.3 },
    mean: 2,
    likelihood: { type: 'negativeBinomial', dispersion: 0.4 },
  });
  const [y] = simulate(truth, sites, { seed: 1, scale: 'observation' });
  expectClose(
    fit(sites, y, { kernel: { type: 'rbf' }, likelihood: 'negativeBinomial' }).likelihood.dispersion,
    0.4,
    0.25,
  );
});

test.each([
  [false, true],
  ['absent', 'present'],
  ['no', 'found'],
  ['birch', 'oak'],
])('of the labels %s and %s, the second is 1', (...labels) => {
  const options = { kernel, likelihood: 'bernoulli' };
  const named = presences.map((value) => labels[value]);
  const [model, coded] = [fit(x, named, options), fit(x, presences, options)];
  expect(model.labels).toEqual(labels);
  expect(score(model, x, named)).toEqual(score(coded, x, presences));
});

test('the scores of presences and of counts follow their definitions', () => {
  const classes = crossValidate(fit(x, presences, { kernel, likelihood: 'bernoulli' }));
  const p = Array.from(classes.mean);
  const [present, absent] = [1, 0].map((side) => p.filter((_, i) => presences[i] === side));
  expectClose(classes.brier, average(p.map((value, i) => (value - presences[i]) ** 2)));
  expectClose(classes.logLoss, -average(p.map((value, i) => Math.log(presences[i] ? value : 1 - value))), 1e-7);
  expectClose(classes.auc, average(present.flatMap((a) => absent.map((b) => a > b))));
  expectClose(sum(classes.reliability.map(({ count, observed }) => count * observed)), sum(presences));
  const rates = crossValidate(fit(x, counts, { kernel, likelihood: 'poisson' }));
  const squares = counts.map((count, i) => (count - rates.mean[i]) ** 2 / rates.variance[i]);
  expectClose(rates.dispersion, average(squares));
  expectClose(rates.dawidSebastiani, average(squares) + average(rates.variance.map(Math.log)));
});

test.each([
  ['a third label', { likelihood: 'bernoulli' }, ['a', 'b', 'a', 'c'], /y\[3\].*third class/],
  ['a third class', { likelihood: 'bernoulli' }, [0, 1, 2, 1], /y\[2\] is 2.*0 or 1/],
  ['a negative count', { likelihood: 'poisson' }, [0, NaN, -1, 1], /y\[2\] is -1/],
  ['a fraction of a count', { likelihood: 'negativeBinomial' }, [0, 1.5, 1, 1], /y\[1\] is 1.5.*exposure/],
  ['no exposure', { likelihood: 'poisson', exposure: [1, 1, 1, 0] }, [0, 1, 1, 1], /exposure\[3\] is 0/],
  ['too many successes', { likelihood: 'binomial', trials: 3 }, [0, 4, 1, 1], /y\[1\] is 4.*trials/],
  ['a fraction of a trial', { likelihood: 'binomial', trials: [3, 3, 2.5, 3] }, [0, 1, 1, 1], /trials\[2\] is 2.5/],
])('%s is refused by its row', (_, options, y, message) => {
  const sites = [4, 3, 2, 1];
  expectRefusal(() => fit(sites, y, options), 'invalid-input', message);
  const { likelihood, ...sizes } = options;
  const valid = typeof y[0] === 'string' ? ['a', 'b'] : [0, 1];
  const model = fit([1, 2], valid, { kernel, likelihood, trials: sizes.trials && 3 });
  expectRefusal(() => score(model, sites, y, sizes), 'invalid-input', message);
});
