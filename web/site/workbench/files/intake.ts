// What a file does to the work in hand. A file that cannot be used throws, and so changes nothing.
import type { Outline } from '../../../lib/index.js';
import { extentOf, type Table, type WorkbookOptions } from '../../../maps/index.js';
import { holdsDates, holdsNumbers, namesWhere } from '../analysis/columns.js';
import { guessRoles, guessUnit } from '../analysis/guess.js';
import { MOST_DISCS } from '../plots/canvas.js';
import { defaultDisplay, type Work } from '../settings.js';
import { inBackground } from './background.js';
import { openWork } from './saved.js';

const MOST_BYTES = 100_000_000;

export interface Intake {
  file: File;
  /** What a table is for. Other files say so themselves. */
  purpose: 'data' | 'boundary' | 'covariates';
  options: WorkbookOptions;
  /** Whether the file in hand is read again with other options. */
  again?: boolean;
  prepare?(work: Work): Work;
}

export async function takeIn(intake: Intake, signal: AbortSignal, inHand: () => Work | undefined): Promise<Work> {
  const { file, purpose, options, again, prepare = (work) => work } = intake;
  const { name } = file;
  if (file.size > MOST_BYTES) throw new Error('The file is beyond the limit of 100 MB.');
  // In WebKit, the workers of a page that was opened from disk may not read a File.
  const opened = await inBackground(signal, 'open', name, await file.arrayBuffer(), options);
  if (opened.type === 'model') return openWork(name, opened.text, signal);
  const work = inHand();
  if (opened.type === 'table' && purpose === 'data')
    return prepare(withTable(name, opened.table, again ? work : undefined));

  if (!work) throw new Error('This is a boundary or a coordinate system. Open your observations first, then add it.');
  if (opened.type === 'crs') return { ...work, display: { ...work.display, crs: opened.text.trim() } };
  if (opened.type === 'table' && purpose === 'covariates')
    return { ...work, covariateGrid: { name, table: opened.table } };
  const outline = opened.type === 'boundary' ? opened.outline : outlineOf(opened.table);
  return { ...work, boundary: { name, outline }, display: { ...work.display, area: 'boundary' } };
}

function withTable(name: string, table: Table, before: Work | undefined): Work {
  if (namesWhere(table, (column) => holdsNumbers(column) || holdsDates(column)).length === 0) {
    const found = Object.keys(table.columns).slice(0, 5).join(', ').slice(0, 120);
    throw new Error(`No column holds numbers or dates, so nothing says where a row lies. The columns are: ${found}.`);
  }
  const shape = (each: Table) =>
    JSON.stringify([namesWhere(each, holdsNumbers), namesWhere(each, holdsDates), Object.keys(each.columns)]);
  if (before && shape(before.table) === shape(table)) return { ...before, table, choice: { rank: 0 } };
  const roles = guessRoles(table);
  const samples = roles.layout === 'line' || Object.values(table.columns)[0].length <= MOST_DISCS;
  return {
    name,
    table,
    roles,
    choice: { rank: 0 },
    display: { ...defaultDisplay, unit: guessUnit(table, roles), samples },
  };
}

/** A polygon from a table of its corners. */
export function outlineOf(table: Table): Outline {
  const guessed = guessRoles(table);
  const names = guessed.layout === 'line' ? namesWhere(table, holdsNumbers) : [guessed.x, guessed.y];
  if (names.length !== 2) throw new Error('A boundary is a GeoJSON polygon, or a table of its corners in two columns.');
  const [x, y] = names.map((name) => table.columns[name] as Float64Array);
  const outline = { type: 'Polygon', coordinates: [Array.from(x, (east, row) => [east, y[row]])] } as const;
  extentOf(outline);
  return outline;
}
