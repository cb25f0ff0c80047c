// What `npm run bench` times. A case is [name, small size, growth, prepare], and runs at that size and at ten times it.
// `growth` is the factor in time that its arithmetic predicts. `prepare(api, n, seed)` returns the work to time.
import { asColumns, square, survey } from './inputs.js';

const [constant, linear, nLogN, quadratic, cubic] = [1, 10, 13, 100, 1000];
const known = { kernel: { type: 'exponential', variance: 1, lengthScale: 0.2 }, noiseVariance: 0.09 };
const exponential = { kernel: { type: 'exponential' } };
const vecchia = { ...exponential, inference: 'vecchia' };
const lags = (n) => Float64Array.from({ length: n }, (_, i) => i / n);

/** Times a call on a survey of n points. `arrange` gives the arguments, or changes the survey for them. */
const onSurvey =
  (name, options, arrange = ({ x, y }) => [x, y], layout) =>
  (api, n, seed) => {
    const args = arrange(survey(n, seed, layout));
    return () => api[name](...args, options);
  };
const fitting = (...rest) => onSurvey('fit', ...rest);

/** Times `work(api, model, n, data)`, with a model of `points` points, or of n. */
const onModel = (options, work, points) => async (api, n, seed) => {
  const data = survey(points ?? n, seed);
  const model = await api.fit(data.x, data.y, options);
  return () => work(api, model, n, data);
};
const mapping = (options, points = 300, fitOptions = known) =>
  onModel(fitOptions, (api, model, n) => api.predict(model, square(api, n), options), points);

const kernels = {
  ...Object.fromEntries(
    [
      'rbf',
      'exponential',
      'spherical',
      'cubic',
      'wendland',
      'holeEffect',
      'poweredExponential',
      'rationalQuadratic',
      'periodic',
      'power',
    ].map((type) => [type, { type }]),
  ),
  'matern 3/2': { type: 'matern' },
  'matern 1.3': { type: 'matern', nu: 1.3 },
  'matern, nu estimated': { type: 'matern', nu: {} },
  'sum of two': { type: 'sum', terms: [{ type: 'exponential' }, { type: 'rbf' }] },
  'product of two': { type: 'product', terms: [{ type: 'exponential' }, { type: 'rbf' }] },
  'sum with linear, constant, nugget': {
    type: 'sum',
    terms: ['rbf', 'linear', 'constant', 'nugget'].map((type) => ({ type })),
  },
  anisotropy: { type: 'exponential', anisotropy: {} },
  'a length-scale an axis': { type: 'exponential', lengthScale: [{}, {}] },
};

const likelihoods = {
  bernoulli: [{ likelihood: 'bernoulli' }, (data) => data.successes(1)],
  probit: [{ likelihood: { type: 'bernoulli', link: 'probit' } }, (data) => data.successes(1)],
  binomial: [{ likelihood: 'binomial', trials: 10 }, (data) => data.successes(10)],
  poisson: [{ likelihood: 'poisson' }, (data) => data.counts()],
  negativeBinomial: [{ likelihood: 'negativeBinomial' }, (data) => data.counts()],
};

const latentCases = ([name, [options, respond]]) => [
  [`fit: ${name}`, 40, cubic, fitting({ ...exponential, ...options }, (data) => [data.x, respond(data)])],
  [
    `predict: ${name}, cells`,
    2000,
    linear,
    async (api, n, seed) => {
      const data = survey(100, seed);
      const model = await api.fit(data.x, respond(data), { kernel: known.kernel, ...options });
      return () => api.predict(model, square(api, n));
    },
  ],
];

const onGlobe = ({ x, y }) => [x.map(([east, north]) => [160 + 40 * east, 50 + 30 * north]), y];
const positive = ({ x, y }) => [x, y.map(Math.exp)];
const axis = (path) => ({ path, values: lags(8).map((lag) => 0.1 + lag) });

const atPoints = (arrange) => async (api, n, seed) => {
  const { x, y } = survey(20, seed);
  const [model, targets] = [await api.fit(x, y, known), arrange(survey(n, seed + 1).x)];
  return () => api.predict(model, targets, { uncertainty: false });
};

const repeating = (work) => (api, n) => async () => {
  for (let i = 0; i < n; i++) await work(api, i / n);
};

export const cases = [
  ...Object.entries(kernels).map(([name, kernel]) => [`fit: ${name}`, 50, cubic, fitting({ kernel })]),
  ['fit: REML, quadratic trend', 50, cubic, fitting({ ...exponential, mean: 'quadratic', estimator: 'reml' })],
  ['fit: lonlat', 50, cubic, fitting({ ...exponential, coordinates: 'lonlat' }, onGlobe)],
  ['fit: Box-Cox', 50, cubic, fitting({ ...exponential, transform: 'boxCox' }, positive)],
  ...['scattered', 'clustered', 'gridded'].map((layout) => [
    `fit: Vecchia, ${layout}`,
    1000,
    nLogN,
    fitting(vecchia, undefined, layout),
  ]),
  ['fit: Vecchia, matern 1.3', 1000, nLogN, fitting({ ...vecchia, kernel: kernels['matern 1.3'] })],
  ['fit: Vecchia, lonlat', 1000, nLogN, fitting({ ...vecchia, coordinates: 'lonlat' }, onGlobe)],
  [
    'fit: Vecchia, poisson',
    300,
    nLogN,
    fitting({ ...vecchia, likelihood: 'poisson' }, (data) => [data.x, data.counts()]),
  ],
  ...Object.entries(likelihoods).flatMap(latentCases),
  ['selectModel', 30, cubic, onSurvey('selectModel', {})],
  ['prior: calls', 100, linear, repeating((api) => api.prior(known))],
  ['saveModel', 2000, linear, onModel(known, (api, model) => api.saveModel(model))],
  [
    'loadModel',
    2000,
    linear,
    async (api, n, seed) => {
      const text = await api.saveModel(await fitting(known)(api, n, seed)());
      return () => api.loadModel(text);
    },
  ],

  ['predict: cells', 5000, linear, mapping({})],
  ['predict: cells, means only', 20000, linear, mapping({ uncertainty: false })],
  [
    'predict: cells, matern 3/2',
    5000,
    linear,
    mapping({}, 300, { ...known, kernel: { ...known.kernel, type: 'matern' } }),
  ],
  [
    'predict: cells, matern 1.3',
    5000,
    linear,
    mapping({}, 300, { ...known, kernel: { ...known.kernel, type: 'matern', nu: 1.3 } }),
  ],
  ['predict: cells, 32 nearest', 5000, linear, mapping({ nearest: 32 }, 1000)],
  ['predict: cells, Vecchia', 3000, linear, mapping({}, 5000, { ...known, inference: 'vecchia' })],
  ['predict: cells, blocks', 1000, linear, mapping({ block: true })],
  ['predict: cells, parameter uncertainty', 1000, linear, mapping({ parameterUncertainty: true }, 300, exponential)],
  ['predict: cells, full covariance', 150, quadratic, mapping({ covariance: true })],
  ['predict: targets as rows', 20000, linear, atPoints((rows) => rows)],
  ['predict: targets as typed columns', 20000, linear, atPoints(asColumns)],
  [
    'predict: one point a call',
    100,
    linear,
    onModel(known, (api, model, n) => repeating((_, t) => api.predict(model, [[t, t]]))(api, n)(), 300),
  ],
  [
    'krige: points',
    50,
    quadratic,
    (api, n, seed) => onSurvey('krige', known, ({ x, y }) => [x, y, square(api, 10000)])(api, n, seed),
  ],
  [
    'simulate: cells, 10 draws',
    3000,
    nLogN,
    onModel(known, (api, model, n) => api.simulate(model, square(api, n), { draws: 10, seed: 1 }), 200),
  ],
  ['standardNormals', 100000, linear, (api, n, seed) => () => api.standardNormals(n, seed)],
  ['krigingWeights', 100, quadratic, onModel(known, (api, model) => api.krigingWeights(model, [0.5, 0.5]))],
  ['kernelWeights', 100, quadratic, onModel(known, (api, model) => api.kernelWeights(model))],
  ['neighborSets', 5000, nLogN, onSurvey('neighborSets', { neighbors: 30 }, ({ x }) => [x])],

  ['profile', 30, cubic, onModel(exponential, (api, model) => api.profile(model, 'kernel.lengthScale'))],
  [
    'likelihoodSurface',
    30,
    cubic,
    onModel(exponential, (api, model) =>
      api.likelihoodSurface(model, axis('kernel.lengthScale'), axis('noiseVariance')),
    ),
  ],
  ['standardErrors', 80, cubic, onModel(exponential, (api, model) => api.standardErrors(model))],
  ['crossValidate: leave-one-out', 100, cubic, onModel(known, (api, model) => api.crossValidate(model))],
  ['crossValidate: ten folds', 100, cubic, onModel(known, (api, model) => api.crossValidate(model, { folds: 10 }))],
  [
    'crossValidate: Vecchia',
    1000,
    nLogN,
    onModel({ ...known, inference: 'vecchia' }, (api, model) => api.crossValidate(model)),
  ],
  ['score', 100, cubic, onModel(known, (api, model, _, { x, y }) => api.score(model, x, y))],

  ['variogram', 1500, quadratic, onSurvey('variogram', {})],
  ['variogram: robust, one direction', 1000, quadratic, onSurvey('variogram', { estimator: 'cressie', direction: 30 })],
  ['variogram: lonlat', 1500, quadratic, onSurvey('variogram', { coordinates: 'lonlat' }, onGlobe)],
  ['variogramCloud', 200, quadratic, onSurvey('variogramCloud', {})],
  ['variogramMap', 800, quadratic, onSurvey('variogramMap', {})],
  [
    'fitVariogram: bins',
    15,
    linear,
    async (api, bins, seed) => {
      const empirical = await onSurvey('variogram', { bins })(api, 500, seed)();
      return () => api.fitVariogram(empirical, exponential);
    },
  ],
  ...['semivariance', 'covariance'].map((name) => [
    name,
    50000,
    linear,
    (api, n) => {
      const distances = lags(n);
      return () => api[name](known, distances);
    },
  ]),
  [
    'fromVariogramModel: calls',
    100,
    linear,
    repeating((api, t) => api.fromVariogramModel({ model: 'matern', nu: 1 + t, partialSill: 1, practicalRange: 2 })),
  ],
  ['toVariogramModel: calls', 100, linear, repeating((api) => api.toVariogramModel(known))],
  ['grid', 100000, constant, (api, n) => () => square(api, n)],
  ['gridAxes', 100000, Math.sqrt(10), (api, n) => () => api.gridAxes(square(api, n))],
];
