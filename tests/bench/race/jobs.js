// The jobs of the race. `lead` is the goal: the fastest peer's time divided by kriglet's.
// A fast wrong answer does not count: `right` compares an answer with a peer's, and `sound` checks it without one.
import { cells, survey } from './fields.js';
import { logLikelihood } from './likelihood.js';

const known = { kernel: { type: 'exponential', variance: 1, lengthScale: 0.15 }, noiseVariance: 0.1 };
const square = (k, side) => k.grid({ extent: [0, 0, 1, 1], width: side, height: side });
const close = (a, b, tolerance) => a.length === b.length && b.every((v, i) => Math.abs(a[i] - v) <= tolerance);
const rms = (a, b) => Math.sqrt(b.reduce((sum, v, i) => sum + (a[i] - v) ** 2, 0) / b.length);
const asLikely = (ours, theirs) => ours.logLikelihood >= theirs.logLikelihood - 1e-3;
const asReported = (k, model, { x, y }) => Math.abs(logLikelihood(model, x, y) - model.logLikelihood) < 1e-5;
const misses = (ours, theirs) =>
  theirs.mean.filter((v, i) => !close([ours.mean[i], ours.variance[i]], [v, theirs.variance[i]], 1e-6)).length;
const sameMap = (ours, theirs) => misses(ours, theirs) === 0;
const average = (values) => values.reduce((sum, v) => sum + v, 0) / values.length;
const asMap = (p) => ({ mean: p.mean, variance: p.observation.variance });
const onGrid = (data, side) => ({ ...data, side, targets: cells(side) });

export const jobs = {
  'small-fit': {
    about: 'fit 50 points in 1-D (RBF), predict 300 with bands',
    lead: 15,
    runs: 21,
    peers: ['sklearn', 'base-r'],
    input: (rng, size) => ({
      ...survey(rng, { n: 50 * size, dimensions: 1, nu: Infinity, noiseVariance: 0.04 }),
      targets: Array.from({ length: 300 }, (_, i) => [i / 299]),
    }),
    run(k, { x, y, targets }) {
      const model = k.fit(x, y, { kernel: { type: 'rbf' }, mean: 0 });
      k.predict(model, targets);
      return model;
    },
    right: asLikely,
    sound: asReported,
  },
  'survey-fit': {
    about: 'fit 120 points in 2-D (exponential)',
    lead: 6,
    runs: 21,
    peers: ['sklearn', 'base-r'],
    input: (rng, size) => survey(rng, { n: 120 * size }),
    run: (k, { x, y }) => k.fit(x, y, { kernel: { type: 'exponential' }, mean: 0 }),
    right: asLikely,
    sound: asReported,
  },
  'exact-fit': {
    about: 'fit 1,500 points in 2-D (Matérn 3/2), exact likelihood',
    lead: 4,
    peers: ['sklearn', 'fields'],
    input: (rng, size) => survey(rng, { n: 1500 * size, nu: 1.5 }),
    run: (k, { x, y }) => k.fit(x, y, { kernel: { type: 'matern', nu: 1.5 }, mean: 0, inference: 'exact' }),
    right: asLikely,
    sound: asReported,
  },
  'global-map': {
    about: 'ordinary kriging of 500 points onto 250 × 250 cells, with variance',
    lead: 2,
    peers: ['gstat', 'pykrige', 'sklearn'],
    input: (rng, size) => onGrid(survey(rng, { n: 500 * size }), 250),
    run: (k, { x, y, side }) => asMap(k.krige(x, y, square(k, side), known)),
    right: sameMap,
  },
  'web-map': {
    about: 'variogram, fit and surface of 300 stations on 400 × 400 cells',
    lead: 10,
    peers: ['kriging.js'],
    input(rng, size) {
      const data = onGrid(survey(rng, { n: 300 * size }), 400);
      return { ...data, sample: data.targets.filter((_, i) => i % 97 === 0).map(data.truth) };
    },
    run(k, { x, y, side }) {
      const { kernel, noiseVariance } = k.fitVariogram(k.variogram(x, y), { kernel: { type: 'exponential' } });
      return k.krige(x, y, square(k, side), { kernel, noiseVariance }, { uncertainty: false });
    },
    right(ours, theirs, { sample }) {
      const error = ({ mean }) =>
        rms(
          mean.filter((_, i) => i % 97 === 0),
          sample,
        );
      return error(ours) <= 1.08 * error(theirs);
    },
  },
  'local-map': {
    about: '50,000 points, the 32 nearest, onto 300 × 300 cells, with variance',
    lead: 6,
    peers: ['gstat'],
    input: (rng, size) => onGrid(survey(rng, { n: 50000 * size }), 300),
    run: (k, { x, y, side }) => asMap(k.krige(x, y, square(k, side), known, { nearest: 32 })),
    // Where the 32nd and 33rd neighbours are all but tied, gstat may take the other one.
    right: (ours, theirs) => misses(ours, theirs) <= 10,
  },
  variogram: {
    about: 'empirical variogram of 20,000 points',
    lead: 15,
    peers: ['gstat'],
    input: (rng, size) => survey(rng, { n: 20000 * size }),
    run: (k, { x, y }) => k.variogram(x, y, { cutoff: 0.45, bins: 15 }),
    right: (ours, theirs) => close(ours.gamma, theirs.gamma, 1e-8),
  },
  'leave-one-out': {
    about: 'leave-one-out cross-validation of 300 points',
    lead: 300,
    peers: ['gstat'],
    input: (rng, size) => survey(rng, { n: 300 * size }),
    run: (k, { x, y }) => k.crossValidate(k.fit(x, y, known)),
    right: sameMap,
  },
  classify: {
    about: 'fit 600 presence/absence points (Laplace, RBF)',
    lead: 3,
    peers: ['sklearn'],
    input(rng, size) {
      const { x, y } = survey(rng, { n: 600 * size, nu: Infinity, noiseVariance: 0.5 });
      return { x, y: y.map((v) => Number(v > 0)) };
    },
    run: (k, { x, y }) =>
      k.fit(x, y, { kernel: { type: 'rbf' }, likelihood: 'bernoulli', mean: 0, inference: 'exact' }),
    right: (ours, theirs) => asLikely(ours, theirs) && ours.logLikelihood < theirs.logLikelihood + 0.05,
  },
  simulate: {
    about: '10 conditional simulations of 200 points on 200 × 200 cells',
    lead: 5,
    peers: ['gstat'],
    input: (rng, size) => onGrid(survey(rng, { n: 200 * size }), 200),
    run: (k, { x, y, side }) => ({
      draws: k.simulate(k.fit(x, y, known), square(k, side), { draws: 10, seed: 1, scale: 'observation' }),
    }),
    right({ draws }, theirs) {
      const roughness = (some) => average(some.map((d) => rms(d.slice(1), d.slice(0, -1))));
      return Math.abs(roughness(draws) / roughness(theirs.draws) - 1) < 0.03;
    },
    sound(k, { draws }, { x, y, side }) {
      const { mean, variance } = asMap(k.krige(x, y, square(k, side), known));
      const z = draws.flatMap((d) => Array.from(d, (v, i) => (v - mean[i]) / Math.sqrt(variance[i])));
      const distinct = rms(draws[0], draws[1]) > Math.sqrt(average(variance));
      return (
        draws.length === 10 &&
        distinct &&
        Math.abs(average(z)) < 0.1 &&
        Math.abs(average(z.map((v) => v * v)) - 1) < 0.1
      );
    },
  },
  'large-fit': {
    about: 'fit 30,000 points (exponential, Vecchia, 30 neighbours)',
    lead: 10,
    peers: ['gpgp'],
    input: (rng, size) => survey(rng, { n: 30000 * size }),
    run: (k, { x, y }) => k.fit(x, y, { kernel: { type: 'exponential' }, inference: 'vecchia', neighbors: 30 }),
    right: (ours, theirs, { y }) => Math.abs(ours.logLikelihood - theirs.logLikelihood) <= 2e-3 * y.length,
    sound(k, { kernel, noiseVariance, logLikelihood: best }, { x, y }) {
      const at = (variance, noise) =>
        k.fit(x, y, { kernel: { ...kernel, variance }, noiseVariance: noise, inference: 'vecchia', neighbors: 30 })
          .logLikelihood;
      const atPeak = [0.95, 1.05].every(
        (f) => at(f * kernel.variance, noiseVariance) < best && at(kernel.variance, f * noiseVariance) < best,
      );
      return atPeak && Math.abs(noiseVariance / 0.1 - 1) < 0.2;
    },
  },
};
