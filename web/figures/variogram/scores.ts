import { mean } from 'd3-array';
import * as worker from '../../worker/index.js';
import { modelOf, type Shape } from '../survey/families.js';
import type { Trial } from './study.js';

/** The exponential kernel's practical range ÷ its length-scale: e^−r = 0.05 at r = ln 20. */
export const PRACTICAL_FACTOR = Math.log(20);

export const stretched = <Given extends Shape>(shape: Given, factor: number): Given => ({
  ...shape,
  lengthScale: factor * shape.lengthScale,
});

/** Cross-validation by ordinary kriging, with the three parameters held at `shape`. */
export async function scoresOf({ points, field, signal }: Trial, shape: Shape, folds: number[]) {
  const model = await worker.fit(points, field, { ...modelOf('exponential', shape), signal });
  const { rmse, coverage, meanSquaredZ, intervalWidth } = await worker.crossValidate(model, { folds, signal });
  return { rmse, coverage, meanSquaredZ, intervalWidth };
}

export type Scores = Awaited<ReturnType<typeof scoresOf>>;

/** Cross-validation in which the parameters, too, are estimated without the fold that is held out. */
export async function blindScoresOf(trial: Trial, estimate: (trial: Trial) => Promise<Shape>, folds: number[]) {
  const { points, field, signal } = trial;
  const only = (keep: (fold: number) => boolean) => folds.map((fold, row) => (keep(fold) ? field[row] : NaN));
  const byFold = new Map<number, Scores>();
  for (const held of new Set(folds)) {
    const seen = only((fold) => fold !== held);
    const shape = await estimate({ ...trial, field: seen });
    const model = await worker.fit(points, seen, { ...modelOf('exponential', shape), signal });
    byFold.set(
      held,
      await worker.score(
        model,
        points,
        only((fold) => fold === held),
        { signal },
      ),
    );
  }
  const overPlots = (term: (scores: Scores) => number) => mean(folds, (fold) => term(byFold.get(fold)!))!;
  return {
    rmse: Math.sqrt(overPlots(({ rmse }) => rmse ** 2)),
    coverage: overPlots(({ coverage }) => coverage),
    meanSquaredZ: overPlots(({ meanSquaredZ }) => meanSquaredZ),
    intervalWidth: overPlots(({ intervalWidth }) => intervalWidth),
  };
}
