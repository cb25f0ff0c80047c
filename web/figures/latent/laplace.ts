import { max, sum } from 'd3-array';
import { fit, predict } from '../../lib/index.js';
import {
  band,
  colors,
  column,
  Figure,
  line,
  percent,
  plot,
  program,
  significant,
  slider,
  steps,
  type View,
} from '../kit/index.js';
import { results } from '../survey/results.js';
import { bell, LATENT_LABELS, throughLink } from './link.js';

type Response = 'presence' | 'count';

const defaults = {
  response: 'presence' as Response,
  /** Default: the number of rows in the author's table, or else 1. */
  visits: null as number | null,
  /** Visits with a presence, or animals in all. Default: the total of the author's table, or else 1. */
  found: null as number | null,
  variance: 9,
};

const limits = {
  response: ['presence', 'count'] as Response[],
  visits: { min: 1, max: 1e6 },
  found: { min: 0, max: 1e6 },
  variance: { min: 0.1, max: 25 },
};

const METHODS = {
  laplace: { name: 'Laplace', color: colors.orange },
  corrected: { name: 'Corrected', color: colors.purple },
} as const;

/** What `latent` values make of the data, with no approximation: the yardstick for the library's answer. */
function bruteForce(latent: number[], response: Response, visits: number, found: number, variance: number) {
  const means = response === 'count' ? latent.map(Math.exp) : throughLink(latent, 'logit');
  const logLikelihood = latent.map((f, index) =>
    // For the logit, log(1 − p) = log p − f.
    response === 'count' ? found * f - visits * means[index] : visits * Math.log(means[index]) - (visits - found) * f,
  );
  const peak = max(logLikelihood)!;
  const likelihood = logLikelihood.map((value) => Math.exp(value - peak));
  const weights = latent.map((f, index) => likelihood[index] * bell(f, 0, variance));
  const total = sum(weights);
  const average = (values: number[]) => sum(values, (value, index) => value * weights[index]) / total;
  return {
    likelihood,
    density: weights.map((weight) => weight / total / (latent[1] - latent[0])),
    latentMean: average(latent),
    mean: average(means),
  };
}

/**
 * The exact posterior at a single site, beside the Gaussian that stands in for it. Data: a row a visit, with `y` its
 * presence or count.
 */
export class LaplaceSite extends Figure<typeof defaults> {
  readonly heading = 'The Laplace approximation at one site';

  constructor() {
    super(defaults, limits);
  }

  get #record() {
    const { table, state } = this;
    const y = table ? column(table, 'y', Object.keys(table).length - 1).filter(Number.isFinite) : [1];
    const visits = Math.round(state.visits ?? Math.max(1, y.length));
    const found = Math.round(state.found ?? sum(y));
    return { visits, found: state.response === 'count' ? found : Math.min(found, visits) };
  }

  protected draw(): View {
    const { response, variance } = this.state;
    const { visits, found } = this.#record;
    const counts = response === 'count';
    const options = {
      kernel: { type: 'constant', variance },
      mean: 0,
      ...(counts
        ? ({ likelihood: 'poisson', exposure: visits } as const)
        : ({ likelihood: 'binomial', trials: visits } as const)),
    } as const;
    const fits = (counts ? (['laplace', 'corrected'] as const) : (['laplace'] as const)).map((approximation) => {
      const { latent, mean } = predict(fit([0], [found], { ...options, approximation }), [0]);
      return { ...METHODS[approximation], latentMean: latent.mean[0], variance: latent.variance[0], mean: mean[0] };
    });
    const [laplace, corrected] = fits;
    const around = (deviations: number, count: number) => {
      const reach = deviations * Math.sqrt(laplace.variance);
      return steps(laplace.latentMean - reach, laplace.latentMean + reach, count);
    };
    const exactOn = (latent: number[]) => bruteForce(latent, response, visits, found, variance);
    const exact = exactOn(around(16, 321));
    const near = around(4.5, 161);
    const { density } = exactOn(near);
    const reach = Math.max(3 * Math.sqrt(variance), 1.2 * Math.abs(laplace.latentMean));
    const wide = steps(-reach, reach, 241);
    const label = counts ? 'Latent f (log of the rate)' : LATENT_LABELS.logit;
    const normal = (each: typeof laplace) =>
      near.map((f) => bell(f, each.latentMean, each.variance) / Math.sqrt(2 * Math.PI * each.variance));
    const quantity = counts ? 'Rate' : 'Probability';
    const errorOf = ({ mean }: typeof laplace) => mean / exact.mean - 1;
    return {
      plots: [
        plot({
          title: 'What is multiplied',
          x: { domain: [-reach, reach], label },
          y: { domain: [0, 1.08], label: 'Share of the peak' },
          marks: [
            line(
              wide,
              wide.map((f) => bell(f, 0, variance)),
              { color: colors.green, dashed: true, label: 'Prior' },
            ),
            line(wide, exactOn(wide).likelihood, { color: colors.ink, label: 'Likelihood' }),
          ],
        }),
        plot({
          title: 'The product, and its stand-in',
          x: { domain: [near[0], near.at(-1)!], label },
          y: { domain: [0, 1.08 * max([...density, ...fits.flatMap(normal)])!], label: 'Posterior density' },
          marks: [
            band(
              near,
              near.map(() => 0),
              density,
              { opacity: 0.35, label: 'Exact' },
            ),
            ...fits.map((each) =>
              line(near, normal(each), { color: each.color, dashed: each === corrected, label: each.name }),
            ),
          ],
        }),
        results(
          ['Posterior', 'Mean of f', quantity, 'Its error'],
          [
            ['Exact', significant(exact.latentMean), significant(exact.mean), ''],
            ...fits.map((each) => [
              each.name,
              significant(each.latentMean),
              significant(each.mean),
              (errorOf(each) > 0 ? '+' : '') + percent(errorOf(each), 1),
            ]),
          ],
        ),
      ],
      summary:
        `${counts ? `A total count of ${found} in` : `Present on ${found} of`} ${visits} visit${visits === 1 ? '' : 's'}. ` +
        `The exact ${quantity.toLowerCase()} is ${significant(exact.mean)}, and Laplace's is ${significant(laplace.mean)}.`,
      numbers: {
        exact: exact.mean,
        laplace: laplace.mean,
        laplaceError: errorOf(laplace),
        correctedError: corrected && errorOf(corrected),
      },
      code: () =>
        program(
          ['fit', 'predict'],
          { options },
          `
          for (const approximation of ['laplace'${counts ? ", 'corrected'" : ''}]) {
            const { latent, mean } = predict(fit([0], [${found}], { ...options, approximation }), [0]);
            console.log(approximation, latent.mean[0], latent.variance[0], mean[0]);
          }`,
        ),
    };
  }

  protected override controls() {
    const { visits, found } = this.#record;
    const counts = this.state.response === 'count';
    return [
      this.choice('response', 'Record', { presence: 'Presence', count: 'Count' }),
      slider('Visits', visits, (value) => this.set({ visits: value }), { min: 1, max: Math.max(30, visits), step: 1 }),
      slider(counts ? 'Total count' : 'Visits with a presence', found, (value) => this.set({ found: value }), {
        min: 0,
        max: counts ? Math.max(30, found) : visits,
        step: 1,
      }),
      this.slider('variance', 'Prior variance', { log: true }),
    ];
  }
}
