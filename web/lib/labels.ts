// Columns of labels: the two classes of a presence, and factors.
import { describe, fail } from './checks.js';
import { checkEach, isMissing, isNumeral, readList, readNumbers } from './columns.js';

export type Label = string | boolean;

const absences = /^(absen(t|ce)|no|n|none|false|f|negative|fail(ure)?)$/i;
/** How spreadsheets and R write a missing number. */
const gaps = /^\s*(#?n\/?a|nan|null|[-.?])?\s*$/i;

export const isLabel = (value: unknown): value is Label => typeof value === 'string' || typeof value === 'boolean';

export function holdsLabels(column: ArrayLike<unknown>): boolean {
  return isLabel(Array.prototype.find.call(column, (value) => !isMissing(value)));
}

/** With undefined for what is missing, an empty string included. */
export function readLabels(name: string, column: ArrayLike<unknown>): (Label | undefined)[] {
  return Array.from(column, (value, row) => {
    if (isMissing(value) || value === '') return undefined;
    return isLabel(value)
      ? value
      : fail('invalid-input', `${name}[${row}] is ${describe(value)}, among labels. Use only labels, or only numbers.`);
  });
}

/** Numbers that were left as text would otherwise become a factor with a level for each value. */
export function refuseNumerals(name: string, labels: (Label | undefined)[]): void {
  const row = labels.findIndex(isNumeral);
  if (row >= 0 && labels.every((label) => label === undefined || isNumeral(label) || gaps.test(String(label)))) {
    fail(
      'invalid-input',
      `${name}[${row}] is ${describe(labels[row])}, and all of ${name} reads as numbers. Convert it with Number(), ` +
        'or give labels that are not numbers.',
    );
  }
}

/** The label coded 0, then the one coded 1: a word for absence first, and otherwise in alphabetical order. */
function classesOf(labels: (Label | undefined)[]): Label[] {
  const found = [...new Set(labels)].filter(isLabel).slice(0, 2);
  if (typeof found[0] === 'boolean') return [false, true];
  const rank = (label: Label) => `${absences.test(String(label)) ? 0 : 1}${String(label).toLowerCase()}${label}`;
  if (found.length === 2) return found.sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
  return absences.test(String(found[0])) ? [found[0], ''] : ['', found[0]];
}

/** Responses as numbers. For presences they may be labels, which are the model's `classes` if it has any. */
export function readResponses(y: unknown, length: number, takesLabels: boolean, classes?: readonly Label[]) {
  const column = readList('y', y, length);
  if (!takesLabels) {
    if (!isLabel(column[0]) || isNumeral(column[0]) || gaps.test(String(column[0])))
      return { y: readNumbers('y', column) };
    fail(
      'invalid-input',
      `y[0] is ${describe(column[0])}. Give numbers, or for two classes use likelihood: 'bernoulli'.`,
    );
  }
  if (!holdsLabels(column)) {
    const rule = "0 or 1. For successes out of several trials, use the likelihood 'binomial'";
    return { y: checkEach('y', readNumbers('y', column), (value) => Math.abs(value * (1 - value)) > 0, rule) };
  }
  const given = readLabels('y', column);
  refuseNumerals('y', given);
  const labels = classes ?? classesOf(given);
  const coded = Float64Array.from(given, (label, row) => {
    if (label === undefined) return NaN;
    if (labels.includes(label)) return labels.indexOf(label);
    const known = labels.map(describe).join(' and ');
    return fail('invalid-input', `y[${row}] is ${describe(label)}, a third class beside ${known}. There must be two.`);
  });
  return { y: coded, labels };
}
