// Usage: npm run bench:large -- [--satellite FILE.csv.gz] [--points N] [fit] [latent] [satellite] [clouds] [million] [pool]
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { loadIn, round } from './hosts.js';
import * as jobs from './large-jobs.js';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { satellite: { type: 'string' }, points: { type: 'string', default: '1000000' } },
});

const report = (work: string, measured: string, goal = '') => console.log(`| ${work} | ${measured} | ${goal} |`);
const sum = (values: number[]) => values.reduce((total, value) => total + value);
const describe = ({ seconds, megabytes }) => `${round(seconds[0])} s + ${round(seconds[1])} s, ${round(megabytes)} MB`;
const exponential = { type: 'exponential' };

/** Rows of x, y and a temperature, which is NaN under a cloud. */
function readSatellite(): number[][] {
  const lines = gunzipSync(readFileSync(flags.satellite)).toString().trimEnd().split('\n');
  return lines.slice(1).map((line) => line.split(',').map(parseFloat));
}

const isClear = (row: number[]) => !Number.isNaN(row[2]);

const benchmarks = {
  async fit() {
    report('fit 30,000 points', `${round(await jobs.fit(30_000, 'gaussian', 1))} s`, "2.1 s, a tenth of GpGp's time");
  },

  async latent() {
    report('fit 20,000 presences', `${round(await jobs.fit(20_000, 'bernoulli', 1))} s`, '60 s');
    report('fit 20,000 counts', `${round(await jobs.fit(20_000, 'poisson', 1))} s`, '60 s');
  },

  async satellite() {
    const rows = readSatellite();
    const [known, unknown] = [rows.filter(isClear), rows.filter((row) => !isClear(row))];
    const work = `satellite: fit ${known.length} temperatures + predict ${unknown.length} with variance`;
    report(work, describe(await jobs.fillGaps(known, unknown, exponential)), '19 s');
  },

  /** The image's own clouds, turned half a circle, hide cells whose values are known. */
  async clouds() {
    const rows = readSatellite();
    const [known, hidden] = [true, false].map((clear) =>
      rows.filter((row, i) => isClear(row) && isClear(rows.at(-1 - i)) === clear),
    );
    for (const kernel of [exponential, { type: 'sum', terms: [exponential, exponential] }]) {
      const run = await jobs.fillGaps(known, hidden, kernel);
      const { mean, lower, upper } = run.result.observation;
      const rmse = Math.sqrt(sum(hidden.map((row, i) => (row[2] - mean[i]) ** 2)) / hidden.length);
      const coverage = hidden.filter((row, i) => lower[i] <= row[2] && row[2] <= upper[i]).length / hidden.length;
      const measured = `RMSE ${round(rmse)}, coverage ${round(coverage)}; ${describe(run)}`;
      report(`satellite, ${kernel.type} kernel: ${hidden.length} cells hidden`, measured, 'coverage 0.93 to 0.97');
    }
  },

  async million() {
    const n = Number(flags.points);
    const host = await loadIn('chromium', 'large-jobs.js');
    try {
      const [small, large] = [await host.get('fitAndMap', n / 10, 1), await host.get('fitAndMap', n, 1)];
      const work = (points: number) => `${host.version}: fit ${points} points + map as many cells with variance`;
      report(work(n / 10), describe(small));
      report(work(n), describe(large), '120 s, 600 MB');
      report('main-thread tasks over 50 ms', large.longTasks.map(round).join(', ') || 'none', 'none');
      const [time, memory] = [sum(large.seconds) / sum(small.seconds), large.megabytes / small.megabytes];
      report('ten times the points', `${round(time)} × the time, ${round(memory)} × the memory`, '13 ×, 11 ×');
    } finally {
      await host.close();
    }
  },

  async pool() {
    const compare = (one: number, two: number) => `${round(one)} s and ${round(two)} s: ${round(one / two)} ×`;
    for (const n of [2000, 100_000]) {
      const measured = compare(await jobs.map(n, 1), await jobs.map(n, 2));
      report(`one worker and two: a million cells from ${n} points`, measured, '1.7 ×');
    }
    const fit = (workers: number) => jobs.fit(200_000, 'gaussian', workers);
    report('one worker and two: fit 200,000 points', compare(await fit(1), await fit(2)));
  },
};

console.log(`Node ${process.versions.node}, ${cpus()[0].model}. One worker, unless a row says otherwise.\n`);
report('work', 'measured', 'goal');
report('---', '---', '---');
for (const name of positionals.length > 0 ? positionals : Object.keys(benchmarks)) {
  if (!(name in benchmarks)) throw new Error(`Name any of: ${Object.keys(benchmarks).join(', ')}.`);
  if (['satellite', 'clouds'].includes(name) && !flags.satellite) report(name, 'not run: needs --satellite FILE');
  else await benchmarks[name]();
}
