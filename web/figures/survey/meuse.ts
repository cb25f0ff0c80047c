import { extent, min, range, sort, zip } from 'd3-array';
import { fit, fitVariogram, grid, gridAxes, simulate, standardNormals, variogram, type Grid } from '../../lib/index.js';
import { valueAt } from '../../maps/index.js';
import { column, example, hasExample, toTable, type Table, type TableSource } from '../kit/index.js';
import type { Family } from './families.js';
import { SurveyFigure, surveySettings } from './figure.js';
import { reserve } from './reserve.js';
import { cellsOf, surveyOf, type Survey } from './survey.js';

export const meuseSettings = {
  ...surveySettings,
  /** Whether to model the logarithm. Default: if every measurement is positive. */
  log: null as boolean | null,
  /** The column of a covariate. */
  covariate: '',
  /** The covariate across the map: a table of x, y and that column, at the centres of square cells. */
  covariateGrid: null as TableSource | null,
};

/** The cells along the longer side of a map: 40 m on the Meuse. */
export const MAP_CELLS = 104;

/** Looks a column up in a table of the centres of square cells. */
function lookUp(table: Table, name: string): (x: number, y: number) => number {
  const [x, y, values] = [column(table, 'x', 0), column(table, 'y', 1), column(table, name)];
  const eastings = sort(new Set(x));
  const cellSize = min(eastings.slice(1), (east, index) => east - eastings[index])!;
  const [[xMin, xMax], [yMin, yMax]] = [extent(x), extent(y)] as number[][];
  const half = cellSize / 2;
  const cells = grid({ extent: [xMin - half, yMin - half, xMax + half, yMax + half], cellSize });
  const layer = new Float64Array(cells.width * cells.height).fill(NaN);
  values.forEach((value, row) => {
    layer[Math.round((yMax - y[row]) / cellSize) * cells.width + Math.round((x[row] - xMin) / cellSize)] = value;
  });
  return (east, north) => valueAt(layer, cells, east, north);
}

/** Zinc on the flood plain, with the distance to the river if the page supplies that too. */
function meuse(): Survey {
  const { x, y } = example('meuse-outline');
  const outline = { type: 'Polygon', coordinates: [zip(x, y)] } as const;
  const river = hasExample('meuse-full-grid')
    ? { name: 'sqrtDist', label: '√(distance to the river)', at: lookUp(example('meuse-full-grid'), 'sqrtDist') }
    : undefined;
  return surveyOf(example('meuse'), { column: 'zinc', unit: 'ppm', distanceUnit: 'm', outline }, river);
}

/** The centre of every cell, in the grid's order. */
function centres(cells: Grid): [number, number][] {
  const { x, y } = gridAxes(cells);
  return [...y].flatMap((north) => Array.from(x, (east): [number, number] => [east, north]));
}

/** The covariate in each cell, if it is known across the map. */
export function covariateIn({ covariate }: Survey, cells: Grid): number[] | undefined {
  const at = covariate?.at;
  return at && centres(cells).map(([x, y], cell) => (cells.mask?.[cell] ? at(x, y) : NaN));
}

/** A figure that opens on the Meuse flood plain. */
export abstract class MeuseFigure<State extends typeof meuseSettings> extends SurveyFigure<State> {
  protected override get describedBy(): unknown[] {
    return [...super.describedBy, this.state.covariate, this.state.covariateGrid];
  }

  protected read(table: Table | undefined): Survey {
    if (!table) return hasExample('meuse') ? meuse() : reserve();
    const { covariate: name, covariateGrid } = this.state;
    const at = name && covariateGrid ? lookUp(toTable(covariateGrid), name) : undefined;
    return surveyOf(table, this.state, name ? { name, label: name, at } : undefined);
  }

  protected get log(): boolean {
    return this.state.log ?? this.original.values.every((value) => value > 0);
  }

  protected get transform(): 'log' | undefined {
    return this.log ? 'log' : undefined;
  }

  /** Fewer during a drag. */
  protected get cellCount(): number {
    return this.moving ? MAP_CELLS / 2 : MAP_CELLS;
  }

  /** A map's cells, and the covariate in them. */
  protected mapCells(count = this.cellCount): { cells: Grid; covariates?: number[] } {
    const { original } = this;
    return this.memo(`cells ${count}`, [original], () => {
      const cells = cellsOf(original, count);
      return { cells, covariates: covariateIn(original, cells) };
    });
  }

  /** The classical analysis: a binned variogram, and a curve through it with gstat's weights. */
  protected leastSquares(type: Family) {
    const { survey, transform } = this;
    return this.memo('least squares', [survey, transform, type], () => {
      const bins = variogram(survey.points, survey.values, { transform });
      return { bins, fitted: fitVariogram(bins, { kernel: { type }, weights: 'pairsOverDistance' }) };
    });
  }

  /** The options of the model that the lesson arrives at. Its trend is the covariate, where that can be mapped. */
  protected bestOptions({ covariate }: Survey) {
    const covariates = covariate?.at && covariate.values;
    return { kernel: { type: 'exponential' }, transform: this.transform, covariates } as const;
  }

  /** What another survey of the same ground might find: as many samples, at new places, drawn given the real ones. */
  protected resample(survey: Survey, seed: number): Survey {
    const { cells, covariates: layer } = this.mapCells(2 * MAP_CELLS);
    const [lots, places] = [standardNormals(cells.width * cells.height, seed), centres(cells)];
    const inside = range(lots.length).filter((cell) => cells.mask?.[cell] && !Number.isNaN(layer?.[cell]));
    const chosen = sort(inside, (cell) => lots[cell]).slice(0, survey.values.length);
    const [x, y] = [0, 1].map((axis) => chosen.map((cell) => places[cell][axis]));
    const points = { columns: [x, y] };
    const covariates = layer && chosen.map((cell) => layer[cell]);
    const model = fit(survey.points, survey.values, this.bestOptions(survey));
    const [values] = simulate(model, points, { seed: seed + 1, scale: 'observation', covariates });
    const covariate = covariates && { ...survey.covariate!, values: covariates };
    return { ...survey, x, y, points, values: [...values], covariate };
  }
}
