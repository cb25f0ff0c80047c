// Seeded inputs on the unit square. The surface is not the race's, and is quick to make at a million points.
import { random } from './race/fields.js';

const octaves = [4, 8, 16, 32, 64, 128, 256, 512];

/** A number in [−1, 1] for a lattice node. */
function hash(i, j, salt) {
  let h = Math.imul(i, 0x27d4eb2d) ^ Math.imul(j, 0x165667b1) ^ Math.imul(salt, 0x9e3779b1);
  h = Math.imul(h ^ (h >>> 15), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return (h ^ (h >>> 16)) / 2 ** 31;
}

/** Value noise whose octaves fall off as those of an exponential kernel do. Its variance is about 1. */
export function surface(x, y, seed = 1) {
  let sum = 0;
  for (const cells of octaves) {
    const [i, j, salt] = [Math.floor(x * cells), Math.floor(y * cells), 1024 * seed + cells];
    const [u, v] = [x * cells - i, y * cells - j];
    const south = (1 - u) * hash(i, j, salt) + u * hash(i + 1, j, salt);
    const north = (1 - u) * hash(i, j + 1, salt) + u * hash(i + 1, j + 1, salt);
    sum += (3.7 * ((1 - v) * south + v * north)) / Math.sqrt(cells);
  }
  return sum;
}

const layouts = {
  scattered: ({ uniform }) => [uniform(), uniform()],
  clustered: ({ normal }, i) => [0, 1].map((axis) => 0.5 + 0.45 * hash(i % 12, axis, 0) + 0.02 * normal()),
  gridded(_, i, n) {
    const side = Math.ceil(Math.sqrt(n));
    return [(i % side) / side, Math.floor(i / side) / side];
  },
};

/** Sites as rows, and the surface there: measured with noise of variance 0.09, as presences, and as counts. */
export function survey(n, seed, layout = 'scattered') {
  const rng = random(seed);
  const x = Array.from({ length: n }, (_, i) => layouts[layout](rng, i, n));
  const truth = x.map(([east, north]) => surface(east, north, seed));
  function poisson(rate) {
    let count = 0;
    for (let time = -Math.log(rng.uniform()); time < rate; time -= Math.log(rng.uniform())) count++;
    return count;
  }
  const successes = (trials) => (f) =>
    Array.from({ length: trials }, rng.uniform).filter((u) => u < 1 / (1 + Math.exp(-1.5 * f))).length;
  return {
    x,
    y: truth.map((f) => f + 0.3 * rng.normal()),
    successes: (trials) => truth.map(successes(trials)),
    counts: () => truth.map((f) => poisson(Math.exp(1 + 0.7 * f))),
  };
}

export const asColumns = (rows) => ({ columns: [0, 1].map((axis) => Float64Array.from(rows, (row) => row[axis])) });

/** A square grid of about this many cells. */
export function square(api, cells) {
  const side = Math.round(Math.sqrt(cells));
  return api.grid({ extent: [0, 0, 1, 1], width: side, height: side });
}
