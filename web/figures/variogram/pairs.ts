import { leastIndex, max, min, range, sum } from 'd3-array';
import { KrigletError, variogram, variogramCloud } from '../../lib/index.js';
import { colors, dots, fixed, plot, program, region, segments, significant, slider, type View } from '../kit/index.js';
import { binDots, distanceAxis, semivarianceAxis } from '../survey/curves.js';
import { surveySettings } from '../survey/figure.js';
import { mapPlot, valueScale } from '../survey/map.js';
import { lengthText, valueText, type Survey } from '../survey/survey.js';
import { ReserveFigure } from './figure.js';

const MOST_PLOTS = 400;

const defaults = {
  ...surveySettings,
  bins: 15,
  /** The bin whose pairs are shown, counted from 1. */
  bin: 2,
  /** Two rows, counted from 0, to single out. */
  pair: null as [number, number] | null,
};

function cloudOf({ points, values, side }: Survey) {
  if (values.length > MOST_PLOTS) {
    throw new KrigletError('limit-exceeded', `This figure draws every pair, so it takes up to ${MOST_PLOTS} rows.`);
  }
  return variogramCloud(points, values, { cutoff: 2 * side });
}

/**
 * How a variogram is made: pairs of plots on the map, their cloud, and its average in bins. Its `data` needs x, y and a
 * measurement, in up to 400 rows.
 */
export class Pairs extends ReserveFigure<typeof defaults> {
  readonly heading = 'From pairs of plots to a variogram';

  constructor() {
    super(defaults, { bins: { min: 3, max: 40 }, bin: { min: 1, max: 40 } });
  }

  protected draw(): View {
    const { survey, cutoff } = this;
    const { x, y, points, values } = survey;
    const { bins } = this.state;
    const cloud = this.memo('cloud', [survey], () => cloudOf(survey));
    const empirical = variogram(points, values, { cutoff, bins });

    const width = cutoff / bins;
    const binAt = (distance: number) => Math.max(1, Math.ceil(distance / width));
    const bin = Math.min(this.state.bin, bins);
    const all = range(cloud.distance.length);
    const used = all.filter((pair) => cloud.distance[pair] <= cutoff);
    const inBin = used.filter((pair) => binAt(cloud.distance[pair]) === bin);
    const binGamma = empirical.gamma[empirical.distance.findIndex((distance) => binAt(distance) === bin)];
    const binDistance = empirical.distance.find((distance) => binAt(distance) === bin) ?? NaN;
    const [one, other] = this.state.pair ?? [];
    const chosen = all.filter((pair) => cloud.first[pair] === one && cloud.second[pair] === other);

    const select = (pair: number) =>
      this.set({ pair: [cloud.first[pair], cloud.second[pair]], bin: binAt(cloud.distance[pair]) });
    const nearest = (distanceTo: (pair: number) => number) => used[leastIndex(used, distanceTo)!];
    const links = (pairs: number[], style: Parameters<typeof segments>[4]) => {
      const end = (rows: Int32Array, axis: number[]) => pairs.map((pair) => axis[rows[pair]]);
      return segments(end(cloud.first, x), end(cloud.first, y), end(cloud.second, x), end(cloud.second, y), style);
    };
    const cloudDots = (pairs: number[], style: Parameters<typeof dots>[2]) =>
      dots(
        pairs.map((pair) => cloud.distance[pair]),
        pairs.map((pair) => cloud.gamma[pair]),
        style,
      );
    const offMiddle = (pair: number, east: number, north: number) => {
      const [first, second] = [cloud.first[pair], cloud.second[pair]];
      const middle = Math.hypot((x[first] + x[second]) / 2 - east, (y[first] + y[second]) / 2 - north);
      return inBin.includes(pair) ? middle : Infinity;
    };

    const scale = valueScale(survey);
    const top = 1.05 * (max(used, (pair) => cloud.gamma[pair]) || 1);
    const shade = region({ x: [(bin - 1) * width, bin * width] }, { color: colors.orange });
    const describe = (pair: number) =>
      ` The chosen pair is ${lengthText(survey, cloud.distance[pair])} apart and reads ` +
      `${valueText(survey, values[one!])} and ${valueText(survey, values[other!])}: half their squared difference is ` +
      `${significant(cloud.gamma[pair])}.`;
    return {
      plots: [
        mapPlot(survey, {
          title: '1. Pairs of plots',
          height: 270,
          marks: [
            links(inBin, { color: colors.orange, width: inBin.length > 100 ? 0.8 : 1.6 }),
            links(chosen, { color: colors.blue, width: 4 }),
            dots(x, y, { color: (row) => scale.color(values[row]), radius: 3, outline: colors.muted }),
            scale,
          ],
          onPick: (east, north) => inBin.length && select(nearest((pair) => offMiddle(pair, east, north))),
          hint: 'Click an orange line to find its pair in the cloud.',
        }),
        plot({
          title: '2. The cloud: a dot for each pair',
          x: distanceAxis(survey, cutoff),
          y: { ...semivarianceAxis(survey, top), label: 'Half the squared difference' },
          height: 270,
          marks: [
            shade,
            cloudDots(used, { color: colors.muted, radius: 1, opacity: 0.5 }),
            cloudDots(inBin, { color: colors.orange, radius: 1.8, label: `Pairs in bin ${bin}` }),
            chosen.length > 0 && cloudDots(chosen, { color: colors.blue, radius: 5, label: 'The chosen pair' }),
          ],
          onPick: (distance, gamma) =>
            select(
              nearest((pair) =>
                Math.hypot((cloud.distance[pair] - distance) / cutoff, (cloud.gamma[pair] - gamma) / top),
              ),
            ),
          hint: 'Click a dot to find its pair on the map.',
        }),
        plot({
          title: '3. The average of each bin',
          x: distanceAxis(survey, cutoff),
          y: semivarianceAxis(survey, 1.15 * max(empirical.gamma)!),
          height: 270,
          marks: [
            shade,
            binDots(empirical, { label: 'Larger dots have more pairs' }),
            dots([binDistance], [binGamma], { color: colors.orange, radius: 7, hollow: true }),
          ],
          onPick: (distance) => this.set({ bin: Math.min(bins, binAt(distance)), pair: null }),
          hint: 'Click a bin to see its pairs.',
        }),
      ],
      summary:
        `${values.length} plots make ${fixed(all.length, 0)} pairs, ${fixed(used.length, 0)} of them within ` +
        `${lengthText(survey, cutoff)}. Bin ${bin} holds ${inBin.length}` +
        `${inBin.length ? `, which average ${significant(binGamma)}` : ''}.${chosen.map(describe).join('')}`,
      numbers: {
        plots: values.length,
        pairs: all.length,
        pairsUsed: sum(empirical.pairs),
        closePairs: all.filter((pair) => cloud.distance[pair] < cutoff / 10).length,
        shortest: min(cloud.distance),
        binPairs: inBin.length,
        binGamma,
      },
      code: () =>
        program(
          ['variogramCloud', 'variogram'],
          { points, values },
          `
          const cloud = variogramCloud(points, values, { cutoff: ${cutoff} });
          const bins = variogram(points, values, { cutoff: ${cutoff}, bins: ${bins} });
          console.log(cloud.first, cloud.second, cloud.gamma, bins);`,
        ),
    };
  }

  protected override controls() {
    const { bin, bins } = this.state;
    const choose = (next: number) => this.set({ bin: next, pair: null });
    return [
      slider('Bin to show', Math.min(bin, bins), choose, { min: 1, max: bins, step: 1 }),
      this.slider('bins', 'Number of bins', { step: 1 }),
      this.newSample(),
    ];
  }
}
