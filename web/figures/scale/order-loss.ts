import { max, sum } from 'd3-array';
import * as worker from '../../worker/index.js';
import { colors, dots, line, plot, program, significant, type Job, type View } from '../kit/index.js';
import { results } from '../survey/results.js';
import type { Survey } from '../survey/survey.js';
import { LandscapeFigure, landscapeLimits, landscapeSettings } from './landscape.js';
import { NEIGHBOR_AXIS } from './marks.js';
import { conditioning, orders, ORDERS, type Conditioning, type Order } from './orders.js';

const COUNT = 300;
const TRIED = [1, 2, 5, 10, 20, 30];
const TABULATED = [5, 10, 30];
const FLOOR = 1e-4;
const COLORS = { maxMin: colors.blue, random: colors.green, sweep: colors.orange };

type Losses = Record<Order, number[]>;
type Options = worker.FitOptions & worker.Control & { mean: number };

/** The sum, over all points but the first, of the log of the variance that is left given the point's neighbours. */
async function logVariances({ x, y }: Survey, { rows, sets }: Conditioning, count: number, options: Options) {
  const place = (row: number) => [x[row], y[row]];
  const predictions = await Promise.all(
    sets.slice(1).map((set, index) => {
      const near = set.slice(0, count);
      return worker.krige(
        near.map(place),
        near.map(() => options.mean),
        [place(rows[index + 1])],
        options,
      );
    }),
  );
  return sum(predictions, ({ observation }) => Math.log(observation.variance[0]));
}

/**
 * What three orders lose against the exact model, as the neighbours grow. Data: `x`, `y` and a value, of which it
 * takes up to 300 random rows.
 */
export class OrderLoss extends LandscapeFigure<typeof landscapeSettings> {
  readonly heading = 'The information that each order loses';

  constructor() {
    super(landscapeSettings, landscapeLimits);
  }

  protected draw(): View {
    const { truth } = this;
    const { seed } = this.state;
    const survey = this.sample(COUNT);
    const { x, points } = survey;
    // The divergence is ½ Σ log(variance given the neighbours ÷ variance given all earlier points). The second
    // sum is a log determinant, which the likelihood of data that equals its mean gives at once.
    const study = async ({ signal, report }: Job<Losses>) => {
      const options = { ...truth, signal };
      const { logLikelihood } = await worker.fit(
        points,
        x.map(() => truth.mean),
        options,
      );
      const first = Math.log(truth.kernel.variance + truth.noiseVariance);
      const sets = orders.map((order) => conditioning(survey, order, max(TRIED)!, seed));
      const losses: Losses = { maxMin: [], random: [], sweep: [] };
      for (const [done, count] of TRIED.entries()) {
        for (const [index, order] of orders.entries()) {
          const total = first + (await logVariances(survey, sets[index], count, options));
          losses[order].push(Math.max(0, logLikelihood + (total + x.length * Math.log(2 * Math.PI)) / 2));
          await report((done + (index + 1) / orders.length) / TRIED.length, { ...losses });
        }
      }
      return losses;
    };
    const losses = this.settledJob('Conditioning every point', [survey, truth], study);
    const lossAt = (order: Order, count: number) => losses?.[order][TRIED.indexOf(count)];
    const text = (order: Order, count: number) => significant(lossAt(order, count) ?? NaN, 2);
    const curve = (order: Order) => {
      const values = TRIED.map((count) => Math.max(FLOOR, lossAt(order, count) ?? NaN));
      const color = COLORS[order];
      return [
        line(TRIED, values, { color, dashed: order === 'random', label: ORDERS[order] }),
        dots(TRIED, values, { color }),
      ];
    };
    return {
      plots: [
        plot({
          grow: 3,
          x: { ...NEIGHBOR_AXIS, domain: [0.9, 33] },
          y: { domain: [FLOOR / 1.5, 1000], log: true, label: 'Log-likelihood lost', ticks: [1e-4, 0.01, 1, 100] },
          marks: orders.flatMap(curve),
        }),
        results(
          ['Neighbours', ...TABULATED.map(String)],
          orders.map((order) => [ORDERS[order], ...TABULATED.map((count) => text(order, count))]),
          { wide: false },
        ),
      ],
      summary: `On ${x.length} points with 30 neighbours, max-min loses ${text('maxMin', 30)} and west to east ${text('sweep', 30)}.`,
      numbers: {
        count: x.length,
        ...Object.fromEntries(
          orders.flatMap((order) => TABULATED.map((count) => [order + count, lossAt(order, count)])),
        ),
      },
      code: () =>
        program(
          ['fit'],
          { points, options: truth },
          `
          // For data that equals its mean, the two log-likelihoods differ by exactly the divergence.
          const values = points.columns[0].map(() => options.mean);
          const exact = fit(points, values, { ...options, inference: 'exact' });
          for (const neighbors of [${TRIED.join(', ')}]) {
            const maxMin = fit(points, values, { ...options, inference: 'vecchia', neighbors });
            console.log(neighbors, exact.logLikelihood - maxMin.logLikelihood);
          }`,
        ),
    };
  }

  protected override controls() {
    return this.landscapeControls();
  }
}
