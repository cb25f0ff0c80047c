// Further terms of the mean. A factor becomes one indicator for each level but its first.
import { describe, fail, isList, isRecord } from './checks.js';
import { isGrid, readList, readNumbers, readPoints } from './columns.js';
import { holdsLabels, readLabels, refuseNumerals } from './labels.js';
import type { CovariateColumn } from './types/stored.js';

export const MAX_TERMS = 200;

function namedColumns(covariates: unknown, rows: number, expected = 1): Map<string, ArrayLike<unknown>> {
  const isPoints = isRecord(covariates) && Array.isArray(covariates.columns) && isList(covariates.columns[0]);
  if (isRecord(covariates) && !isPoints && !isGrid(covariates)) {
    const entries = Object.entries(covariates);
    return new Map(entries.map(([name, column]) => [name, readList(`covariates.${name}`, column, rows)]));
  }
  const isFactor = isList(covariates) && holdsLabels(readList('covariates', covariates, rows));
  const columns = isFactor ? [covariates] : readPoints('covariates', covariates, expected);
  const nameOf = (index: number) => (columns.length > 1 ? `covariate${index + 1}` : 'covariate');
  return new Map(columns.map((column, index) => [nameOf(index), readList('covariates', column, rows)]));
}

function indicators(labels: (string | undefined)[], levels: readonly string[]): Float64Array[] {
  const known = new Set<string | undefined>(levels);
  return levels
    .slice(1)
    .map((level) => Float64Array.from(labels, (label) => (known.has(label) ? +(label === level) : NaN)));
}

const textOf = (name: string, column: ArrayLike<unknown>) =>
  readLabels(`covariates.${name}`, column).map((label) => label?.toString());

export function termNames(columns: readonly CovariateColumn[]): string[] {
  return columns.flatMap(({ name, levels }) => levels?.slice(1).map((level) => `${name}: ${level}`) ?? [name]);
}

/** `others` are the data's other columns. A level counts only if it occurs in a complete row. */
export function readCovariates(covariates: unknown, others: Float64Array[]) {
  if (covariates === undefined) return { columns: [], terms: [] };
  const named = [...namedColumns(covariates, others[0].length)];
  const read = named.map(([name, column]) =>
    holdsLabels(column) ? textOf(name, column) : readNumbers(`covariates.${name}`, column),
  );
  const all = [...others, ...read];
  const isComplete = (_: unknown, row: number) =>
    all.every((each) => each[row] !== undefined && !Number.isNaN(each[row]));
  const columns = read.map((values, index): CovariateColumn => {
    const [name] = named[index];
    if (!Array.isArray(values)) return { name };
    refuseNumerals(`covariates.${name}`, values);
    return { name, levels: [...new Set(values.filter(isComplete) as string[])].sort() };
  });
  const count = termNames(columns).length;
  if (Math.max(count, columns.length) > MAX_TERMS || count * others[0].length > 5e7) {
    fail(
      'limit-exceeded',
      `covariates make ${count} terms, counting each level of a factor. The limit is ${MAX_TERMS}, and fewer with many rows. Drop a column, or merge levels.`,
    );
  }
  const terms = read.flatMap((values, i) =>
    Array.isArray(values) ? indicators(values, columns[i].levels ?? []) : values,
  );
  return { columns, terms };
}

/** The model's terms at the targets. Columns without names are taken in the model's order. */
export function covariatesAt(covariates: unknown, columns: readonly CovariateColumn[], rows: number): Float64Array[] {
  if (covariates === undefined && columns.length === 0) return [];
  const given = covariates === undefined ? new Map() : namedColumns(covariates, rows, columns.length || 1);
  const isNamed = [...given.keys()].some((name) => !/^covariate\d*$/.test(name));
  if (given.size !== columns.length || (isNamed && !columns.every(({ name }) => given.has(name)))) {
    const list = (names: string[]) => (names.length > 0 ? names.join(', ') : 'none');
    fail(
      'invalid-input',
      `The model's covariates are: ${list(columns.map(({ name }) => name))}. Those at the targets are: ` +
        `${list([...given.keys()])}. Give the same ones, as the covariates option.`,
    );
  }
  return columns.flatMap(({ name, levels }, index) => {
    const column: ArrayLike<unknown> = given.get(name) ?? [...given.values()][index];
    if (!levels) return readNumbers(`covariates.${name}`, column);
    const labels = textOf(name, column);
    const known = new Set([undefined, ...levels]);
    const row = labels.findIndex((label) => !known.has(label));
    if (row < 0) return indicators(labels, levels);
    return fail(
      'invalid-input',
      `covariates.${name}[${row}] is ${describe(labels[row])}, a level that the model has not seen. It knows ` +
        `${levels.slice(0, 20).join(', ')}.`,
    );
  });
}
