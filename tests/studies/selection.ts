// selectModel's first choice against R's automap, on sites held out from real surveys.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { deviation, mean, range } from 'd3-array';
import { predict, selectModel } from 'kriglet';

function scores(observed, { mean: predicted, variance }) {
  const squares = observed.map((z, i) => (z - predicted[i]) ** 2);
  return {
    logRmse: Math.log(mean(squares)) / 2,
    logScore: -mean(squares, (square, i) => square / variance[i] + Math.log(2 * Math.PI * variance[i])) / 2,
    coverage: mean(squares, (square, i) => +(square <= 1.959964 ** 2 * variance[i])),
  };
}

function compare({ train, test, ...automap }) {
  const [{ model }] = selectModel({ columns: [train.x, train.y] }, train.z);
  return [scores(test.z, predict(model, { columns: [test.x, test.y] }).observation), scores(test.z, automap)];
}

function summary(splits) {
  const gaps = (score) => splits.map(([ours, theirs]) => ours[score] - theirs[score]);
  const [coverage, automapCoverage] = range(2).map((side) => mean(splits, (both) => both[side].coverage));
  return {
    rmseRatio: Math.exp(mean(gaps('logRmse'))),
    standardError: deviation(gaps('logRmse')) / Math.sqrt(splits.length),
    wins: mean(gaps('logRmse'), (gap) => +(gap < 0)),
    logScoreWins: mean(gaps('logScore'), (gap) => +(gap > 0)),
    coverage,
    automapCoverage,
  };
}

export function* study() {
  const script = fileURLToPath(new URL('generate/automap.R', import.meta.url));
  const surveys = JSON.parse(execFileSync('Rscript', [script], { encoding: 'utf8', maxBuffer: 1e8 }));
  const all = [];
  for (const [name, splits] of Object.entries(surveys)) {
    const results = splits.map(compare);
    all.push(...results);
    yield [name, summary(results)];
  }
  yield ['all', summary(all)];
}
