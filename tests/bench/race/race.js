// Usage: npm run race -- [--seed N] [--size FACTOR] [--lead N] [job...]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import * as kriglet from 'kriglet';
import { random } from './fields.js';
import { jobs } from './jobs.js';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    size: { type: 'string', default: '1' },
    lead: { type: 'string' },
  },
});
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const median = (runs) => runs.map((run) => run.seconds).sort((a, b) => a - b)[runs.length >> 1];
const ms = (seconds) => `${Number((seconds * 1000).toPrecision(3))} ms`;

function timed(work) {
  const start = performance.now();
  const answer = work();
  return { seconds: (performance.now() - start) / 1000, answer };
}

function runKrigingJs(inputs) {
  const kriging = createRequire(import.meta.url)('@sakitam-gis/kriging');
  return inputs.map(({ x, y, targets }) =>
    timed(() => {
      const model = kriging.train(
        y,
        x.map((p) => p[0]),
        x.map((p) => p[1]),
        'exponential',
        0,
        100,
      );
      return { mean: targets.map(([east, north]) => kriging.predict(east, north, model)) };
    }),
  );
}

/** A native peer gets one thread and the best BLAS kernels that this processor has. */
function runNative(peer, job, inputs) {
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' };
  delete env.OPENBLAS_CORETYPE;
  delete env.OPENBLAS_L2_SIZE;
  const [program, script] = ['sklearn', 'pykrige'].includes(peer) ? ['python', 'peers.py'] : ['Rscript', 'peers.R'];
  const folder = mkdtempSync(join(tmpdir(), 'race-'));
  const [source, result] = [join(folder, 'in.json'), join(folder, 'out.json')];
  try {
    writeFileSync(source, JSON.stringify(inputs));
    const { status, stderr, error } = spawnSync(
      program,
      [join(import.meta.dirname, script), peer, job, source, result],
      { env },
    );
    if (status !== 0) throw new Error(`${peer} did not run: ${error ?? stderr.toString().trim().slice(-200)}`);
    return readJson(result);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const hasGpGp = () => spawnSync('Rscript', ['-e', 'library(GpGp)']).status === 0;

function race(name) {
  const job = jobs[name];
  const inputs = Array.from({ length: job.runs ?? 3 }, (_, i) =>
    job.input(random(100 * Number(flags.seed) + i), Number(flags.size)),
  );
  const ours = inputs.map((input) => timed(() => job.run(kriglet, input)));
  console.log(`${name}: ${job.about}\n  kriglet ${ms(median(ours))}`);
  const present = job.peers.filter((peer) => peer !== 'gpgp' || hasGpGp());
  const peers = present.map((peer) => {
    const runs = peer === 'kriging.js' ? runKrigingJs(inputs) : runNative(peer, name, inputs);
    console.log(`  ${peer} ${ms(median(runs))}`);
    return runs;
  });
  const sound = ours.every(({ answer }, i) => job.sound?.(kriglet, answer, inputs[i]) ?? true);
  const agrees = peers.every((runs) =>
    runs.every(({ answer }, i) => !answer || job.right(ours[i].answer, answer, inputs[i])),
  );
  if (!sound || !agrees) return { met: false, verdict: 'wrong answer' };
  if (peers.length === 0) return { met: true, verdict: `${ms(median(ours))}, lead not measured (no peer installed)` };
  const lead = Math.min(...peers.map(median)) / median(ours);
  const goal = Number(flags.lead ?? job.lead);
  return { met: lead >= goal, verdict: `${lead.toPrecision(3)}x of ${goal}x` };
}

await kriglet.init();
const verdicts = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(jobs)) {
  try {
    const { met, verdict } = race(name);
    verdicts.push(`${name} ${verdict}`);
    if (!met) process.exitCode = 1;
  } catch (error) {
    verdicts.push(`${name} failed (${error.message.replace(/\s+/g, ' ')})`);
    process.exitCode = 1;
  }
}
console.log(verdicts.join('; '));
