// The forest reserve study: how the number of bins moves a least-squares fit, and how long the whole study takes.
import { extent, median, quantile, range } from 'd3-array';
import { crossValidate, fit, fitVariogram, variogram } from 'kriglet';
import { readColumn, readRows } from '../reference/data.js';

const plots = readRows('reserve-study', ['x', 'y']);
const folds = readColumn('reserve-study', 'fold');
const table = readRows(
  'reserve-study',
  range(1, 201).map((field) => `field${field}`),
);
const fields = range(200).map((field) => table.map((row) => row[field]));

const modelOf = (noiseVariance, variance, lengthScale) => ({
  kernel: { type: 'exponential', variance, lengthScale },
  noiseVariance,
});
const search = modelOf(
  { start: 0.5, min: 0.001, max: 20 },
  { start: 3, min: 0.001, max: 100 },
  { start: 2, min: 0.05, max: 10 },
);
const leastSquares = (values, bins) => fitVariogram(variogram(plots, values, { cutoff: 10, bins }), search);

const BINS = [5, 10, 15, 25, 40];

/** The first 60 fields, fitted with each number of bins. */
export function binSweep() {
  const fits = fields.slice(0, 60).map((values) => BINS.map((bins) => leastSquares(values, bins)));
  const nuggets = fits.map((row) => row.map((each) => each.noiseVariance));
  const sills = fits.map((row) => row.map((each) => each.kernel.variance));
  const scales = fits.map((row) => row.map((each) => each.kernel.lengthScale));
  const byBins = (estimates, p) => BINS.map((_, b) => quantile(estimates, p, (row) => row[b]));
  const iqr = (estimates) => byBins(estimates, 0.75).map((upper, b) => upper - byBins(estimates, 0.25)[b]);
  const spread = (estimates) => median(estimates, (row) => extent(row).reduce((least, greatest) => greatest - least));
  return {
    nugget: byBins(nuggets, 0.5),
    partialSill: byBins(sills, 0.5),
    lengthScale: byBins(scales, 0.5),
    nuggetIqr: iqr(nuggets),
    lengthScaleIqr: iqr(scales),
    atBound: BINS.map((_, b) => scales.filter((row) => row[b] > 9.999).length),
    spreads: [spread(nuggets), spread(scales)],
  };
}

function timed(work) {
  const { user, system } = process.cpuUsage();
  const result = work();
  const used = process.cpuUsage({ user, system });
  return [result, { processorSeconds: (used.user + used.system) / 1e6 }];
}

export function* study() {
  const [ml, mlTime] = timed(() => fields.map((values) => fit(plots, values, search)));
  yield ['200 maximum-likelihood fits', mlTime];
  const [wls, wlsTime] = timed(() => fields.map((values) => leastSquares(values, 15)));
  yield ['200 least-squares fits', wlsTime];
  const arms = (field) => [ml[field], wls[field], modelOf(0.8, 4, 2.5), modelOf(0.8, 4, 2.5 * Math.log(20))];
  const validate = (field) =>
    arms(field).map(({ kernel, noiseVariance }) =>
      crossValidate(fit(plots, fields[field], { kernel, noiseVariance }), { folds }),
    );
  yield ['400 cross-validations', timed(() => range(100).map(validate))[1]];
  const [sweep, sweepTime] = timed(binSweep);
  yield ['the bin sweep', { ...sweepTime, ...sweep }];
}
