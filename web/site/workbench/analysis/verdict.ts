// What a cross-validation says, in plain words.
import { mean, sum, variance } from 'd3-array';
import { fixed, percent, significant } from '../../../figures/kit/index.js';
import type { CrossValidation } from '../../../lib/index.js';
import type { Study } from './study.js';

export interface Verdict {
  trusted: boolean;
  headline: string;
  evidence: string;
}

const FEWEST_ROWS = 20;

/** The share of left-out observations inside their central interval. The PIT makes this fair to counts too. */
export const coverageAt = ({ pit }: CrossValidation, level: number): number =>
  mean(pit, (value) => (Number.isNaN(value) ? NaN : Number(Math.abs(value - 0.5) <= level / 2)))!;

/** Two standard errors of a share: how far it strays by chance alone. */
export const chanceMargin = (share: number, count: number): number => 2 * Math.sqrt((share * (1 - share)) / count);

export function verdictOn(study: Study, check: CrossValidation): Verdict {
  const count = study.complete.length;
  const verdict = study.roles.kind === 'presence' ? onProbabilities(check) : onIntervals(study, check);
  const doubted = (headline: string) => ({ ...verdict, trusted: false, headline });
  if (count < FEWEST_ROWS) return doubted(`With ${count} rows, it is too early to trust the error bars.`);
  if (!verdict.trusted || hasSkill(study, check)) return verdict;
  return doubted('The uncertainty is honest, but the map predicts little better than the overall mean.');
}

function onIntervals({ complete, roles }: Study, check: CrossValidation): Verdict {
  const [wide, half] = [coverageAt(check, 0.95), coverageAt(check, 0.5)];
  const evidence = `Of the left-out values, ${percent(wide)} fell inside their 95% interval, and ${percent(half)} inside their 50% interval.`;
  // With many rows, a shortfall can be beyond chance and still too small to matter.
  const margin = (level: number, least: number) => Math.max(least, chanceMargin(level, complete.length));
  const remedy = roles.kind === 'measurement' ? 'Try a transform, and look' : 'Look';
  if (wide < 0.95 - margin(0.95, 0.025)) {
    const headline = 'Do not trust the error bars: they are too narrow.';
    return { trusted: false, headline, evidence: `${evidence} ${remedy} at the most surprising rows below.` };
  }
  if (half < 0.5 - margin(0.5, 0.12)) {
    return { trusted: false, headline: 'The 95% intervals hold, but the errors are not bell-shaped.', evidence };
  }
  if (wide > Math.min(0.995, 0.95 + margin(0.95, 0.035)) && half > 0.5) {
    return { trusted: true, headline: 'The error bars are safe, but wider than they need to be.', evidence };
  }
  if (half > 0.5 + margin(0.5, 0.12)) {
    const headline = 'The error bars are right on average, but not everywhere.';
    const cause = 'Most values are easier to predict than the model thinks, and a few are much harder.';
    return { trusted: false, headline, evidence: `${evidence} ${cause}` };
  }
  return { trusted: true, headline: 'You can trust the error bars within the sampled area.', evidence };
}

/** Hosmer and Lemeshow's χ², over the bins of the reliability diagram. */
function onProbabilities({ reliability = [] }: CrossValidation): Verdict {
  const bins = reliability.filter(({ count }) => count > 0);
  const chiSquare = sum(bins, ({ predicted: p, observed, count }) => (count * (observed - p) ** 2) / (p * (1 - p)));
  const gap = sum(bins, (bin) => bin.count * Math.abs(bin.observed - bin.predicted)) / sum(bins, (bin) => bin.count);
  const trusted = gap < 0.03 || chiSquare < bins.length + 2 * Math.sqrt(2 * bins.length);
  const size = trusted ? 'too little to tell from chance or to matter' : 'more than chance explains';
  return {
    trusted,
    headline: trusted ? 'You can trust the probabilities.' : 'Do not take the probabilities at face value.',
    evidence: `Among left-out sites, predicted and observed frequencies differ by ${fixed(100 * gap, 1)} percentage points on average: ${size}.`,
  };
}

const explainedShare = ({ values, complete }: Study, { rmse }: CrossValidation) =>
  1 - rmse ** 2 / variance(complete, (row) => values[row])!;

const hasSkill = (study: Study, check: CrossValidation) =>
  study.roles.kind === 'presence' ? check.auc! >= 0.6 : explainedShare(study, check) >= 0.1;

/** Honest error bars say nothing of whether the map is any use. This does. */
export function skillOf(study: Study, check: CrossValidation): string {
  const { rmse, mae, auc = NaN } = check;
  if (study.roles.kind === 'presence') {
    if (Number.isNaN(auc)) return 'The data has only presences or only absences, so the map cannot tell them apart.';
    return `The map ranks a presence above an absence ${percent(auc)} of the time (AUC ${fixed(auc)}). A coin would manage 50%.`;
  }
  const explained = percent(Math.max(0, explainedShare(study, check)) || 0);
  return `A prediction is off by ${significant(mae)} on average (RMSE ${significant(rmse)}). The model explains ${explained} of the variation in values that it has not seen.`;
}
