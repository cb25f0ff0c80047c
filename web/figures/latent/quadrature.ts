import { max, range } from 'd3-array';
import { predict, prior, type PredictOptions } from '../../lib/index.js';
import {
  colors,
  dots,
  Figure,
  geometricSteps,
  line,
  plot,
  program,
  rule,
  significant,
  slider,
  type View,
} from '../kit/index.js';
import { bernoulli } from './link.js';
import { latentAt, placeLimits, placeSettings } from './transect.js';

const defaults = { variance: placeSettings.variance, at: placeSettings.at, nodes: 40 };

const RANGE = { min: 0.1, max: placeLimits.variance.max };
const VARIANCES = geometricSteps(RANGE.min, RANGE.max, 31);
const MEANS = range(0.25, 6, 0.5);

/** The default rule, which is the reference here, is only promised to be this close. */
const FLOOR = 1e-8;

const errorText = (error: number) => (error > FLOOR ? significant(error, 2) : `under ${significant(FLOOR)}`);

/** For each of `MEANS`, the averaged probability at each variance. A linear kernel has variance x² at x. */
function averaged(variances: number[], options: PredictOptions = {}): Float64Array[] {
  return MEANS.map((mean) => {
    const model = prior({ kernel: { type: 'linear', variance: 1 }, mean, likelihood: 'bernoulli' });
    return predict(model, variances.map(Math.sqrt), { ...options, uncertainty: false }).mean;
  });
}

function worstErrors(variances: number[], quadratureOrder: number, reference = averaged(variances)): number[] {
  const rule = averaged(variances, { quadratureOrder });
  return variances.map((_, at) =>
    Math.max(
      FLOOR,
      max(rule, (row, index) => Math.abs(row[at] - reference[index][at]))!,
    ),
  );
}

/** How far a Gauss–Hermite rule of fixed size can be trusted with the logit. Data: `x`, and `y` as 0 or 1. */
export class Quadrature extends Figure<typeof defaults> {
  readonly heading = 'The error of Gauss–Hermite quadrature';

  constructor() {
    super(defaults, { variance: RANGE, at: placeLimits.at, nodes: { min: 1, max: 100 } });
  }

  get #variance(): number {
    const { table } = this;
    const { variance, at } = this.state;
    return (
      variance ??
      this.memo('start', [table, at], () =>
        table ? Math.max(RANGE.min, latentAt(table, at, bernoulli('logit')).variance) : 4,
      )
    );
  }

  protected draw(): View {
    const nodes = Math.round(this.state.nodes);
    const variance = this.#variance;
    const reference = this.memo('reference', [], () => averaged(VARIANCES));
    const errors = this.memo('errors', [nodes], () => worstErrors(VARIANCES, nodes, reference));
    const plugIn = this.memo('plug-in', [], () => worstErrors(VARIANCES, 1, reference));
    const [[error], errorAt100] = [worstErrors([variance], nodes), errors.at(-1)!];
    const name = `${nodes} node${nodes === 1 ? '' : 's'}`;
    return {
      plots: plot({
        height: 220,
        x: { domain: [RANGE.min, RANGE.max], log: true, label: 'Latent variance σ²' },
        y: {
          domain: [FLOOR / 2, 1],
          log: true,
          label: 'Largest error in probability',
          ticks: [1e-8, 1e-6, 1e-4, 0.01, 1],
          format: (value) => significant(value),
        },
        marks: [
          rule({ x: variance }),
          line(VARIANCES, plugIn, { color: colors.orange, dashed: true, label: 'One node: the plug-in' }),
          line(VARIANCES, errors, { label: name }),
          dots([variance], [error], { color: colors.blue, radius: 4 }),
        ],
      }),
      summary: `With ${name} the largest error is ${errorText(error)} at variance ${significant(variance)}, and ${errorText(errorAt100)} at variance 100.`,
      numbers: { nodes, variance, error, errorAt100 },
      code: () =>
        program(
          ['predict', 'prior'],
          { means: MEANS, variance },
          `
          const errors = means.map((mean) => {
            const model = prior({ kernel: { type: 'constant', variance }, mean, likelihood: 'bernoulli' });
            return predict(model, [0], { quadratureOrder: ${nodes} }).mean[0] - predict(model, [0]).mean[0];
          });
          console.log('largest error', Math.max(...errors.map(Math.abs)));`,
        ),
    };
  }

  protected override controls() {
    return [
      this.slider('nodes', 'Nodes', { step: 1 }),
      slider('Latent variance σ²', this.#variance, (variance) => this.set({ variance }), {
        ...RANGE,
        log: true,
      }),
    ];
  }
}
