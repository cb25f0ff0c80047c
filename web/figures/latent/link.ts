import { prior, simulate, type LikelihoodOptions, type Model } from '../../lib/index.js';
import type { Axis } from '../kit/index.js';

export type Link = 'logit' | 'probit';

export const LINKS: Record<Link, string> = { logit: 'Logit', probit: 'Probit' };

export const linkLimits = { link: Object.keys(LINKS) as Link[] };

export const LATENT_LABELS: Record<Link, string> = { logit: 'Latent f (log-odds)', probit: 'Latent f (probits)' };

/** With room for points at 0 and 1. */
export const PROBABILITY_AXIS: Axis = {
  domain: [-0.06, 1.06],
  label: 'Probability of presence',
  ticks: [0, 0.25, 0.5, 0.75, 1],
  format: String,
};

export const bernoulli = (link: Link) => ({ type: 'bernoulli', link }) as const;

/** A model of one place, where the latent value has this mean and variance. */
export function onePlace(mean: number, variance: number, likelihood: LikelihoodOptions<number>): Model {
  return prior({ kernel: { type: 'constant', variance }, mean, likelihood });
}

/** The probability at each latent value: the draws of a standard normal model that is handed them as its normals. */
export function throughLink(latent: ArrayLike<number>, link: Link): number[] {
  return simulate(onePlace(0, 1, bernoulli(link)), [0], { normals: latent, scale: 'mean' }).map(([value]) => value);
}

/** A normal density, as a share of its peak. */
export const bell = (value: number, mean: number, variance: number): number =>
  Math.exp(-((value - mean) ** 2) / (2 * variance));
