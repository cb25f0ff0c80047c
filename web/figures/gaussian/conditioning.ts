import { fit, predict, prior } from '../../lib/index.js';
import {
  band,
  button,
  colors,
  fixed,
  handles,
  line,
  literal,
  plot,
  program,
  steps,
  toTable,
  type View,
} from '../kit/index.js';
import { sampleOf, type Sample } from '../regression/sample.js';
import { drawsDefaults, DrawsFigure } from './draws-figure.js';
import { DOMAIN, KERNEL_NAMES, kernelOf, KERNELS, scaleName, type KernelName } from './kernels.js';
import { matrixPlot } from './matrix.js';

const DRAWS = 5;
const PLACES = steps(...DOMAIN, 101);
const START: Sample = { x: [-3.2, -2, 1.4], y: [-0.6, 0.9, 1.3] };

const defaults = {
  ...drawsDefaults,
  /** The points as the reader has left them, as `{ x, y }`. */
  points: null as Sample | null,
  kernel: 'rbf' as KernelName,
  /** The length-scale, or for the periodic kernel the period. */
  scale: 1.2,
  noiseSd: 0.02,
};

/** Random functions that observations pin down. The data has columns `x`, from −5 to 5, and `y`, in prior SDs. */
export class Conditioning extends DrawsFigure<typeof defaults> {
  readonly heading = 'Conditioning on observations';

  constructor() {
    super(defaults, { kernel: KERNELS, scale: { min: 0.2, max: 10 }, noiseSd: { min: 0.02, max: 1 } });
  }

  protected draw(): View {
    const { table } = this;
    const { points, kernel, scale, noiseSd } = this.state;
    const options = { kernel: kernelOf(kernel, scale), noiseVariance: noiseSd ** 2, mean: 0 };
    const { x, y, model, latent } = this.memo('posterior', [table, points, kernel, scale, noiseSd], () => {
      const { x, y } = sampleOf(points ? toTable({ ...points }) : (table ?? toTable({ ...START })));
      const model = x.length ? fit(x, y, options) : prior(options);
      return { x, y, model, latent: predict(model, PLACES, { covariance: true }).latent };
    });
    const sds = latent.variance.map(Math.sqrt);
    const numbers = { count: x.length, smallestSd: Math.min(...sds), largestSd: Math.max(...sds) };
    const stage = x.length ? 'posterior' : 'prior';
    const call = x.length ? 'fit' : 'prior';
    return {
      plots: [
        plot({
          title: `The ${stage}`,
          grow: 12,
          x: { domain: DOMAIN, label: 'Place x' },
          y: { domain: [-3.2, 3.2], label: 'Value f(x)' },
          height: 260,
          hint: 'Click to add a point, drag to move one, or double-click to remove one.',
          onPick: (newX, newY) => this.set({ points: { x: [...x, newX], y: [...y, newY] } }),
          marks: [
            band(PLACES, latent.lower, latent.upper, { opacity: 0.16, label: '95% band for the function' }),
            ...this.draws(model, PLACES, DRAWS).map((values, index) =>
              line(PLACES, values, {
                color: colors.green,
                width: 1.2,
                opacity: 0.85,
                label: index ? undefined : 'Draws',
              }),
            ),
            line(PLACES, latent.mean, { width: 2.5, label: 'Mean' }),
            handles(x, y, {
              onMove: (index, newX, newY) => this.set({ points: { x: x.with(index, newX), y: y.with(index, newY) } }),
              onRemove: (index) => this.set({ points: { x: x.toSpliced(index, 1), y: y.toSpliced(index, 1) } }),
            }),
          ],
        }),
        plot({ ...matrixPlot(PLACES, latent.covariance!, 1, 'Covariance'), title: `The ${stage}’s matrix` }),
      ],
      summary: `With ${x.length} ${x.length === 1 ? 'observation' : 'observations'}, the function’s SD runs from ${fixed(numbers.smallestSd)} to ${fixed(numbers.largestSd)}.`,
      numbers,
      warnings: model.warnings,
      code: () =>
        program(
          [call, 'predict', 'simulate', 'standardNormals'],
          { x, y, places: PLACES },
          `
          const model = ${call}(${x.length ? 'x, y, ' : ''}${literal(options)});
          const { latent } = predict(model, places, { covariance: true });
          ${this.normalsCode(DRAWS)}
          console.log(latent, simulate(model, places, { normals }));`,
        ),
    };
  }

  protected override controls() {
    const { kernel } = this.state;
    return [
      this.choice('kernel', 'Kernel', KERNEL_NAMES),
      this.slider('scale', scaleName(kernel), { log: true, disabled: kernel === 'linear' }),
      this.slider('noiseSd', 'Noise SD', { step: 0.02 }),
      button('Clear points', () => this.set({ points: { x: [], y: [] } })),
      this.drawButtons(),
    ];
  }
}
