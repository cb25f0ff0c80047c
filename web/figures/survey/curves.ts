import { max } from 'd3-array';
import {
  semivariance,
  toVariogramModel,
  type CovarianceModel,
  type EmpiricalVariogram,
  type Warning,
} from '../../lib/index.js';
import { colors, dots, handles, line, rounded, significant, steps, type Axis, type Mark } from '../kit/index.js';
import type { DotStyle, StrokeStyle } from '../kit/plot/marks.js';
import { modelOf, type Family, type Shape } from './families.js';
import { squaredUnit, withUnit, type Survey } from './survey.js';

export function distanceAxis({ distanceUnit }: Survey, cutoff: number): Axis {
  return { domain: [0, cutoff], label: withUnit('Distance', distanceUnit) };
}

export function semivarianceAxis(survey: Survey, top: number, log = false): Axis {
  const label = log ? `Semivariance of log ${survey.name}` : withUnit('Semivariance', squaredUnit(survey));
  return { domain: [0, top || 1], label };
}

/** Distances for a curve. They start just beyond zero, where a variogram has already jumped to its nugget. */
export const lags = (cutoff: number): number[] => steps(cutoff * 1e-9, cutoff, 121);

export function curve(model: CovarianceModel, cutoff: number, style: StrokeStyle, direction?: number): Mark {
  return line(lags(cutoff), semivariance(model, lags(cutoff), { direction }), style);
}

/** A bin's dot grows with its number of pairs. */
export function binDots({ distance, gamma, pairs }: EmpiricalVariogram, style: DotStyle = {}): Mark {
  const most = max(pairs) ?? 1;
  return dots(distance, gamma, { radius: (bin) => 1.5 + 3 * Math.sqrt(pairs[bin] / most), ...style });
}

/** Two handles on a variogram: one at its nugget, and one at its sill and practical range. */
export function shapeHandles(family: Family, shape: Shape, cutoff: number, onChange: (shape: Shape) => void): Mark {
  const { nugget, sill, practicalRange } = toVariogramModel(modelOf(family, shape));
  const least = sill / 100;
  const moveNugget = (level: number) => {
    const noiseVariance = rounded(Math.min(level, sill - least));
    return { ...shape, noiseVariance, variance: rounded(sill - noiseVariance) };
  };
  const moveSill = (distance: number, level: number) => ({
    ...shape,
    variance: rounded(Math.max(level - nugget, nugget / 100) || shape.variance),
    lengthScale: rounded((shape.lengthScale * Math.max(distance, cutoff / 50)) / practicalRange),
  });
  return handles([0, Math.min(practicalRange, cutoff)], [nugget, sill], {
    color: colors.orange,
    name: (index) => ['Nugget', 'Practical range and sill'][index],
    onMove: (index, distance, level) => onChange(index ? moveSill(distance, level) : moveNugget(level)),
  });
}

/** A nugget that has gone to zero can be seen on the curve, and is nothing for a reader to mend. */
export function beyondTheCurve(warnings: readonly Warning[]): Warning[] {
  return warnings.filter(
    ({ code, message }) => code !== 'parameter-at-bound' || !/^noiseVariance.*lower/.test(message),
  );
}

/** To two digits, or zero if it is nothing beside the sill. */
export const nuggetText = (nugget: number, sill: number): string => significant(nugget < sill / 1000 ? 0 : nugget, 2);
