import { prior, type Kernel } from '../../lib/index.js';
import { colors, line, literal, plot, program, steps, type PlotOptions, type View } from '../kit/index.js';
import { drawsDefaults, DrawsFigure } from './draws-figure.js';
import { DOMAIN, KERNEL_NAMES, kernelOf, KERNELS, scaleName, type KernelName } from './kernels.js';

const DRAWS = 2;
const PLACES = steps(...DOMAIN, 151);
const SCALE = { min: 0.5, max: 10 };

const defaults = {
  ...drawsDefaults,
  first: 'rbf' as KernelName,
  /** Each kernel's length-scale, or for the periodic kernel its period. */
  firstScale: 3,
  operation: 'sum' as 'sum' | 'product',
  second: 'periodic' as KernelName,
  secondScale: 1.5,
};

const MEANINGS = {
  sum: 'Each draw of the sum is distributed as a draw of one kernel plus an independent draw of the other.',
  product: 'Under the product, two values are alike only where both kernels say that they are.',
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
    const kernel = { type: operation, terms };
    const title = `${KERNEL_NAMES[first]} ${operation === 'sum' ? '+' : '×'} ${KERNEL_NAMES[second]}`;
    return {
      plots: [
        this.#drawsPlot(terms[0], 3.3, { title: KERNEL_NAMES[first], height: 120 }),
        this.#drawsPlot(terms[1], 3.3, { title: KERNEL_NAMES[second], height: 120 }),
        this.#drawsPlot(kernel, operation === 'sum' ? 4.5 : 3.3, { title, height: 200, wide: true }),
      ],
      summary: `${title}. ${MEANINGS[operation]}`,
      code: () =>
        program(
          ['prior', 'simulate', 'standardNormals'],
          { places: PLACES },
          `
          const first = ${literal(terms[0])};
          const second = ${literal(terms[1])};
          ${this.normalsCode(DRAWS)}
          for (const kernel of [first, second, { type: '${operation}', terms: [first, second] }]) {
            console.log(simulate(prior({ kernel }), places, { normals }));
          }`,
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

  #drawsPlot(kernel: Kernel, limit: number, options: Partial<PlotOptions>) {
    const draws = this.draws(prior({ kernel }), PLACES, DRAWS);
    return plot({
      x: { domain: DOMAIN, label: 'Place x' },
      y: { domain: [-limit, limit], label: 'Value f(x)' },
      marks: draws.map((values, index) => line(PLACES, values, { color: [colors.blue, colors.orange][index] })),
      ...options,
    });
  }
}
