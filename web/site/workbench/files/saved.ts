// A saved model is the library's own file, with one more entry for what only the workbench knows.
import { range } from 'd3-array';
import type { Model } from '../../../lib/index.js';
import type { Table } from '../../../maps/index.js';
import { loadModel, saveModel } from '../../../worker/index.js';
import { isoDate } from '../analysis/columns.js';
import type { Study } from '../analysis/study.js';
import { defaultDisplay, type Display, noRoles, type Roles, type Work } from '../settings.js';

const KINDS = {
  gaussian: 'measurement',
  bernoulli: 'presence',
  binomial: 'proportion',
  poisson: 'count',
  negativeBinomial: 'count',
} as const;

export async function saveWork(model: Model, { dated }: Study, { roles, display, boundary }: Work): Promise<string> {
  const names = { x: roles.x, y: roles.y, value: roles.value, size: roles.size };
  return JSON.stringify({ ...JSON.parse(await saveModel(model)), workbench: { names, dated, display, boundary } });
}

export async function openWork(name: string, text: string, signal: AbortSignal): Promise<Work> {
  const model = await loadModel(text, { signal });
  const { dimensions, sizes, noise, covariateColumns } = model.data;
  if (dimensions < 1 || dimensions > 2 || noise.length > 0) {
    throw new Error('The workbench opens models of data with one or two coordinates and one noise variance.');
  }
  const saved = Object(JSON.parse(text).workbench);
  const names = alike({ x: 'x', y: 'y', value: 'value', size: 'size' }, saved.names);
  const kind = KINDS[model.likelihood.type];
  const roles: Roles = {
    ...noRoles,
    ...names,
    ...(dimensions === 1 && { y: '' }),
    ...(sizes.length === 0 && kind !== 'proportion' && { size: '' }),
    layout: dimensions === 1 ? 'line' : model.coordinates === 'lonlat' ? 'lonlat' : 'projected',
    kind,
    transform: model.transform?.type ?? 'none',
    trend: typeof model.mean === 'number' ? 'constant' : model.mean,
    covariates: covariateColumns.map((column) => column.name),
  };
  const table = { columns: columnsOf(model, roles, saved.dated === true), warnings: [] };
  const display = alike<Display>(defaultDisplay, saved.display);
  return { name, table, roles, choice: { rank: 0, saved: model }, display, boundary: saved.boundary };
}

/** The defaults, under those entries of a file that are of the same type and not empty. */
function alike<Settings extends object>(defaults: Settings, given: unknown): Settings {
  const entries = Object.entries(defaults).map(([key, value]) => {
    const found = Object(given)[key];
    return [key, typeof found === typeof value && found !== '' && found !== null ? found : value];
  });
  return Object.fromEntries(entries);
}

function columnsOf({ data }: Model, roles: Roles, dated: boolean): Table['columns'] {
  const rows = data.y.length;
  const slice = (stacked: Float64Array, index: number) => stacked.slice(index * rows, (index + 1) * rows);
  let next = 0;
  const covariates = data.covariateColumns.map(({ name, levels }) => {
    if (!levels) return [name, slice(data.covariates, next++)];
    const indicators = levels.slice(1).map(() => slice(data.covariates, next++));
    const labelAt = (row: number) =>
      Number.isNaN(indicators[0]?.[row]) ? '' : levels[1 + indicators.findIndex((each) => each[row] === 1)];
    return [name, range(rows).map(labelAt)];
  });
  const entries = [
    [roles.x, dated ? Array.from(slice(data.x, 0), isoDate) : slice(data.x, 0)],
    [roles.y, slice(data.x, 1)],
    [roles.value, data.y.slice()],
    [roles.size, data.sizes.length > 0 ? data.sizes.slice() : new Float64Array(rows).fill(1)],
    ...covariates,
  ];
  return Object.fromEntries(entries.filter(([name]) => name !== ''));
}
