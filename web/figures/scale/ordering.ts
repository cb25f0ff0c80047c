import { mean, minIndex, range, sum } from 'd3-array';
import {
  button,
  colors,
  dots,
  line,
  percent,
  plot,
  program,
  region,
  segments,
  significant,
  slider,
  type View,
} from '../kit/index.js';
import { mapPlot } from '../survey/map.js';
import { lengthText } from '../survey/survey.js';
import { LandscapeFigure, landscapeLimits, landscapeSettings } from './landscape.js';
import { conditioning, orders, ORDERS, type Order } from './orders.js';

const defaults = {
  ...landscapeSettings,
  order: 'maxMin' as Order,
  /** The place in the order, from 1. */ step: 35,
  neighbors: 6,
};

const COUNT = 200;
const MOST_NEIGHBORS = 30;

/**
 * Vecchia's ordering and neighbour sets, one point at a time. Data: `x`, `y` and a value, of which it takes up to 200
 * random rows.
 */
export class Ordering extends LandscapeFigure<typeof defaults> {
  readonly heading = 'The ordering and the neighbour sets';

  constructor() {
    super(defaults, {
      ...landscapeLimits,
      order: orders,
      step: { min: 1, max: COUNT },
      neighbors: { min: 1, max: MOST_NEIGHBORS },
    });
  }

  protected draw(): View {
    const { order, seed } = this.state;
    const survey = this.sample(COUNT);
    const { x, y, points } = survey;
    const count = x.length;
    const neighbors = Math.round(this.state.neighbors);
    const step = Math.min(count, Math.round(this.state.step));
    const widest = this.memo('sets', [survey, order], () => conditioning(survey, order, MOST_NEIGHBORS, seed));
    const { rows } = widest;
    const sets = widest.sets.map((set) => set.slice(0, neighbors));
    const [current, set] = [rows[step - 1], sets[step - 1]];
    const at = (chosen: number[]) => [chosen.map((row) => x[row]), chosen.map((row) => y[row])] as const;
    const distance = (row: number, east: number, north: number) => Math.hypot(x[row] - east, y[row] - north);
    const reach = mean(set, (row) => distance(row, x[current], y[current]));

    const stepOf = new Map(rows.map((row, index) => [row, index + 1]));
    const matrix = this.memo('matrix', [widest, neighbors], () => ({
      across: sets.flat().map((row) => stepOf.get(row)!),
      down: range(count).flatMap((index) => sets[index].map(() => index + 1)),
    }));
    const [kept, all] = [sum(sets, ({ length }) => length), (count * (count - 1)) / 2];
    const goTo = (next: number) => this.set({ step: Math.min(count, Math.max(1, Math.round(next))) });
    return {
      plots: [
        mapPlot(survey, {
          title: `Point ${step} and its neighbours`,
          height: 340,
          marks: [
            dots(...at(rows.slice(step)), { color: colors.muted, opacity: 0.45, radius: 1.5, label: 'Later' }),
            segments(...at(set), ...at(set.map(() => current)), { color: colors.blue, width: 1.5 }),
            dots(...at(rows.slice(0, step - 1)), { radius: 2.5, label: 'Earlier' }),
            dots(...at(set), { color: colors.blue, radius: 4, label: 'Neighbours' }),
            dots(...at([current]), { color: colors.orange, radius: 5.5, label: `Point ${step}` }),
          ],
          onPick: (east, north) => goTo(1 + minIndex(rows, (row) => distance(row, east, north))),
          hint: 'Click a point to go to its turn.',
        }),
        plot({
          title: 'Who is conditioned on whom',
          equal: true,
          height: 340,
          x: { domain: [0, count + 1], label: 'Neighbour, by its turn' },
          y: { domain: [count + 1, 0], label: 'Point, by its turn' },
          marks: [
            line([0, count + 1], [0, count + 1], { color: colors.muted, width: 1 }),
            dots(matrix.across, matrix.down, { color: colors.muted, radius: 0.8, label: 'A pair that is kept' }),
            region(
              { y: [step - count / 100, step + count / 100] },
              { color: colors.orange, opacity: 0.35, label: `Point ${step}` },
            ),
            dots(
              set.map((row) => stepOf.get(row)!),
              set.map(() => step),
              { color: colors.blue, radius: 2.2 },
            ),
          ],
          onPick: (_, down) => goTo(down),
          hint: 'Click a row to go to its turn.',
        }),
      ],
      summary:
        (reach === undefined
          ? 'The first point has nothing before it.'
          : `Point ${step} is conditioned on ${set.length} of the ${step - 1} before it, on average ${lengthText(survey, reach)} away.`) +
        ` In all, ${significant(kept)} of the ${significant(all)} pairs are kept: ${percent(kept / all, 1)}.`,
      numbers: { count, step, neighbors, reach, kept, all },
      code: () =>
        order === 'maxMin'
          ? program(
              ['neighborSets'],
              { points },
              `
              const { order, neighbors, width } = neighborSets(points, { neighbors: ${neighbors} });
              const turn = ${step - 1}; // From 0.
              console.log('row', order[turn], 'is conditioned on', neighbors.slice(turn * width, (turn + 1) * width));`,
            )
          : program(
              [],
              { x, y, order: rows },
              `
              // kriglet itself always orders by max-min.
              const row = order[${step - 1}];
              const distance = (other) => Math.hypot(x[other] - x[row], y[other] - y[row]);
              const earlier = order.slice(0, ${step - 1}).sort((a, b) => distance(a) - distance(b));
              console.log('row', row, 'is conditioned on', earlier.slice(0, ${neighbors}));`,
            ),
    };
  }

  protected override controls() {
    const last = this.sample(COUNT).x.length;
    const step = Math.min(last, this.state.step);
    return [
      slider('Turn', step, (value) => this.set({ step: value }), { min: 1, max: last, step: 1 }),
      button('Next point', () => this.set({ step: (step % last) + 1 })),
      this.slider('neighbors', 'Neighbours', { step: 1 }),
      this.choice('order', 'Order', ORDERS),
      this.newSample(),
    ];
  }
}
