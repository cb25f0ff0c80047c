import { max, mean as average, sum } from 'd3-array';
import { prior } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import {
  button,
  colors,
  dots,
  Figure,
  fixed,
  line,
  percent,
  plot,
  program,
  rounded,
  steps,
  type Job,
  type View,
} from '../kit/index.js';
import { stretchOf, transectOf, type Transect } from './transect.js';

const defaults = {
  /** The mean count on a plot. */
  expected: 0.5,
  variance: 2,
  seed: 1,
};

const SURVEYS = 60;

interface Totals {
  counted: number;
  /** The share of plots with a count of 0. */
  zeros: number;
  laplace: number;
  corrected: number;
}

/** The mean is unknown and estimated, which is what makes the counted total the right answer. */
async function totalsOf(
  { x, exposure }: Transect,
  y: Float64Array,
  options: worker.FitOptions & worker.Control,
): Promise<Totals> {
  const [laplace, corrected] = await Promise.all(
    (['laplace', 'corrected'] as const).map(async (approximation) => {
      const { mean } = await worker.krige(x, y, x, { ...options, exposure, approximation }, { exposure });
      return sum(mean);
    }),
  );
  return { counted: sum(y), zeros: average(y, (count) => Number(!count))!, laplace, corrected };
}

/**
 * Many mostly-zero surveys, on which plain Laplace expects more animals than were counted. Data: `x`, `y` and
 * optionally `exposure`, of which it keeps the plots.
 */
export class SparseCounts extends Figure<typeof defaults> {
  readonly heading = 'Laplace on sparse counts';

  constructor() {
    super(defaults, { expected: { min: 0.2, max: 20 }, variance: { min: 0.1, max: 4 } });
  }

  protected draw(): View {
    const { table } = this;
    const { expected, variance, seed } = this.state;
    const plots = this.memo('plots', [table], () => transectOf(table ?? { x: steps(0, 10, 80), y: steps(0, 0, 80) }));
    const { x, exposure } = plots;
    const kernel = { type: 'exponential', variance, lengthScale: rounded(stretchOf(plots).length / 30) } as const;
    const options = { likelihood: 'poisson', kernel } as const;
    const truth = { ...options, mean: Math.log(expected / (average(exposure) ?? 1)) - variance / 2 };
    const draws = { draws: SURVEYS, seed, exposure, scale: 'observation' } as const;
    const study = async ({ signal, report }: Job<Totals[]>) => {
      const surveys = await worker.simulate(prior(truth), x, { ...draws, signal });
      let rows: Totals[] = [];
      for (const [done, y] of surveys.entries()) {
        if (sum(y)) rows = [...rows, await totalsOf(plots, y, { ...options, signal })];
        await report((done + 1) / SURVEYS, rows);
      }
      return rows;
    };
    const rows = this.job(`Fitting ${SURVEYS} surveys`, [plots, expected, variance, seed], study) ?? [];
    const of = (key: keyof Totals) => rows.map((row) => row[key]);
    const [laplace, corrected] = (['laplace', 'corrected'] as const).map((key) => sum(of(key)) / sum(of('counted')));
    const zeros = average(of('zeros'));
    const most = 1.05 * (max(of('counted')) ?? 1 + 2 * expected * x.length);
    return {
      plots: plot({
        x: { domain: [0, most], label: `Total counted on the ${x.length} plots` },
        y: { domain: [0, Math.max(most, 1.05 * (max(of('laplace')) ?? 0))], label: 'Total that the fit expects' },
        marks: [
          line([0, most], [0, most], { color: colors.ink, width: 1, label: 'Exact' }),
          dots(of('counted'), of('laplace'), { color: colors.orange, hollow: true, label: 'Laplace' }),
          dots(of('counted'), of('corrected'), { color: colors.purple, label: 'Corrected' }),
        ],
      }),
      summary: rows.length
        ? `In ${rows.length} surveys ${percent(zeros!)} of the counts are zero. Laplace expects ${fixed(laplace)} times ` +
          `what was counted, and the corrected fit ${fixed(corrected)} times.`
        : 'No survey has been fitted yet.',
      numbers: rows.length ? { surveys: rows.length, plots: x.length, zeros, laplace, corrected } : {},
      code: () =>
        program(
          ['krige', 'prior', 'simulate'],
          { x, exposure, options },
          `
          const truth = prior({ ...options, mean: ${truth.mean} });
          const sum = (values) => values.reduce((a, b) => a + b, 0);
          const surveys = simulate(truth, x, { draws: ${SURVEYS}, seed: ${seed}, exposure, scale: 'observation' }).filter(sum);
          for (const approximation of ['laplace', 'corrected']) {
            const totals = surveys.map((y) => sum(krige(x, y, x, { ...options, exposure, approximation }, { exposure }).mean));
            console.log(approximation, sum(totals) / sum(surveys.map(sum)));
          }`,
        ),
    };
  }

  protected override controls() {
    return [
      this.slider('expected', 'Mean count a plot', { log: true }),
      this.slider('variance', 'Kernel variance', { step: 0.1 }),
      button('New surveys', () => this.set({ seed: this.state.seed + 1 })),
    ];
  }
}
