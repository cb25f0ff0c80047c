// Random calls of the public API: awkward data and any mix of options, half of them with a part replaced by junk.
import * as kriglet from 'kriglet';
import { random } from '../bench/race/fields.js';

const loop = { type: 'sum' };
loop.terms = [loop];

// prettier-ignore
const JUNK = [
  undefined, null, NaN, Infinity, -Infinity, 0, -0, -1, 0.5, 1, 2, 1e-300, 1e-130, 1e-30, 1e30, 1e59, 1e130, 1e300, 2 ** 31,
  2 ** 53, true, false, '', '1', 'constructor', '__proto__', '%s%n', '\ud800', 1n, Symbol('junk'), () => 1, [], [[]], [null],
  [1], ['a'], [[1, 2], [3]], Array(2 ** 32 - 1), {}, Object.create(null), { length: 3 }, { columns: [] }, { type: 'grid' },
  { start: 0 }, { min: 0, max: 0 }, { max: 1e-100 }, { min: 1e100 }, { warnings: [] }, loop, new Date(0), new Map(),
  new Float32Array(2), new BigInt64Array(2), new DataView(new ArrayBuffer(8)),
];

const SHAPES = { matern: 'nu', poweredExponential: 'power', rationalQuadratic: 'alpha', periodic: 'period' };
const SCALED = ['rbf', 'exponential', 'spherical', 'cubic', 'wendland', 'holeEffect', ...Object.keys(SHAPES)];

function dice(seed) {
  const { uniform, normal } = random(seed);
  const pick = (...choices) => choices[Math.floor(uniform() * choices.length)];
  const maybe = (chance, ...choices) => (uniform() < chance ? pick(...choices) : undefined);
  const list = (length, entry) => Array.from({ length }, (_, i) => entry(i));
  return { uniform, normal, pick, maybe, list };
}

/** A copy with one part, at any depth, replaced. */
function spoil(value, chance, replacement = () => chance.pick(...JUNK), depth = 0) {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || (depth > 0 && chance.uniform() < 0.25)) return replacement();
  const key = keys[Math.floor(chance.uniform() * keys.length)];
  const copy = 'length' in value ? Array.from(value) : { ...value };
  return Object.assign(copy, { [key]: spoil(value[key], chance, replacement, depth + 1) });
}

function scenario({ uniform, normal, pick, maybe, list }) {
  const rows = maybe(0.01, 160, 310) ?? pick(1, 2, 3, 4, 6, 9, 14, 25);
  const lonLat = maybe(0.1, true);
  const dimensions = lonLat ? 2 : pick(1, 1, 2, 2, 2, 2, 3, 4);
  const [span, origin] = lonLat ? [pick(1e-4, 20), pick(0, 70)] : [maybe(0.3, 1e-40, 1e-6, 1e5, 1e40) ?? 1, 0];
  const layout = pick(
    uniform,
    uniform,
    uniform,
    () => pick(0, 0.5, 1),
    () => pick(0, 1) + 1e-9 * uniform(),
  );
  const points = (count) => list(count, () => list(dimensions, () => origin + span * (maybe(0.01, NaN) ?? layout())));
  const likelihood = maybe(
    0.4,
    'bernoulli',
    { type: 'bernoulli', link: 'probit' },
    'binomial',
    'poisson',
    'negativeBinomial',
  );
  const transform = likelihood
    ? undefined
    : maybe(0.3, 'log', 'sqrt', 'boxCox', { type: 'boxCox', lambda: 0.3, shift: 1 });
  const size = likelihood ? 1 : (maybe(0.3, 1e-40, 1e-6, 1e6, 1e40) ?? 1);
  const most =
    likelihood === 'poisson' || likelihood === 'negativeBinomial'
      ? pick(2, 20, 1e6)
      : likelihood === 'binomial'
        ? 6
        : 2;
  const wave = pick(
    uniform,
    (i) => Math.sin(i) ** 2,
    () => 0.4,
    (i) => (i === 0 ? 0.9 : 0),
  );
  const values = (count) => list(count, (i) => (likelihood ? Math.floor(most * wave(i)) : size * wave(i)));

  const number = (unit) => unit * (maybe(0.15, 1e-12, 1e-4, 1e4, 1e12) ?? Math.exp(normal()));
  const anyParameter = (unit) =>
    pick(undefined, undefined, number(unit), { start: number(unit) }, { max: number(unit) });
  function kernel(parameter, depth = 0) {
    if (depth < 2 && maybe(0.15, true)) {
      return { type: pick('sum', 'product'), terms: list(pick(1, 2, 2), () => kernel(parameter, depth + 1)) };
    }
    const variance = maybe(0.02, 0) ?? parameter(size ** 2);
    const type = maybe(0.15, 'nugget', 'constant', 'linear', 'power') ?? pick(...SCALED);
    if (!SCALED.includes(type)) return { type, variance, power: type === 'power' ? pick(0.1, 1, 1.99) : undefined };
    const lengthScale =
      maybe(
        0.1,
        list(dimensions, () => parameter(span)),
      ) ?? parameter(span);
    const anisotropy = dimensions === 2 ? maybe(0.1, { angle: parameter(90), ratio: parameter(0.1) }) : undefined;
    return { type, variance, lengthScale, anisotropy, ...(type in SHAPES && { [SHAPES[type]]: parameter(0.7) }) };
  }
  const covariance = (parameter) => ({
    kernel: kernel(parameter),
    noiseVariance: likelihood ? undefined : (maybe(0.25, 0) ?? parameter(0.1 * size ** 2)),
  });
  const drift = maybe(
    0.15,
    (count) => list(count, normal),
    (count) => ({ soil: list(count, (i) => 'ab'[i % 2]) }),
  );
  const atRows = (count) => ({
    covariates: drift?.(count),
    trials:
      likelihood === 'binomial'
        ? pick(
            5,
            list(count, () => pick(5, 1e6)),
          )
        : undefined,
    exposure:
      most > 6
        ? maybe(
            0.5,
            list(count, () => number(1)),
          )
        : undefined,
  });
  const structure = { likelihood, transform, coordinates: lonLat && 'lonlat' };
  const fitOptions = {
    ...covariance(pick(number, anyParameter)),
    ...(!likelihood && maybe(0.1, { noiseVariance: list(rows, () => pick(0, number(size ** 2))) })),
    ...structure,
    ...atRows(rows),
    mean: maybe(0.4, 0, size, 'linear', 'quadratic'),
    estimator: maybe(0.3, 'reml'),
    approximation: likelihood && maybe(0.3, 'laplace', 'corrected'),
    ...maybe(0.3, { inference: 'vecchia', neighbors: pick(1, 3, 30) }),
  };
  const [x, y] = [points(rows), values(rows)];
  const [width, height] = maybe(0.03, [70, 65], [1, 300]) ?? [pick(1, 3), pick(1, 4)];
  const extent = [origin, origin, origin + span, origin + span];
  const count = width * height;
  const cells = {
    type: 'grid',
    extent,
    width,
    height,
    rows: 'linear',
    mask: maybe(0.2, Uint8Array.from(list(count, () => pick(0, 1)))),
  };
  const targets = dimensions === 2 ? pick(cells, points(count)) : points(count);
  const window = () => maybe(0.25, { nearest: pick(1, 3, 100) }, { maxDistance: span * pick(0.01, 0.5) });
  const predictOptions = {
    ...atRows(count),
    ...window(),
    level: maybe(0.2, 1e-9, 0.5, 1 - 1e-9),
    threshold: maybe(0.2, -1, 0, size),
    parameterUncertainty: maybe(0.1, true),
    ...maybe(
      0.4,
      { uncertainty: false },
      { covariance: count < 400 },
      { block: list(dimensions, () => span / 5) },
      { blockSize: 1 },
      { quadratureOrder: 3 },
      { conformal: { zScore: list(30, normal) } },
    ),
  };
  const axis = (path, unit) => ({ path, values: [number(unit), number(unit)] });
  const pairs = { mean: fitOptions.mean, coordinates: structure.coordinates, cutoff: maybe(0.7, span, 1e9 * span) };
  const dictionary = { convention: maybe(0.5, 'pykrige', 'gstools', 'scikit-gstat', 'kriging.js') };
  const model = () =>
    maybe(0.1, true) ? kriglet.prior({ ...covariance(number), ...structure }) : kriglet.fit(x, y, fitOptions);
  return {
    fit: () => [x, y, fitOptions],
    krige: () => [x, y, targets, fitOptions, predictOptions],
    selectModel: () => [x, y, { ...fitOptions, kernel: undefined, kernels: maybe(0.8, [fitOptions.kernel]) }],
    prior: () => [{ ...covariance(number), ...structure, mean: normal() }],
    predict: () => [model(), targets, predictOptions],
    simulate: () => [
      model(),
      targets,
      {
        ...atRows(count),
        seed: 1,
        scale: pick('latent', 'mean', 'observation'),
        ...pick({ draws: 2 }, { normals: list(count, normal) }),
      },
    ],
    crossValidate: () => [
      model(),
      {
        ...window(),
        folds: pick(
          'loo',
          2,
          list(rows, () => pick('a', 'b')),
          { blockSize: span / 2 },
        ),
      },
    ],
    score: () => [model(), targets, values(count), { ...atRows(count), ...window() }],
    profile: () => [
      model(),
      pick('kernel.variance', 'kernel.lengthScale', 'noiseVariance'),
      { values: maybe(0.7, [number(1)]) },
    ],
    likelihoodSurface: () => [
      model(),
      axis('kernel.variance', size ** 2),
      axis('kernel.lengthScale', span),
      { others: maybe(0.5, 'fixed') },
    ],
    standardErrors: () => [model()],
    krigingWeights: () => [model(), points(1)[0], { ...window(), covariates: drift?.(1) }],
    kernelWeights: () => [model()],
    saveModel: () => [model()],
    neighborSets: () => [x, { neighbors: pick(1, 5), coordinates: structure.coordinates }],
    variogram: () => [
      x,
      y,
      { ...pairs, transform, bins: maybe(0.5, 1, 200), estimator: maybe(0.3, 'cressie'), direction: maybe(0.2, 30) },
    ],
    variogramCloud: () => [x, y, { ...pairs, covariates: drift?.(rows) }],
    variogramMap: () => [x, y, { ...pairs, bins: pick(1, 4) }],
    fitVariogram: () => [
      kriglet.variogram(x, y, pairs),
      { ...covariance(anyParameter), weights: maybe(0.6, 'pairs', 'equal', 'pairsOverDistance') },
    ],
    semivariance: () => [covariance(number), [0, number(span)], { direction: maybe(0.3, 45) }],
    covariance: () => [covariance(number), [0, number(span)]],
    toVariogramModel: () => [covariance(number), dictionary],
    fromVariogramModel: () => [
      {
        ...pick({ model: 'matern', nu: number(1) }, { model: 'gaussian' }),
        partialSill: number(1),
        [pick('range', 'practicalRange')]: number(1),
        ...dictionary,
      },
    ],
    grid: () => [{ extent, ...pick({ width, height }, { cellSize: span / 3 }) }],
    standardNormals: () => [count, rows],
  };
}

/** A function's name and arguments. Making them may itself be refused. */
export function randomCall(seed) {
  const chance = dice(seed);
  const calls = scenario(chance);
  const name = chance.maybe(0.3, 'fit', 'predict', 'predict', 'simulate') ?? chance.pick(...Object.keys(calls));
  return [name, chance.pick(calls[name], () => spoil(calls[name](), chance))()];
}

/** A saved model that is cut, has a character changed, or has a part replaced, with or without a new checksum. */
export function randomFile(seed) {
  const chance = dice(seed);
  const { uniform, pick } = chance;
  const [model] = scenario(chance).saveModel();
  const text = kriglet.saveModel(model);
  const at = Math.floor(uniform() * text.length);
  const json = () =>
    pick(null, -1, 0, 1e300, 'x', [], {}, { float64: [1, 'a'] }, { number: 'NaN' }, { number: 'Infinity' });
  return pick(
    () => text.slice(0, at),
    () => text.slice(0, at) + pick('', '0', '-', '"', '[', '}', 'e9') + text.slice(at + 1),
    () => JSON.stringify(spoil(JSON.parse(text), chance, json)),
    () => kriglet.saveModel(spoil(model, chance)),
  )();
}
