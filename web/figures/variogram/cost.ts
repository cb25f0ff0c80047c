import { median, min } from 'd3-array';
import { fit, fitVariogram, prior, variogram } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import {
  button,
  dots,
  fixed,
  geometricSteps,
  line,
  plot,
  program,
  rule,
  significant,
  type Axis,
  type View,
} from '../kit/index.js';
import { formatted } from '../kit/numbers.js';
import { priorOptions, scatter } from '../survey/reserve.js';
import { TruthFigure, truthSettings, truthLimits } from './figure.js';
import { METHOD_COLORS, METHODS, searchOf } from './study.js';

const BINS = 15;
const REPEATS = 3;
const SIZES = [60, 120, 250, 500, 1000, 2000, 4000];

/** Up to this size a fit is timed on the page, since it takes less time than it may wait for a worker. */
const QUICK = 500;

const defaults = {
  ...truthSettings,
  /** The size at which operations are counted. */
  plots: 120,
  /** How often each optimiser evaluates its objective. The defaults are the published means, from R's `optim`. */
  likelihoodEvaluations: 122.78,
  squaresEvaluations: 317.94,
  /** The largest survey to time. */
  timed: 1000,
};

interface Timing {
  size: number;
  squares: number;
  likelihood: number;
  evaluations: number;
}

const scientific = (value: number) => formatted('.1e', value);
const powerOfTen = (value: number) => formatted('.0e', value).replace(/^1\s×\s/, '');

async function timed<Result>(work: () => Result | Promise<Result>): Promise<[number, Result]> {
  const start = performance.now();
  const result = await work();
  // A browser's clock is coarse, and a log axis has no place for zero.
  return [Math.max(0.1, performance.now() - start), result];
}

/**
 * The arithmetic that each estimator needs as a survey grows, counted and then timed. Its `data` needs x, y and a
 * measurement.
 */
export class FittingCost extends TruthFigure<typeof defaults> {
  readonly heading = 'What each estimator costs';

  constructor() {
    const evaluations = { min: 5, max: 500 };
    super(defaults, {
      ...truthLimits,
      plots: { min: 50, max: 10_000 },
      likelihoodEvaluations: evaluations,
      squaresEvaluations: evaluations,
      timed: SIZES,
    });
  }

  protected draw(): View {
    const { original: survey, truth, cutoff } = this;
    const { plots, likelihoodEvaluations, squaresEvaluations, seed } = this.state;
    const search = searchOf(survey, truth);
    const cholesky = (size: number) => size ** 3 / 3;
    const operations = {
      squares: (size: number) => (size * (size - 1)) / 2 + squaresEvaluations * BINS,
      likelihood: (size: number) => likelihoodEvaluations * cholesky(size),
    };
    const timings = this.#timings();

    const methods = Object.keys(METHODS) as (keyof typeof METHODS)[];
    const x: Axis = { domain: [45, 11_000], log: true, label: 'Plots' };
    const sizes = geometricSteps(...x.domain, 40);
    const timedSizes = timings.map(({ size }) => size);
    const last = timings.at(-1);
    const ratio = operations.likelihood(plots) / operations.squares(plots);
    return {
      plots: [
        plot({
          title: 'Counted',
          x,
          y: {
            domain: [1e3, 1e15],
            log: true,
            ticks: [1e3, 1e6, 1e9, 1e12, 1e15],
            format: powerOfTen,
            label: 'Operations for one fit',
          },
          marks: [
            rule({ x: plots }, { dashed: true }),
            ...methods.flatMap((method) => [
              line(sizes, sizes.map(operations[method]), { color: METHOD_COLORS[method], label: METHODS[method] }),
              dots([plots], [operations[method](plots)], { color: METHOD_COLORS[method], radius: 4 }),
            ]),
          ],
        }),
        plot({
          title: 'Timed, on your computer',
          x: { ...x, domain: [45, 1.15 * this.state.timed] },
          y: { domain: [0.08, 3 * Math.max(100, last?.likelihood ?? 0)], log: true, label: 'Time for one fit (ms)' },
          marks: methods.flatMap((method) => {
            const times = timings.map((timing) => timing[method]);
            const color = METHOD_COLORS[method];
            return [line(timedSizes, times, { color, label: METHODS[method] }), dots(timedSizes, times, { color })];
          }),
        }),
      ],
      summary:
        `At ${fixed(plots, 0)} plots the likelihood takes about ${scientific(operations.likelihood(plots))} operations and ` +
        `least squares ${scientific(operations.squares(plots))}: ${fixed(Number(ratio.toPrecision(3)), 0)} to one.` +
        (last
          ? ` Timed at ${fixed(last.size, 0)} plots, they took ${significant(last.likelihood, 2)} ms and ${significant(last.squares, 2)} ms.`
          : ''),
      numbers: {
        plots,
        ratio,
        likelihoodOperations: operations.likelihood(plots),
        squaresOperations: operations.squares(plots),
        growth: cholesky(5000) / cholesky(120),
        trillionsAt5000: operations.likelihood(5000) / 1e12,
        evaluations: median(timings, (timing) => timing.evaluations),
      },
      code: () =>
        program(
          ['prior', 'simulate', 'variogram', 'fitVariogram', 'fit'],
          { everywhere: scatter(survey.extent, this.state.timed).columns, truth: priorOptions(truth), search },
          `
          for (const size of [${SIZES.filter((size) => size <= this.state.timed).join(', ')}]) {
            const points = { columns: everywhere.map((column) => column.slice(0, size)) };
            const [field] = simulate(prior(truth), points, { seed: ${seed}, scale: 'observation' });
            const start = performance.now();
            fitVariogram(variogram(points, field, { cutoff: ${cutoff}, bins: ${BINS} }), search);
            const middle = performance.now();
            fit(points, field, { ...search, inference: 'exact' });
            console.log(size, middle - start, performance.now() - middle);
          }`,
        ),
    };
  }

  /** For each size, the quickest of a few fields on randomly scattered plots. */
  #timings(): Timing[] {
    const { original: survey, truth, cutoff } = this;
    const { seed, timed: largest } = this.state;
    const search = searchOf(survey, truth);
    const sizes = SIZES.filter((size) => size <= largest);
    const timings = this.job<Timing[]>('Timing fits', [survey, truth, seed, largest], async ({ signal, report }) => {
      let done: Timing[] = [];
      for (const size of sizes) {
        const points = scatter(survey.extent, size);
        const options = { draws: REPEATS, seed, scale: 'observation', signal } as const;
        const fields = await worker.simulate(prior(priorOptions(truth)), points, options);
        const runs: Timing[] = [];
        for (const field of fields) {
          const exact = { ...search, inference: 'exact' } as const;
          const [squares] = await timed(() => fitVariogram(variogram(points, field, { cutoff, bins: BINS }), search));
          const [likelihood, model] = await timed(() =>
            size <= QUICK ? fit(points, field, exact) : worker.fit(points, field, { ...exact, signal }),
          );
          runs.push({ size, squares, likelihood, evaluations: model.evaluations });
          await report((done.length + runs.length / REPEATS) / sizes.length, done);
        }
        const least = (key: keyof Timing) => min(runs, (run) => run[key])!;
        const evaluations = median(runs, (run) => run.evaluations)!;
        done = [...done, { size, squares: least('squares'), likelihood: least('likelihood'), evaluations }];
        await report(done.length / sizes.length, done);
      }
      return done;
    });
    return timings ?? [];
  }

  protected override controls() {
    const next = SIZES.find((size) => size > this.state.timed);
    const whole = { step: 1, format: (value: number) => fixed(value, 0) };
    return [
      this.slider('plots', 'Plots', { log: true, step: 10 }),
      this.slider('likelihoodEvaluations', 'Likelihood evaluations', whole),
      this.slider('squaresEvaluations', 'Least-squares evaluations', whole),
      button(`Time up to ${fixed(next ?? this.state.timed, 0)} plots`, () => this.set({ timed: next }), {
        disabled: !next,
      }),
      this.newSample('Time again'),
    ];
  }
}
