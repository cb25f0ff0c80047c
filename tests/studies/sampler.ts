// The exact posterior of a latent model by Hamiltonian Monte Carlo, with a flat prior on the mean.
import { mean } from 'd3-array';
import { choleskyRows, dot, logistic } from './fields.js';

/** log p(y | f) up to a constant, its slope in f, and the mean of y. */
const families = {
  bernoulli: () => ({
    logDensity: (y, f) => y * f - Math.log1p(Math.exp(f)),
    score: (y, f) => y - logistic(f),
    inverseLink: logistic,
  }),
  poisson: () => ({
    logDensity: (y, f) => y * f - Math.exp(f),
    score: (y, f) => y - Math.exp(f),
    inverseLink: Math.exp,
  }),
  negativeBinomial: ({ dispersion }) => ({
    logDensity: (y, f) => y * f - (y + 1 / dispersion) * Math.log1p(dispersion * Math.exp(f)),
    score: (y, f) => (y - Math.exp(f)) / (1 + dispersion * Math.exp(f)),
    inverseLink: Math.exp,
  }),
};

const WARM_UP = 300;

/** The posterior mean of the rate or probability at each target. */
export function sampledMap({ kernel, likelihood }, x, y, targets, random, draws) {
  const { logDensity, score, inverseLink } = families[likelihood.type](likelihood);
  // The state is the mean and standard normals z, and f = mean + L z is a row's product with it.
  const rows = choleskyRows(kernel, [...x, ...targets]).map((row) => Float64Array.of(1, ...row));
  const observed = rows.slice(0, x.length);
  const size = x.length + 1;
  const energy = (state, momentum) =>
    (dot(state, state) - state[0] ** 2 + dot(momentum, momentum)) / 2 -
    observed.reduce((sum, row, i) => sum + logDensity(y[i], dot(row, state)), 0);

  function kick(state, momentum, step) {
    for (let j = 1; j < size; j++) momentum[j] -= step * state[j];
    for (let i = 0; i < y.length; i++) {
      const row = observed[i];
      const push = step * score(y[i], dot(row, state));
      for (let j = 0; j < row.length; j++) momentum[j] += push * row[j];
    }
  }

  let state = new Float64Array(size);
  state[0] = Math.log(mean(y));
  let step = 0.05;
  const map = new Float64Array(targets.length);
  const unseen = rows.slice(x.length).map((row) => Math.hypot(...row.subarray(size)));
  for (let draw = -WARM_UP; draw < draws; draw++) {
    const next = state.slice();
    const momentum = state.map(random.normal);
    const before = energy(next, momentum);
    const leaps = Math.ceil(Math.min((1 + random.uniform()) / step, 200));
    for (let leap = 0; leap < leaps; leap++) {
      kick(next, momentum, leap === 0 ? step / 2 : step);
      for (let j = 0; j < size; j++) next[j] += step * momentum[j];
    }
    kick(next, momentum, step / 2);
    const isAccepted = Math.log(random.uniform()) < before - energy(next, momentum);
    if (isAccepted) state = next;
    if (draw < 0) step *= isAccepted ? 1.01 : 0.92;
    else
      for (const [t, spread] of unseen.entries())
        map[t] += inverseLink(dot(state, rows[x.length + t]) + spread * random.normal()) / draws;
  }
  return map;
}
