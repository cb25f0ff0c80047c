import { max } from 'd3-array';
import { predict } from '../../lib/index.js';
import { colors, fixed, line, plot, rule, significant, steps, type View } from '../kit/index.js';
import { LATENT_LABELS, PROBABILITY_AXIS, throughLink } from './link.js';
import { PresenceFigure, presenceLimits, presenceSettings } from './presence-figure.js';

const defaults = {
  ...presenceSettings,
  /** The log-odds that one probit is worth. */
  scale: 1,
};

const PROBIT = { color: colors.orange, dashed: true };

/** The same sites under the logit and the probit link. Data: `x`, and `y` as 0 or 1. */
export class LinkChoice extends PresenceFigure<typeof defaults> {
  readonly heading = 'Logit and probit';

  constructor() {
    super(defaults, { ...presenceLimits, scale: { min: 1, max: 2.5 } });
  }

  protected draw(): View {
    const { variance, scale } = this.state;
    const { xAxis } = this;
    const options = { logit: this.fixedOptions('logit'), probit: this.fixedOptions('probit', variance / scale ** 2) };
    const targets = steps(...xAxis.domain, 160);
    const [logit, probit] = [options.logit, options.probit].map((each) => predict(this.fitted(each), targets));
    const fitGap = max(targets, (_, index) => Math.abs(logit.mean[index] - probit.mean[index]))!;

    const latent = steps(-8, 8, 161);
    const logistic = this.memo('logistic', [], () => throughLink(latent, 'logit'));
    const normal = throughLink(
      latent.map((value) => value / scale),
      'probit',
    );
    const linkGap = max(latent, (_, index) => Math.abs(logistic[index] - normal[index]))!;
    const links = [
      line(latent, logistic, { label: 'Logit' }),
      line(latent, normal, {
        ...PROBIT,
        label: scale === 1 ? 'Probit' : `Probit, stretched ${significant(scale)} times`,
      }),
    ];
    return {
      plots: [
        plot({
          title: 'The two links',
          x: { domain: [-8, 8], label: LATENT_LABELS.logit },
          y: PROBABILITY_AXIS,
          marks: [rule({ x: 0 }), ...links],
        }),
        plot({
          title: 'Their lower tails',
          x: { domain: [-8, 0], label: LATENT_LABELS.logit },
          y: { domain: [1e-6, 1], log: true, label: 'Probability (log scale)', ticks: [1e-6, 1e-4, 0.01, 1] },
          marks: links,
        }),
        plot({
          title: 'The two fits',
          wide: true,
          height: 200,
          x: xAxis,
          y: PROBABILITY_AXIS,
          marks: [
            line(targets, logit.mean, { label: `Logit, kernel variance ${significant(variance)}` }),
            line(targets, probit.mean, {
              ...PROBIT,
              label: `Probit, kernel variance ${significant(options.probit.kernel.variance)}`,
            }),
            this.siteHandles,
          ],
          ...this.editing,
        }),
      ],
      summary:
        `With one probit worth ${significant(scale)} in log-odds, the links differ by at most ${fixed(linkGap, 3)} ` +
        `and the fitted probabilities by at most ${fixed(fitGap, 3)}.`,
      numbers: { scale, linkGap, fitGap },
      code: () =>
        this.presenceCode(
          ['predict'],
          { ...options, targets },
          (fitTo) => `
          const [first, second] = [logit, probit].map((options) => predict(${fitTo('options')}, targets).mean);
          console.log('largest difference', Math.max(...first.map((p, i) => Math.abs(p - second[i]))));`,
        ),
    };
  }

  protected override controls() {
    return [this.slider('scale', 'Log-odds per probit', { step: 0.05 }), this.kernelSliders(), this.newSample];
  }
}
