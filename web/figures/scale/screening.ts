import { max, range, sort, sum } from 'd3-array';
import { fit, krigingWeights, predict } from '../../lib/index.js';
import { colors, dots, handles, line, percent, plot, program, rule, significant, type View } from '../kit/index.js';
import { mapPlot } from '../survey/map.js';
import { LandscapeFigure, landscapeLimits, landscapeSettings } from './landscape.js';
import { circle, NEIGHBOR_AXIS } from './marks.js';
import { placeIn } from './square.js';

const defaults = {
  ...landscapeSettings,
  neighbors: 10,
  /** `[x, y]`. Default: the centre. */ target: null as number[] | null,
};

const COUNT = 150;
const TRIED = [1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 45, 60];
const FLOOR = 1e-5;

/**
 * Near points screen a target from far ones, so a few predict almost as well as all. Data: `x`, `y` and a value, of
 * which it takes up to 150 random rows.
 */
export class Screening extends LandscapeFigure<typeof defaults> {
  readonly heading = 'The screening effect';

  constructor() {
    super(defaults, { ...landscapeLimits, neighbors: { min: 1, max: 60 } });
  }

  protected draw(): View {
    const { truth } = this;
    const survey = this.sample(COUNT);
    const { x, y, points } = survey;
    const neighbors = Math.min(x.length, Math.round(this.state.neighbors));
    const target = this.state.target ?? placeIn(survey, 0.5, 0.5);
    const model = this.memo('model', [survey, truth], () =>
      fit(
        points,
        x.map(() => truth.mean),
        truth,
      ),
    );
    const weights = krigingWeights(model, target);
    const deviation = (nearest?: number) => Math.sqrt(predict(model, [target], { nearest }).latent.variance[0]);
    const best = deviation();
    const excessWith = (nearest: number) => deviation(nearest) / best - 1;
    const excess = excessWith(neighbors);
    const curve = this.memo('curve', [model, ...target], () =>
      TRIED.map((nearest) => Math.max(FLOOR, excessWith(nearest))),
    );

    const distance = (row: number) => Math.hypot(x[row] - target[0], y[row] - target[1]);
    const nearest = sort(range(x.length), distance).slice(0, neighbors);
    const share = sum(nearest, (row) => Math.abs(weights[row])) / sum(weights, Math.abs);
    const reach = 1.02 * max(nearest, distance)!;
    const weightDots = (sign: number, color: string, label: string) =>
      dots(x, y, { color, label, opacity: 0.75, radius: (row) => 18 * Math.sqrt(Math.max(0, sign * weights[row])) });
    return {
      plots: [
        mapPlot(survey, {
          title: `The weights of all ${x.length} points`,
          height: 340,
          marks: [
            dots(x, y, { color: colors.muted, radius: 1 }),
            weightDots(1, colors.blue, 'Positive'),
            weightDots(-1, colors.orange, 'Negative'),
            line(...circle(target, reach), {
              color: colors.ink,
              width: 1,
              dashed: true,
              label: `The nearest ${neighbors}`,
            }),
            handles([target[0]], [target[1]], {
              name: 'The target',
              label: 'Target',
              radius: 3.5,
              onMove: (_, ...place) => this.set({ target: place }),
            }),
          ],
          onPick: (...place) => this.set({ target: place }),
          hint: 'Drag the target, or click to move it.',
        }),
        plot({
          title: 'The price of ignoring the rest',
          x: NEIGHBOR_AXIS,
          y: {
            domain: [FLOOR / 1.5, Math.max(1, 1.5 * curve[0])],
            log: true,
            label: 'Extra width of the interval',
            ticks: [1e-5, 1e-4, 0.001, 0.01, 0.1, 1],
            format: (value) => `${significant(100 * value)}%`,
          },
          marks: [
            rule({ x: neighbors }),
            line(TRIED, curve),
            dots([neighbors], [Math.max(FLOOR, excess)], { color: colors.blue, radius: 4 }),
          ],
        }),
      ],
      summary:
        `The nearest ${neighbors} of ${x.length} points carry ${percent(share)} of the weight. Predicting from them alone makes ` +
        `the interval for the surface ${excess < FLOOR ? 'under 0.001' : significant(100 * excess, 2)}% wider.`,
      numbers: { count: x.length, neighbors, share, excess },
      code: () =>
        program(
          ['fit', 'krigingWeights', 'predict'],
          { points, options: truth, target },
          `
          // Weights and variances depend on where the points are, not on their values.
          const model = fit(points, points.columns[0].map(() => options.mean), options);
          const variance = (options) => predict(model, [target], options).latent.variance[0];
          console.log(krigingWeights(model, target));
          console.log('extra width', Math.sqrt(variance({ nearest: ${neighbors} }) / variance({})) - 1);`,
        ),
    };
  }

  protected override controls() {
    return [this.slider('neighbors', 'Neighbours', { step: 1 }), this.landscapeControls()];
  }
}
