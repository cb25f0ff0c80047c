import { range } from 'd3-array';
import { fit, type Model } from '../../lib/index.js';
import * as worker from '../../worker/index.js';
import { program, type Job } from '../kit/index.js';
import { MAP_CELLS, MeuseFigure, type meuseSettings } from '../survey/meuse.js';
import { cellsCode } from '../survey/survey.js';

/** A figure of maps drawn from the posterior. */
export abstract class SimulatedFigure<State extends typeof meuseSettings> extends MeuseFigure<State> {
  protected get model(): Model<'exponential'> {
    const { survey, transform } = this;
    return this.memo('model', [survey, transform], () => fit(survey.points, survey.values, this.bestOptions(survey)));
  }

  /** Gives `use` each batch of `count` draws of the surface, on the data's scale, and reports what it has made so far. */
  protected async eachBatch<Row>(
    { signal, report }: Job<Row[]>,
    { count, batch, seed }: { count: number; batch: number; seed: number },
    use: (draw: Float64Array) => Row | Promise<Row>,
  ): Promise<Row[]> {
    const { model } = this;
    const { cells, covariates } = this.mapCells(MAP_CELLS);
    let rows: Row[] = [];
    for (const firstDraw of range(0, count, batch)) {
      const draws = Math.min(batch, count - firstDraw);
      const maps = await worker.simulate(model, cells, { draws, firstDraw, seed, scale: 'mean', covariates, signal });
      rows = rows.concat(await Promise.all(maps.map(use)));
      await report(rows.length / count, rows);
    }
    return rows;
  }

  /** A snippet that has `model`, its `cells` and the `covariates` in them. */
  protected mapCode(functions: string[], body: string): string {
    const { survey } = this;
    const { points, values, outline } = survey;
    const { covariates } = this.mapCells(MAP_CELLS);
    const indent = body.match(/^\n */)![0];
    const start = `${indent}const model = fit(points, values, options);${indent}${cellsCode(survey, MAP_CELLS)}`;
    const data = { points, values, outline, options: this.bestOptions(survey), covariates };
    return program(['fit', 'grid', ...functions], data, start + body);
  }
}
