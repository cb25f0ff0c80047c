// What things are called on the page, in the reader's own column names.
import { percent, rounded, significant } from '../../figures/kit/index.js';
import type { Surface } from './analysis/index.js';
import type { Study } from './analysis/study.js';
import type { Display, LayerName, Roles } from './settings.js';

export const isProbability = ({ kind }: Roles) => kind === 'presence' || kind === 'proportion';

/** What a map's values are. */
export function quantityOf({ kind, value, size, present }: Roles): string {
  if (kind === 'presence') return `Probability of ${present ? `${value} = ${present}` : value}`;
  return size ? `${value} ÷ ${size}` : value;
}

export const formatOf = (roles: Roles) =>
  isProbability(roles) ? (value: number) => percent(value) : (value: number) => significant(value, 4);

/** The quantity that the Gaussian process describes. */
export function modelScaleOf(roles: Roles): string {
  if (isProbability(roles)) return 'log odds';
  if (roles.kind === 'count') return 'log rate';
  const { value, transform } = roles;
  return { none: value, log: `log ${value}`, sqrt: `√${value}`, boxCox: `Box–Cox ${value}` }[transform];
}

export function unitOf({ roles, dated }: Study, { unit }: Display): string {
  return { lonlat: 'km', projected: unit, line: dated ? 'days' : '' }[roles.layout];
}

export function distanceText(distance: number, unit: string): string {
  if (unit === 'm' && distance >= 1000) return distanceText(distance / 1000, 'km');
  if (unit === 'km' && distance < 1) return distanceText(distance * 1000, 'm');
  return `${significant(rounded(distance, 2))} ${unit || 'units'}`;
}

export const withUnit = (label: string, unit: string) => (unit ? `${label} (${unit})` : label);

export function layerLabel(layer: LayerName, roles: Roles, { threshold, exceeder }: Surface): string {
  const quantity = quantityOf(roles);
  const subject =
    exceeder === 'sample' ? `a new sample of ${roles.value}` : isProbability(roles) ? 'the true share' : quantity;
  return {
    estimate: quantity,
    sd: `Standard deviation of ${modelScaleOf(roles)}`,
    lower: `${quantity}: lower end of the 95% interval`,
    upper: `${quantity}: upper end of the 95% interval`,
    exceedance: `Probability that ${subject} exceeds ${threshold}`,
    simulation: `${quantity}: one simulation`,
  }[layer];
}

export const countOf = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
