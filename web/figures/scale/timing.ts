import { range } from 'd3-array';
import * as worker from '../../worker/index.js';
import { colors, dots, line, plot, program, significant, type Job, type View } from '../kit/index.js';
import { LandscapeFigure, landscapeLimits, landscapeSettings } from './landscape.js';
import { pixels, pixelsCode } from './pixels.js';
import { rowsOf } from './square.js';
import { duration, timed } from './stopwatch.js';

const defaults = { ...landscapeSettings, neighbors: 30 };

const SIZES = [200, 400, 800, 1600, 3200, 6250, 12_500, 25_000, 50_000, 100_000];
const LARGEST = 100_000;
const LARGEST_EXACT = 3200;

type Inference = 'exact' | 'vecchia';
type Times = Record<Inference, number[]>;

const TICKS = new Map([
  [0.001, '1 ms'],
  [0.03, '30 ms'],
  [1, '1 s'],
  [60, '1 min'],
  [3600, '1 h'],
  [86_400, '1 day'],
]);

/** Times one evaluation of the likelihood on ever more points, exactly and by Vecchia. Data: `x`, `y` and a value. */
export class Timing extends LandscapeFigure<typeof defaults> {
  readonly heading = 'The time of one likelihood';

  constructor() {
    super(defaults, { ...landscapeLimits, neighbors: { min: 5, max: 60 } });
  }

  protected draw(): View {
    const { own, truth } = this;
    const neighbors = Math.round(this.state.neighbors);
    const most = Math.min(LARGEST, own?.x.length ?? LARGEST);
    const sizes = [...SIZES.filter((size) => size < most), most];
    const exactSizes = sizes.filter((size) => size <= LARGEST_EXACT);
    const race = async ({ signal, report }: Job<Times>) => {
      const all = own ? this.sample(most) : pixels(most);
      const once = async (size: number, inference: Inference) => {
        const { points } = rowsOf(all, range(size));
        // The values do not affect the time, and fresh ones keep the library's cache out of the race.
        const values = Float64Array.from({ length: size }, Math.random);
        const options = { ...truth, inference, ...(inference === 'vecchia' && { neighbors }), signal };
        return (await timed(() => worker.fit(points, values, options)))[1];
      };
      // A short time is easily disturbed, so it is the least of several.
      const time = async (size: number, inference: Inference) => {
        let least = Infinity;
        for (let runs = size < LARGEST_EXACT ? 3 : 1; runs > 0; runs--)
          least = Math.min(least, await once(size, inference));
        return least;
      };
      const times: Times = { exact: [], vecchia: [] };
      // The first calls also start the worker and warm its compiler.
      for (const inference of ['exact', 'vecchia'] as const) await once(Math.min(most, 800), inference);
      for (const [done, size] of sizes.entries()) {
        if (size <= LARGEST_EXACT) times.exact.push(await time(size, 'exact'));
        times.vecchia.push(await time(size, 'vecchia'));
        await report((done + 1) / sizes.length, { ...times });
      }
      return times;
    };
    const times = this.settledJob('Timing', [own, truth, neighbors, this.state.seed], race) ?? {
      exact: [],
      vecchia: [],
    };
    const [lastSize, exact] = [exactSizes.at(-1)!, times.exact.at(exactSizes.length - 1)];
    // On few points the time is mostly overhead, which does not grow as n³.
    const projected = exact && lastSize === LARGEST_EXACT ? exact * (LARGEST / lastSize) ** 3 : undefined;
    const vecchia = times.vecchia.at(sizes.length - 1);
    const measured = (inference: Inference, color: string, label: string) => {
      const seconds = sizes.map((_, index) => Math.max(0.0006, times[inference][index] ?? NaN));
      return [line(sizes, seconds, { color, label }), dots(sizes, seconds, { color })];
    };
    const sentences = [
      exact && `The exact likelihood of ${significant(lastSize)} points took ${duration(exact)}.`,
      projected && `At that rate ${significant(LARGEST)} would take about ${duration(projected)}.`,
      vecchia && `Vecchia's took ${duration(vecchia)} for ${significant(most)}.`,
    ];
    return {
      plots: plot({
        x: {
          domain: [Math.min(150, most / 2), 1.3 * LARGEST],
          log: true,
          label: 'Points',
          ticks: [100, 1000, 10_000, 100_000],
        },
        y: {
          domain: [0.0005, 200_000],
          log: true,
          label: 'Time on this device',
          ticks: [...TICKS.keys()],
          format: (tick) => TICKS.get(tick)!,
        },
        marks: [
          ...measured('exact', colors.orange, 'Exact'),
          line([lastSize, LARGEST], [exact ?? NaN, projected ?? NaN], {
            color: colors.orange,
            dashed: true,
            label: 'Exact, projected as n³',
          }),
          ...measured('vecchia', colors.blue, `Vecchia, ${neighbors} neighbours`),
        ],
      }),
      summary: sentences.filter(Boolean).join(' ') || 'The race has begun.',
      numbers: {
        exactCount: lastSize,
        exactSeconds: exact,
        vecchiaSeconds: vecchia,
        exact: exact && duration(exact),
        projected: projected && duration(projected),
        vecchia: vecchia && duration(vecchia),
      },
      code: () =>
        program(
          ['fit'],
          { options: truth, ...(own && { points: this.sample(most).points }) },
          `
          ${own ? '// Your own places, in a random order.' : pixelsCode(most)}
          function time(size, method) {
            const columns = points.columns.map((column) => column.slice(0, size));
            const start = performance.now();
            fit({ columns }, columns[0].map(Math.random), { ...options, ...method });
            console.log(size, method.inference, performance.now() - start, 'ms');
          }
          for (const size of [${exactSizes.join(', ')}]) time(size, { inference: 'exact' });
          for (const size of [${sizes.join(', ')}]) time(size, { inference: 'vecchia', neighbors: ${neighbors} });`,
        ),
    };
  }

  protected override controls() {
    return [this.slider('neighbors', 'Neighbours', { step: 5 }), this.newSample('Run again')];
  }
}
