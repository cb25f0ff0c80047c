import { max, range } from 'd3-array';
import { fit, predict, type FitOptions, type Model } from '../../lib/index.js';
import { band, colors, fixed, line, percent, plot, rule, significant, steps, type View } from '../kit/index.js';
import { results } from '../survey/results.js';
import { bernoulli, LATENT_LABELS, linkLimits, LINKS, PROBABILITY_AXIS, throughLink, type Link } from './link.js';
import { PresenceFigure, presenceLimits, presenceSettings } from './presence-figure.js';

const defaults = { ...presenceSettings, link: 'logit' as Link, level: 0.95, plugIn: false, estimate: false };

/** Where the table reads the curves, as shares of the transect. The last is far beyond its end. */
const READINGS = [1 / 6, 1 / 2, 5 / 6, 3 / 2];

/** The latent function beside the probability that it implies. Data: `x`, and `y` as 0 or 1. */
export class PresenceCurve extends PresenceFigure<typeof defaults> {
  readonly heading = 'The latent function and the probability';

  constructor() {
    super(defaults, { ...presenceLimits, ...linkLimits, level: { min: 0.5, max: 0.99 } });
  }

  protected draw(): View {
    const { link, level, plugIn } = this.state;
    const { xAxis, transect } = this;
    const { model, options } = this.#fit();
    const targets = steps(...xAxis.domain, 160);
    const { mean, lower, upper, latent } = predict(model, targets, { level });
    const reach = Math.max(3, 1.05 * max([...latent.lower, ...latent.upper], Math.abs)!);
    const places = READINGS.map(this.stretch.at);
    const read = predict(model, places);
    const plugged = throughLink(read.latent.mean, link);
    const { kernel } = model;
    const presences = transect.y.filter(Boolean).length;
    return {
      plots: [
        plot({
          title: 'The latent function',
          x: xAxis,
          y: { domain: [-reach, reach], label: LATENT_LABELS[link] },
          marks: [
            rule({ y: 0 }),
            line(targets, latent.mean, { color: colors.green, label: 'Latent mean' }),
            band(targets, latent.lower, latent.upper, { color: colors.green, label: `${percent(level)} band for f` }),
          ],
        }),
        plot({
          title: 'The probability',
          x: xAxis,
          y: PROBABILITY_AXIS,
          marks: [
            line(targets, mean, { label: 'Averaged probability' }),
            band(targets, lower, upper, { label: `${percent(level)} band for the probability` }),
            plugIn &&
              line(targets, throughLink(latent.mean, link), { color: colors.orange, dashed: true, label: 'Plug-in' }),
            this.siteHandles,
          ],
          ...this.editing,
        }),
        results(
          ['At', 'Latent mean', 'Latent variance', 'Averaged', 'Plug-in'],
          places.map((place, row) => [
            significant(place),
            fixed(read.latent.mean[row]),
            fixed(read.latent.variance[row]),
            fixed(read.mean[row], 4),
            fixed(plugged[row], 4),
          ]),
        ),
      ],
      summary:
        `Present at ${presences} of ${transect.x.length} sites. The kernel has variance ${significant(kernel.variance)} ` +
        `and length-scale ${significant(Number(kernel.lengthScale))}; the log-likelihood is ${fixed(model.logLikelihood)}.`,
      numbers: {
        sites: transect.x.length,
        presences,
        variance: kernel.variance,
        lengthScale: Number(kernel.lengthScale),
        ...Object.fromEntries(
          range(places.length).flatMap((row) => [
            [`place${row + 1}`, places[row]],
            [`averaged${row + 1}`, read.mean[row]],
            [`plugIn${row + 1}`, plugged[row]],
            [`lower${row + 1}`, read.lower[row]],
            [`upper${row + 1}`, read.upper[row]],
          ]),
        ),
      },
      warnings: model.warnings,
      code: () =>
        this.presenceCode(
          ['predict'],
          { options, places },
          (fitTo) => `
          const model = ${fitTo('options')};
          const { mean, lower, upper, latent } = predict(model, places, { level: ${level} });
          console.log('latent', latent.mean, latent.variance);
          console.log('probability', mean, lower, upper);`,
        ),
    };
  }

  protected override controls() {
    return [
      this.kernelSliders(this.state.estimate ? this.#fit().model.kernel : undefined),
      this.slider('level', 'Level of the bands', { step: 0.01, format: percent }),
      this.choice('link', 'Link', LINKS),
      this.toggle('estimate', 'Estimate kernel and mean'),
      this.toggle('plugIn', 'Show the plug-in'),
      this.newSample,
    ];
  }

  #fit(): { model: Model<'rbf'>; options: FitOptions } {
    const { link, estimate } = this.state;
    const { x, y } = this.transect;
    if (!estimate || !x.length)
      return { model: this.fitted(this.fixedOptions(link)), options: this.fixedOptions(link) };
    const options = { likelihood: bernoulli(link), kernel: { type: 'rbf' } } as const;
    return { model: this.memo('estimated', [x, y, link], () => fit(x, y, options)), options };
  }
}
