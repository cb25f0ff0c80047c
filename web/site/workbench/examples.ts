import { prior, simulate, standardNormals } from '../../lib/index.js';
import { readTable, toCsv } from '../../maps/index.js';
import { exampleTexts } from '../examples.js';
import { guessResponse } from './analysis/guess.js';
import { outlineOf } from './files/intake.js';
import type { Work } from './settings.js';

export interface Example {
  title: string;
  note: string;
  file(): File;
  /** What its owner would go on to choose. */
  prepare?(work: Work): Work;
}

const csv = (name: string, text: string) => new File([text], `${name}.csv`);

function onMeuse(work: Work, value: string, limit = ''): Work {
  return {
    ...work,
    roles: { ...work.roles, ...guessResponse(work.table, value) },
    display: { ...work.display, crs: 'EPSG:28992', area: 'boundary', limit },
    boundary: { name: 'meuse-outline.csv', outline: outlineOf(readTable(exampleTexts['meuse-outline'])) },
    covariateGrid: { name: 'meuse-full-grid.csv', table: readTable(exampleTexts['meuse-full-grid']) },
  };
}

/** Counts from a known process, at points scattered about a staggered lattice. */
function birdCounts(): string {
  const count = 150;
  const jitter = standardNormals(2 * count, 3);
  const lon = Array.from({ length: count }, (_, row) => +(18 + 0.1 * (row % 15) + 0.03 * jitter[row]).toFixed(4));
  const lat = lon.map((_, row) => +(68 + 0.04 * Math.floor(row / 15) + 0.012 * jitter[count + row]).toFixed(4));
  const minutes = lon.map((_, row) => [5, 10, 10, 20][row % 4]);
  const kernel = { type: 'matern', variance: 1, lengthScale: 12 } as const;
  const truth = prior({ kernel, mean: -1.3, likelihood: 'poisson', coordinates: 'lonlat' });
  const [counts] = simulate(truth, { columns: [lon, lat] }, { scale: 'observation', exposure: minutes, seed: 4 });
  return toCsv({ lon, lat, minutes, count: counts });
}

function carbonDioxide(): string {
  const { ppm } = readTable(exampleTexts.co2).columns;
  return toCsv({
    date: Array.from(ppm as Float64Array, (_, month) => new Date(Date.UTC(1959, month, 15)).toISOString()),
    ppm,
  });
}

export const examples: Example[] = [
  {
    title: 'Zinc in soil',
    note: 'Measurements, Meuse flood plain',
    file: () => csv('meuse', exampleTexts.meuse),
    prepare: (work) => onMeuse(work, 'zinc', '500'),
  },
  {
    title: 'Lime in soil',
    note: 'Present or absent, same sites',
    file: () => csv('meuse', exampleTexts.meuse),
    prepare: (work) => onMeuse(work, 'lime'),
  },
  { title: 'Bird counts', note: 'Simulated, in lon/lat, with effort', file: () => csv('birds', birdCounts()) },
  { title: 'Carbon dioxide', note: 'A dated series, Mauna Loa', file: () => csv('co2', carbonDioxide()) },
];
