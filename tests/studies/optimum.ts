// Whether the default fit finds the highest maximum, against searches that use only the likelihood's value.
import { max, mean, range, variance } from 'd3-array';
import { fit } from 'kriglet';
import { randomFrom } from './fields.js';

const families = [
  { type: 'rbf' },
  { type: 'exponential' },
  { type: 'matern' },
  { type: 'matern', nu: 2.5 },
  { type: 'spherical' },
];

/** Nelder and Mead's simplex search: the greatest height that it reaches. */
function climb(height, start) {
  const at = (point) => ({ point, value: height(point) });
  let simplex = [start, ...start.map((_, axis) => start.with(axis, start[axis] + 0.7))].map(at);
  for (let step = 0; step < 300; step++) {
    simplex.sort((a, b) => b.value - a.value);
    const [best, worst, kept] = [simplex[0], simplex.at(-1), simplex.slice(0, -1)];
    if (best.value - worst.value < 2e-4) break;
    const centre = start.map((_, axis) => mean(kept, ({ point }) => point[axis]));
    const along = (share) => at(centre.map((value, axis) => value + share * (value - worst.point[axis])));
    let next = along(1);
    if (next.value > best.value) next = [next, along(2)].sort((a, b) => b.value - a.value)[0];
    if (next.value <= kept.at(-1).value) next = along(-0.5);
    const shrunk = ({ point }) => at(point.map((value, axis) => (value + best.point[axis]) / 2));
    simplex = next.value > worst.value ? [...kept, next] : simplex.map(shrunk);
  }
  return max(simplex, ({ value }) => value);
}

/** How far the default fit of one seeded data set lies below the best of `starts` searches within the same bounds. */
function shortfall(random, starts) {
  const pick = (choices) => choices[Math.floor(random.uniform() * choices.length)];
  const dimensions = pick([1, 2, 2]);
  const x = range(pick([20, 30, 50, 80, 120, 160])).map(() => range(dimensions).map(random.uniform));
  const truth = { type: pick(['rbf', 'exponential', 'matern']), variance: 1, lengthScale: pick([0.05, 0.1, 0.2, 0.5]) };
  const deviation = Math.sqrt(pick([1e-4, 0.01, 0.1, 0.3, 1]));
  const y = random.field(truth, x).map((f) => f + deviation * random.normal());
  const options = { kernel: pick(families), mean: pick([0, 'constant']) };
  const model = fit(x, y, options);

  function height(logs) {
    const [sill, lengthScale, noiseVariance] = model.estimated.map((bounds, i) =>
      Math.min(Math.max(Math.exp(logs[i]), bounds.min), bounds.max),
    );
    return fit(x, y, { ...options, kernel: { ...options.kernel, variance: sill, lengthScale }, noiseVariance })
      .logLikelihood;
  }
  const between = (low, high) => Math.log(low) + random.uniform() * Math.log(high / low);
  const spread = variance(y);
  const best = max(range(starts), () =>
    climb(height, [between(spread / 30, 10 * spread), between(0.005, 3), between(spread / 1e4, spread)]),
  );
  return { gap: best - model.logLikelihood, model };
}

export function* study() {
  for (const seed of [1, 2, 3]) {
    const random = randomFrom(seed);
    const outcomes = range(200).map(() => shortfall(random, 20));
    const gaps = outcomes.map(({ gap }) => gap).filter((gap) => gap > 0.01);
    const evaluations = mean(outcomes, ({ model }) => model.evaluations);
    yield [`200 data sets, seed ${seed}`, { reached: outcomes.length - gaps.length, gaps, evaluations }];
  }
}
