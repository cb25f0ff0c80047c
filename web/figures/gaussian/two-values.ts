import { covariance, fit, predict, prior, simulate } from '../../lib/index.js';
import {
  band,
  button,
  colors,
  dots,
  Figure,
  fixed,
  handles,
  line,
  literal,
  plot,
  program,
  rule,
  segments,
  steps,
  type View,
} from '../kit/index.js';

const KERNEL = { type: 'rbf', lengthScale: 1, variance: 1 } as const;
const DRAWS = 400;
const LIMIT = 3.5;
const VALUES = steps(-LIMIT, LIMIT, 281);

const defaults = {
  /** Between the two places, in length-scales. */
  distance: 0.7,
  /** The value that is seen at the first place. */
  observed: 1.5,
  seed: 1,
};

const density = (mean: number, sd: number) =>
  VALUES.map((value) => Math.exp(-(((value - mean) / sd) ** 2) / 2) / (sd * Math.sqrt(2 * Math.PI)));

/** The ellipse that holds 95% of pairs of standard normals with this correlation. */
function ellipse(correlation: number): [number[], number[]] {
  const radius = Math.sqrt(-2 * Math.log(0.05));
  const angles = steps(0, 2 * Math.PI, 97);
  return [
    angles.map((angle) => radius * Math.cos(angle)),
    angles.map((angle) => radius * Math.cos(angle - Math.acos(correlation))),
  ];
}

/** Two correlated Gaussian values, and what seeing one says about the other. It takes no data. */
export class TwoValues extends Figure<typeof defaults> {
  readonly heading = 'Two correlated values';

  constructor() {
    super(defaults, { distance: { min: 0.1, max: 4 }, observed: { min: -3, max: 3 }, seed: { min: 0, max: 1e9 } });
  }

  protected draw(): View {
    const { distance, observed, seed } = this.state;
    const [correlation] = covariance({ kernel: KERNEL }, [distance]);
    const pairs = this.memo('pairs', [distance, seed], () =>
      simulate(prior({ kernel: KERNEL }), [0, distance], { draws: DRAWS, seed }),
    );
    const { latent } = predict(fit([0], [observed], { kernel: KERNEL, noiseVariance: 0, mean: 0 }), [distance]);
    const [mean, sd] = [latent.mean[0], Math.sqrt(latent.variance[0])];
    const [before, after] = [density(0, 1), density(mean, sd)];
    const observe = (value: number) => this.set({ observed: Math.max(-3, Math.min(3, value)) });
    const domain = [-LIMIT, LIMIT] as const;
    return {
      plots: [
        plot({
          title: 'Both values together',
          x: { domain, label: 'Moisture at A (SDs from average)' },
          y: { domain, label: 'Moisture at B (SDs from average)' },
          height: 280,
          hint: 'Drag the orange point to change what is seen at A.',
          onPick: observe,
          marks: [
            dots(
              pairs.map(([a]) => a),
              pairs.map(([, b]) => b),
              { color: colors.muted, radius: 1.7, opacity: 0.55, label: `${DRAWS} possible pairs` },
            ),
            line(...ellipse(correlation), { color: colors.ink, width: 1, label: '95% of all pairs' }),
            rule({ x: observed }, { color: colors.orange, width: 1.5 }),
            segments([observed], latent.lower, [observed], latent.upper, { width: 5, label: '95% interval for B' }),
            handles([observed], [-0.9 * LIMIT], {
              name: 'Value seen at A',
              color: colors.orange,
              radius: 7,
              onMove: (_, value) => observe(value),
            }),
          ],
        }),
        plot({
          title: 'What we believe about B',
          x: { domain, label: 'Moisture at B (SDs from average)' },
          y: { domain: [0, Math.max(1, 1.08 * Math.max(...after))], label: 'Probability density' },
          height: 280,
          marks: [
            line(VALUES, before, { color: colors.muted, dashed: true, label: 'Before seeing A' }),
            band(
              VALUES,
              VALUES.map(() => 0),
              after,
            ),
            line(VALUES, after, { label: 'After seeing A' }),
          ],
        }),
      ],
      summary: `The correlation is ${fixed(correlation)}. Given ${fixed(observed)} at A, the value at B has mean ${fixed(mean)} and SD ${fixed(sd)}.`,
      numbers: { correlation, observed, mean, sd },
      code: () =>
        program(
          ['fit', 'predict', 'prior', 'simulate'],
          {},
          `
          const kernel = ${literal(KERNEL)};
          const pairs = simulate(prior({ kernel }), [0, ${distance}], { draws: ${DRAWS}, seed: ${seed} });

          const seen = fit([0], [${observed}], { kernel, noiseVariance: 0, mean: 0 });
          const { latent } = predict(seen, [${distance}]);
          console.log(pairs[0], latent.mean[0], Math.sqrt(latent.variance[0]));`,
        ),
    };
  }

  protected override controls() {
    return [
      this.slider('distance', 'Distance', { step: 0.05, unit: 'm', format: fixed }),
      this.slider('observed', 'Value seen at A', { step: 0.05, format: fixed }),
      button('New sample', () => this.set({ seed: this.state.seed + 1 })),
    ];
  }
}
