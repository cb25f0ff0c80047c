import type { Model, Warning } from '../../../lib/index.js';

/** What it means for a map that a parameter ended on a bound, by the end of its path and the bound. */
const AT_BOUND: [RegExp, string][] = [
  [
    /noiseVariance.* lower/,
    'The fit found no measurement error, so the map passes through every sample. If you know of some, raise the nugget.',
  ],
  [
    /lengthScale.* lower/,
    'Even the closest samples are unrelated, so between them the map can only show the mean. Closer samples would help.',
  ],
  [
    /lengthScale.* upper/,
    'The range is longer than your area can show. The map is still usable, and a trend in position may suit the data.',
  ],
  [/kernel\S*variance.* lower/, 'Almost none of the variation is spatial, so the map is nearly flat.'],
  [/dispersion.* lower/, 'The counts scatter no more than by chance, so a Poisson model does as well.'],
  [/lambda.* lower/, 'The best Box–Cox transform is the logarithm.'],
  [/lambda.* upper/, 'The best Box–Cox transform is none at all.'],
];

/** A model's warnings, for a reader who sets no bounds. Gaps were counted with the columns already. */
export const adviceOn = ({ warnings }: Model): Warning[] =>
  warnings
    .filter(({ code }) => code !== 'missing-rows')
    .map(({ code, message }) => {
      const plain = code === 'parameter-at-bound' ? AT_BOUND.find(([pattern]) => pattern.test(message)) : undefined;
      return { code, message: plain?.[1] ?? message };
    });
