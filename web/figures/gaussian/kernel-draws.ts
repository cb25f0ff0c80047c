import { minIndex } from 'd3-array';
import { predict, prior } from '../../lib/index.js';
import {
  colors,
  dots,
  fixed,
  handles,
  label,
  line,
  literal,
  plot,
  program,
  rule,
  series,
  steps,
  type View,
} from '../kit/index.js';
import { drawsDefaults, DrawsFigure } from './draws-figure.js';
import { DOMAIN, KERNEL_NAMES, kernelOf, KERNELS, scaleName, type KernelName } from './kernels.js';
import { matrixPlot } from './matrix.js';

const DRAWS = 3;
const PLACE = { min: DOMAIN[0], max: DOMAIN[1] };

const defaults = {
  ...drawsDefaults,
  kernel: 'rbf' as KernelName,
  /** The length-scale, or for the periodic kernel the period. */
  scale: 1.5,
  signalSd: 1,
  /** The number of equally spaced places. */
  places: 101,
  /** The two places that are followed through all three plots. */
  a: -1,
  b: 0.5,
};

/** A kernel, its covariance matrix and functions drawn with it, linked by a pair of places. It takes no data. */
export class KernelDraws extends DrawsFigure<typeof defaults> {
  readonly heading = 'A kernel, its matrix and its draws';

  constructor() {
    super(defaults, {
      kernel: KERNELS,
      scale: { min: 0.2, max: 10 },
      signalSd: { min: 0.2, max: 1.5 },
      places: { min: 2, max: 101 },
      a: PLACE,
      b: PLACE,
    });
  }

  protected draw(): View {
    const { kernel: name, scale, signalSd } = this.state;
    const kernel = kernelOf(name, scale, signalSd ** 2);
    const { places, model, matrix } = this.memo('prior', [name, scale, signalSd, this.state.places], () => {
      const [places, model] = [steps(...DOMAIN, Math.round(this.state.places)), prior({ kernel })];
      return { places, model, matrix: predict(model, places, { covariance: true }).latent.covariance! };
    });
    const count = places.length;
    const [first, second] = [this.state.a, this.state.b].map((at) => minIndex(places, (place) => Math.abs(place - at)));
    const [a, b] = [places[first], places[second]];
    const row = matrix.subarray(first * count, (first + 1) * count);
    const correlation = row[second] / Math.sqrt(row[first] * matrix[second * count + second]);
    const draws = this.draws(model, places, DRAWS);
    const isSparse = count <= 30;
    const limit = Math.max(1, signalSd ** 2);
    const image = matrixPlot(places, matrix, limit, 'Covariance');
    const top = 3.6;
    return {
      plots: [
        plot({
          title: 'The kernel, seen from A',
          grow: 12,
          x: { domain: DOMAIN, label: 'Place x′' },
          y: { domain: [name === 'linear' ? -limit : -0.05, 1.1 * limit], label: 'Covariance with A' },
          height: 220,
          marks: [
            rule({ x: a }),
            line(places, row, { color: colors.ink, width: 1.5 }),
            isSparse && dots(places, row),
            label(a, 1.1 * limit, 'A', { dx: -12, dy: 11 }),
            dots([b], [row[second]], { color: colors.blue, radius: 6, label: 'Covariance of A and B' }),
          ],
        }),
        plot({
          ...image,
          title: 'The covariance matrix',
          hint: 'Click an entry to choose A and B.',
          onPick: (newB, newA) => this.#choose({ a: newA, b: newB }),
          marks: [
            ...image.marks,
            rule({ y: a }, { color: '#777' }),
            dots([b], [a], { color: colors.blue, radius: 5, outline: 'white' }),
          ],
        }),
        plot({
          title: 'Three draws',
          wide: true,
          x: { domain: DOMAIN, label: 'Place x' },
          y: { domain: [-top, top], label: 'Value f(x)' },
          height: 200,
          hint: 'Drag A and B along the bottom.',
          marks: [
            ...[a, b].flatMap((x, index) => [
              rule({ x }),
              label(x, top, 'AB'[index], { dx: x > 4.5 ? -13 : 5, dy: 12 }),
            ]),
            ...draws.flatMap((values, index) => {
              const color = [series[0], series[2], series[3]][index];
              return [
                line(places, values, { color }),
                isSparse && dots(places, values, { color }),
                dots([a, b], [values[first], values[second]], { color, radius: 4.5, outline: colors.paper }),
              ];
            }),
            handles([this.state.a, this.state.b], [-0.88 * top, -0.88 * top], {
              name: (index) => `Place ${'AB'[index]}`,
              onMove: (index, x) => this.#choose(index ? { b: x } : { a: x }),
            }),
          ],
        }),
      ],
      summary: `A and B are ${fixed(Math.abs(a - b), 1)} apart. Their values have a covariance of ${fixed(row[second])} and a correlation of ${fixed(correlation)}.`,
      numbers: { distance: Math.abs(a - b), covariance: row[second], correlation },
      code: () =>
        program(
          ['predict', 'prior', 'simulate', 'standardNormals'],
          { places },
          `
          const model = prior({ kernel: ${literal(kernel)} });
          const matrix = predict(model, places, { covariance: true }).latent.covariance;
          ${this.normalsCode(DRAWS)}
          console.log(matrix[${first} * places.length + ${second}], simulate(model, places, { normals }));`,
        ),
    };
  }

  protected override controls() {
    const { kernel } = this.state;
    return [
      this.choice('kernel', 'Kernel', KERNEL_NAMES),
      this.slider('scale', scaleName(kernel), { log: true, disabled: kernel === 'linear' }),
      this.slider('signalSd', 'Signal SD', { step: 0.05 }),
      this.slider('places', 'Places', { step: 1 }),
      this.drawButtons(),
    ];
  }

  /** The matrix reaches half a cell beyond the line. */
  #choose(places: { a?: number; b?: number }): void {
    const entries = Object.entries(places).map(([name, x]) => [name, Math.min(PLACE.max, Math.max(PLACE.min, x))]);
    this.set(Object.fromEntries(entries));
  }
}
