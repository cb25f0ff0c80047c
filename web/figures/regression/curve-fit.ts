import { html } from 'lit';
import { fit, predict } from '../../lib/index.js';
import {
  band,
  button,
  colors,
  example,
  Figure,
  fixed,
  handles,
  line,
  plot,
  program,
  steps,
  type View,
} from '../kit/index.js';
import { sampleOf, simulateGradient, type Sample } from './sample.js';

const defaults = { seed: 0, points: null as Sample | null, level: 0.95, showBand: true };

/** A curve through points that can be dragged, added and removed. */
export class CurveFit extends Figure<typeof defaults> {
  readonly heading = 'A fitted curve';

  constructor() {
    super(defaults, { level: { min: 0.5, max: 0.99 } });
  }

  protected draw(): View {
    const { seed, points, level, showBand } = this.state;
    const { table } = this;
    const start = this.memo('sample', [table, seed], () =>
      table || !seed ? sampleOf(table ?? example('gradient')) : simulateGradient(seed),
    );
    const { x, y } = points ?? start;
    const model = this.memo('model', [x, y], () => fit(x, y, { kernel: { type: 'rbf' } }));
    const targets = steps(-0.15, 1.15, 200);
    const { latent } = predict(model, targets, { level });
    const lengthScale = Number(model.kernel.lengthScale);
    return {
      plots: plot({
        x: { domain: [-0.15, 1.15], label: 'Gradient (standardised)' },
        y: { domain: [-1, 2.2], label: 'Response' },
        marks: [
          showBand && band(targets, latent.lower, latent.upper, { label: 'Band for the curve itself' }),
          line(targets, latent.mean, { color: colors.blue, label: 'Mean' }),
          handles(x, y, {
            radius: 3.5,
            onMove: (index, newX, newY) => this.set({ points: { x: x.with(index, newX), y: y.with(index, newY) } }),
            onRemove: (index) => this.set({ points: { x: x.toSpliced(index, 1), y: y.toSpliced(index, 1) } }),
          }),
        ],
        onPick: (newX, newY) => this.set({ points: { x: [...x, newX], y: [...y, newY] } }),
        hint: 'Drag a point, or click to add one.',
      }),
      summary: `${x.length} points give a length-scale of ${fixed(lengthScale)}.`,
      numbers: { lengthScale },
      warnings: model.warnings,
      code: () => program(['fit'], { x, y }, `const model = fit(x, y, { kernel: { type: 'rbf' } });`),
    };
  }

  protected override controls() {
    return html`${this.slider('level', 'Level', { step: 0.01 })} ${this.toggle('showBand', 'Band')}
    ${button('New sample', () => this.set({ seed: this.state.seed + 1, points: null }))}`;
  }
}
