import { max, range } from 'd3-array';
import { predict } from '../../lib/index.js';
import {
  band,
  colors,
  dots,
  Figure,
  fixed,
  handles,
  line,
  plot,
  program,
  rule,
  significant,
  slider,
  steps,
  type View,
} from '../kit/index.js';
import { results } from '../survey/results.js';
import {
  bell,
  bernoulli,
  LATENT_LABELS,
  linkLimits,
  LINKS,
  onePlace,
  PROBABILITY_AXIS,
  throughLink,
  type Link,
} from './link.js';
import { latentAt, placeLimits, placeSettings } from './transect.js';

const defaults = { ...placeSettings, link: 'logit' as Link };

/** The variances at which the errors of the shortcuts were published. */
const TABULATED = [1, 4];

/** Both shortcuts take the link of the mean times a factor. For the probit, the second is exact. */
const SHRINKAGE: Record<Link, { name: string; weight: number }> = {
  logit: { name: 'MacKay', weight: Math.PI / 8 },
  probit: { name: 'Closed form', weight: 1 },
};

/** The averaged probability at each latent mean, and the errors of the two shortcuts. */
function compare(means: number[], variance: number, link: Link) {
  const averaged = means.map(
    (mean) => predict(onePlace(mean, variance, bernoulli(link)), [0], { uncertainty: false }).mean[0],
  );
  const errorWith = (factor: number) =>
    throughLink(
      means.map((mean) => factor * mean),
      link,
    ).map((value, index) => value - averaged[index]);
  return { averaged, plugIn: errorWith(1), shrunk: errorWith(1 / Math.sqrt(1 + SHRINKAGE[link].weight * variance)) };
}

/** The errors are odd in the mean, so its positive half is enough. They peak within three standard deviations. */
function errorCurves(variance: number, link: Link) {
  const reach = Math.max(8, 3 * Math.sqrt(variance));
  const half = steps(0, reach, 65);
  const { plugIn, shrunk } = compare(half, variance, link);
  const mirrored = (values: number[]) => [...values.map((value) => -value).toReversed(), ...values];
  return {
    reach,
    means: mirrored(half),
    plugIn: mirrored(plugIn),
    shrunk: mirrored(shrunk),
    worst: [plugIn, shrunk].map((errors) => max(errors, Math.abs)!),
  };
}

/**
 * The probability averaged over the latent distribution, against the plug-in and MacKay's approximation. Data: `x`,
 * and `y` as 0 or 1.
 */
export class LinkAverage extends Figure<typeof defaults> {
  readonly heading = 'The averaged probability and two shortcuts';

  constructor() {
    super(defaults, { ...placeLimits, ...linkLimits });
  }

  get #latent() {
    const { table } = this;
    const { mean, variance, at, link } = this.state;
    const start = this.memo('start', [table, at, link], () =>
      table ? latentAt(table, at, bernoulli(link)) : { mean: 2, variance: 4 },
    );
    return { mean: mean ?? start.mean, variance: variance ?? start.variance };
  }

  protected draw(): View {
    const { link } = this.state;
    const { mean, variance } = this.#latent;
    const { name, weight } = SHRINKAGE[link];
    const curves = this.memo('curves', [variance, link], () => errorCurves(variance, link));
    const tabulated = this.memo('table', [link], () => TABULATED.map((each) => errorCurves(each, link).worst));
    const here = compare([mean], variance, link);
    const averaged = here.averaged[0];
    const [plugIn, shrunk] = [averaged + here.plugIn[0], averaged + here.shrunk[0]];
    const domain = [-curves.reach, curves.reach] as const;
    const latent = steps(...domain, 321);
    const heights = latent.map((value) => 0.3 * bell(value, mean, variance));
    const reach = 1.15 * Math.max(0.01, ...curves.worst);
    const row = (text: string, worst: number[]) => [text, fixed(worst[0], 3), fixed(worst[1], 4)];
    return {
      plots: [
        plot({
          title: 'One place',
          x: { domain, label: LATENT_LABELS[link] },
          y: PROBABILITY_AXIS,
          marks: [
            band(latent, range(latent.length).fill(0), heights, {
              color: colors.green,
              opacity: 0.3,
              label: 'Distribution of f',
            }),
            line(latent, throughLink(latent, link), { color: colors.ink, width: 1.5, label: 'Link' }),
            line([mean, mean, domain[0]], [0, plugIn, plugIn], { color: colors.orange, label: 'Plug-in' }),
            rule({ y: averaged }, { color: colors.blue, width: 2, label: 'Averaged' }),
            handles([mean], [0], {
              name: 'The latent mean',
              color: colors.green,
              onMove: (_, x) => this.set({ mean: Math.min(placeLimits.mean.max, Math.max(placeLimits.mean.min, x)) }),
            }),
          ],
          hint: 'Drag the latent mean sideways.',
        }),
        plot({
          title: 'The error of each shortcut',
          x: { domain, label: 'Latent mean μ' },
          y: { domain: [-reach, reach], label: 'Shortcut − averaged' },
          marks: [
            rule({ x: mean }),
            line(curves.means, curves.plugIn, { color: colors.orange, label: 'Plug-in' }),
            line(curves.means, curves.shrunk, { color: colors.purple, dashed: true, label: name }),
            dots([mean], here.plugIn, { color: colors.orange, radius: 4 }),
            dots([mean], here.shrunk, { color: colors.purple, radius: 4 }),
          ],
        }),
        results(
          ['Largest error at', 'Plug-in', name],
          [
            ...TABULATED.map((each, index) => row(`Variance ${each}`, tabulated[index])),
            ...(TABULATED.includes(variance) ? [] : [row(`Variance ${significant(variance)}`, curves.worst)]),
          ],
          { chosen: [...TABULATED, variance].indexOf(variance) },
        ),
      ],
      summary:
        `At latent mean ${significant(mean)} and variance ${significant(variance)} the averaged probability is ` +
        `${fixed(averaged, 3)}. Plug-in: ${fixed(plugIn, 3)}. ${name}: ${fixed(shrunk, 3)}.`,
      numbers: {
        averaged,
        plugIn,
        shrunk,
        worstPlugIn: curves.worst[0],
        worstShrunk: curves.worst[1],
        plugInAt1: tabulated[0][0],
        shrunkAt1: tabulated[0][1],
        plugInAt4: tabulated[1][0],
        shrunkAt4: tabulated[1][1],
      },
      code: () =>
        program(
          ['predict', 'prior'],
          { mean, variance, likelihood: bernoulli(link) },
          `
          const averaged = (mean, variance) =>
            predict(prior({ kernel: { type: 'constant', variance }, mean, likelihood }), [0]).mean[0];
          const link = (f) => averaged(f, 1e-12); // With no variance there is nothing to average.
          console.log('averaged', averaged(mean, variance));
          console.log('plug-in', link(mean));
          console.log('${name}', link(mean / Math.sqrt(1 + ${weight === 1 ? '' : '(Math.PI / 8) * '}variance)));`,
        ),
    };
  }

  protected override controls() {
    const { mean, variance } = this.#latent;
    return [
      slider('Latent mean μ', mean, (value) => this.set({ mean: value }), { ...placeLimits.mean, step: 0.1 }),
      slider('Latent variance σ²', variance, (value) => this.set({ variance: value }), {
        ...placeLimits.variance,
        log: true,
      }),
      this.choice('link', 'Link', LINKS),
    ];
  }
}
