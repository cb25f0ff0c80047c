import { max, mean, quantile } from 'd3-array';
import { predict, simulate } from '../../lib/index.js';
import {
  bars,
  button,
  colors,
  dots,
  fixed,
  handles,
  line,
  percent,
  plot,
  rule,
  significant,
  steps,
  type View,
} from '../kit/index.js';
import { histogram, outline } from './histogram.js';
import { PROBABILITY_AXIS } from './link.js';
import { PresenceFigure, presenceLimits, presenceSettings } from './presence-figure.js';

const defaults = {
  ...presenceSettings,
  /** `a` and `b` are the two places. Default: both near the middle. */
  a: null as number | null,
  b: null as number | null,
  drawSeed: 1,
};

const DRAWS = 4000;
const CURVES = 15;

const anywhere = { min: -Number.MAX_VALUE, max: Number.MAX_VALUE };
const intervalOf = (values: number[]) => [0.025, 0.975].map((share) => quantile(values, share)!);

/**
 * Joint draws of the probability, and what they say about its difference between two places. Data: `x`, and `y` as 0
 * or 1.
 */
export class PresenceDraws extends PresenceFigure<typeof defaults> {
  readonly heading = 'Comparing two places';

  constructor() {
    super(defaults, { ...presenceLimits, a: anywhere, b: anywhere });
  }

  protected draw(): View {
    const { xAxis, transect, stretch } = this;
    const { drawSeed: seed, a, b } = this.state;
    const places = [a ?? stretch.at(0.45), b ?? stretch.at(0.5)];
    const options = this.fixedOptions('logit');
    const model = this.fitted(options);
    const targets = steps(...xAxis.domain, 100);
    const curves = this.memo('curves', [model, seed], () =>
      simulate(model, targets, { draws: CURVES, seed, scale: 'mean' }),
    );
    const draws = this.moving ? DRAWS / 4 : DRAWS;
    const pairs = simulate(model, places, { draws, seed, scale: 'mean' });
    const joint = pairs.map(([first, second]) => second - first);
    // Pairing each draw at B with another draw at A keeps both distributions and loses their correlation.
    const separate = pairs.map(([, second], draw) => second - pairs.at(draw - 1)![0]);
    const [together, apart] = [joint, separate].map((values) => histogram(values, [-1, 1], 40));
    const [higher, higherApart] = [joint, separate].map((values) => mean(values, (value) => Number(value > 0))!);
    const [[lower, upper], [lowerApart, upperApart]] = [joint, separate].map(intervalOf);
    const at = predict(model, places, { covariance: true });
    const correlation = at.latent.covariance![1] / Math.sqrt(at.latent.variance[0] * at.latent.variance[1]);
    const placeColors = [colors.green, colors.purple];
    return {
      plots: [
        plot({
          title: `${CURVES} draws of the probability`,
          x: xAxis,
          y: PROBABILITY_AXIS,
          marks: [
            ...curves.map((curve) => line(targets, curve, { width: 1, opacity: 0.45 })),
            dots(transect.x, transect.y, { radius: 2.5, label: 'Sites' }),
            ...places.map((x, index) => rule({ x }, { color: placeColors[index], width: 2, label: 'AB'[index] })),
            handles(places, at.mean, {
              name: (index) => `Place ${'AB'[index]}`,
              color: (index) => placeColors[index],
              onMove: (index, x) => this.set(index ? { b: x } : { a: x }),
            }),
          ],
          hint: 'Drag A and B sideways.',
        }),
        plot({
          title: `B minus A, in ${significant(draws)} draws`,
          x: { domain: [-1, 1], label: 'Difference in probability' },
          y: {
            domain: [0, 1.1 * max([...together.shares, ...apart.shares])!],
            label: 'Share of draws',
            format: percent,
          },
          marks: [
            bars(together.from, together.to, together.shares, { label: 'Drawn together' }),
            line(...outline(apart), { color: colors.orange, label: 'As if A and B were independent' }),
            rule({ x: 0 }, { color: colors.ink }),
          ],
        }),
      ],
      summary:
        `The latent values at A (${significant(places[0])}) and B (${significant(places[1])}) have correlation ` +
        `${fixed(correlation)}. B is the likelier place in ${percent(higher, 1)} of draws, and 95% of the differences ` +
        `lie from ${fixed(lower)} to ${fixed(upper)}. Treated as independent: ${percent(higherApart, 1)}, and ` +
        `${fixed(lowerApart)} to ${fixed(upperApart)}.`,
      numbers: {
        correlation,
        higher,
        higherApart,
        lower,
        upper,
        lowerApart,
        upperApart,
        lowerA: at.lower[0],
        upperA: at.upper[0],
        lowerB: at.lower[1],
        upperB: at.upper[1],
      },
      code: () =>
        this.presenceCode(
          ['predict', 'simulate'],
          { options, places },
          (fitTo) => `
          const model = ${fitTo('options')};
          console.log('latent covariance', predict(model, places, { covariance: true }).latent.covariance);
          const draws = simulate(model, places, { draws: ${DRAWS}, seed: ${seed}, scale: 'mean' });
          console.log('B above A', draws.filter(([a, b]) => b > a).length / draws.length);`,
        ),
    };
  }

  protected override controls() {
    const newDraws = button('New draws', () => this.set({ drawSeed: this.state.drawSeed + 1 }));
    return [this.kernelSliders(), newDraws, this.newSample];
  }
}
