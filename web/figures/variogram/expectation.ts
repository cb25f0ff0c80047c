import { mean, rollups, sort } from 'd3-array';
import { semivariance, variogramCloud, type CovarianceModel } from '../../lib/index.js';
import type { Survey } from '../survey/survey.js';

/**
 * For each bin that has pairs: their mean distance, the model averaged over them, which is what the bin estimates,
 * and the model at that mean distance, which is what a fit compares the bin with.
 */
export function expectedBins({ points, values }: Survey, model: CovarianceModel, cutoff: number, bins: number) {
  const { distance: separations } = variogramCloud(points, values, { cutoff });
  // Two plots at one place still differ by their noise.
  const gamma = semivariance(
    model,
    separations.map((separation) => separation || cutoff * 1e-12),
  );
  const groups = rollups(
    separations.keys(),
    (pairs) => ({ distance: mean(pairs, (pair) => separations[pair])!, average: mean(pairs, (pair) => gamma[pair])! }),
    (pair) => Math.max(1, Math.ceil((separations[pair] * bins) / cutoff)),
  );
  const rows = sort(groups, ([bin]) => bin).map(([, row]) => row);
  const distance = rows.map((row) => row.distance);
  return { distance, average: rows.map((row) => row.average), atDistance: semivariance(model, distance) };
}
