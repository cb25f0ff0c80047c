import { prior, type Kernel } from '../../lib/index.js';
import { colors, line, literal, plot, program, steps, type PlotOptions, type View } from '../kit/index.js';
import { drawsDefaults, DrawsFigure } from './draws-figure.js';
import { DOMAIN, KERNEL_NAMES, kernelOf, KERNELS, scaleName, type KernelName } from './kernels.js';

const DRAWS = 2;
const PLACES = steps(...DOMAIN, 151);
const SCALE = { min: 0.5, max: 10 };

const defaults = {
  ...drawsDefaults,
  seed: 3,
  first: 'rbf' as KernelName,
  /** Each kernel's length-scale, or for the periodic kernel its period. */
  firstScale: 3,
  operation: 'sum' as 'sum' | 'product',
  second: 'periodic' as KernelName,
  secondScale: 1.5,
};

const MEANINGS = {
  sum: 'A draw of the sum is a draw of one kernel plus an independent draw of the other.',
  product: 'Under the product, two values are alike only where both kernels say that they are.',
};

/** For "Show code". */
const COMBINED = {
  sum: 'firsts.map((draw, k) => draw.map((value, i) => value + seconds[k][i]))',
  product: `draws({ type: 'product', terms: [first, second] }).slice(0, ${DRAWS})`,
};

/** Draws from two kernels, and from their sum or product. It takes no data. */
export class KernelAlgebra extends DrawsFigure<typeof defaults> {
  readonly heading = 'Sums and products of kernels';

  constructor() {
    super(defaults, {
      first: KERNELS,
      second: KERNELS,
      firstScale: SCALE,
      secondScale: SCALE,
      operation: ['sum', 'product'],
    });
  }

  protected draw(): View {
    const { first, firstScale, operation, second, secondScale } = this.state;
    const terms = [kernelOf(first, firstScale), kernelOf(second, secondScale)];
    // The two kernels take different random numbers, so that their draws add up to draws of the sum.
    const drawsOf = (kernel: Kernel, from: number) =>
      this.draws(prior({ kernel }), PLACES, 2 * DRAWS).slice(from, from + DRAWS);
    const [firsts, seconds] = [drawsOf(terms[0], 0), drawsOf(terms[1], DRAWS)];
    const added = () => firsts.map((draw, index) => draw.map((value, at) => value + seconds[index][at]));
    const combined = operation === 'sum' ? added() : drawsOf({ type: 'product', terms }, 0);
    const title = `${KERNEL_NAMES[first]} ${operation === 'sum' ? '+' : '×'} ${KERNEL_NAMES[second]}`;
    return {
      plots: [
        this.#drawsPlot(firsts, 3.3, { title: KERNEL_NAMES[first], height: 120 }),
        this.#drawsPlot(seconds, 3.3, { title: KERNEL_NAMES[second], height: 120 }),
        this.#drawsPlot(combined, operation === 'sum' ? 4.5 : 3.3, { title, height: 200, wide: true }),
      ],
      summary: `${title}. ${MEANINGS[operation]}`,
      code: () =>
        program(
          ['prior', 'simulate', 'standardNormals'],
          { places: PLACES },
          `
          const first = ${literal(terms[0])};
          const second = ${literal(terms[1])};
          ${this.normalsCode(2 * DRAWS)}
          const draws = (kernel) => simulate(prior({ kernel }), places, { normals });
          const [firsts, seconds] = [draws(first).slice(0, ${DRAWS}), draws(second).slice(${DRAWS})];
          console.log(firsts, seconds, ${COMBINED[operation]});`,
        ),
    };
  }

  protected override controls() {
    const { first, second } = this.state;
    return [
      this.choice('first', 'First kernel', KERNEL_NAMES),
      this.slider('firstScale', `First ${scaleName(first).toLowerCase()}`, { log: true, disabled: first === 'linear' }),
      this.choice('second', 'Second kernel', KERNEL_NAMES),
      this.slider('secondScale', `Second ${scaleName(second).toLowerCase()}`, {
        log: true,
        disabled: second === 'linear',
      }),
      this.choice('operation', 'Combine by', { sum: 'Sum', product: 'Product' }),
      this.drawButtons(),
    ];
  }

  #drawsPlot(draws: Float64Array[], limit: number, options: Partial<PlotOptions>) {
    return plot({
      x: { domain: DOMAIN, label: 'Place x' },
      y: { domain: [-limit, limit], label: 'Value f(x)' },
      marks: draws.map((values, index) => line(PLACES, values, { color: [colors.blue, colors.orange][index] })),
      ...options,
    });
  }
}
