// First guesses at what a table's columns mean. The reader can change every one.
import { deviation, extent, mean, median } from 'd3-array';
import type { Table } from '../../../maps/index.js';
import { type Kind, noRoles, type Roles } from '../settings.js';
import { type Column, holdsDates, holdsNumbers, levelsOf, namesWhere } from './columns.js';

const WORDS = {
  longitude: /\b(lon|long|lng|longitude|longitud)\b/,
  latitude: /\b(lat|latitude|latitud)\b/,
  east: /\b(x|xloc|xcoord|utm ?e|utmx|east|easting|rechtswert)\b|^e$/,
  north: /\b(y|yloc|ycoord|utm ?n|utmy|north|northing|hochwert)\b|^n$/,
  along: /\b(x|time|year|day|t|distance|position)\b/,
  identifier: /\b(id|fid|objectid|no|nr|row|index|fold|year|month|column)\b|^(plot|site|station|sample|profile)$/,
  setting: /\b(elev|elevation|alt|altitude|depth|dist|distance|coast|slope)\b/,
  response: /\b(value|response|presence|present|occupied|occurrence|detected|positive|infected|successes)\b/,
  count: /\b(counts?|abundance|individuals|nests|cases|catch|number|n)\b/,
  exposure: /\b(exposure|effort|area|hours|minutes|duration|population|nights)\b/,
  trials: /\b(trials|visits|tested|examined|sown|total)\b/,
};
const PRESENT = /^(y|yes|true|t|p|present|presence|occupied|detected|positive|found|alive|ja|oui|s[ií])$/i;

/** Whether a name such as "decimalLongitude" or "UTM_X (m)" holds one of the words. */
const says = (words: keyof typeof WORDS) => (name: string) =>
  WORDS[words].test(
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[_.\d]+/g, ' ')
      .trim()
      .toLowerCase(),
  );

export function guessRoles(table: Table): Roles {
  const numeric = namesWhere(table, (column) => holdsNumbers(column) && column.some(Number.isFinite));
  const place = guessPlace(table, numeric);
  const twoLabels = namesWhere(table, (column) => !holdsNumbers(column) && levelsOf(column).length === 2);
  const avoided = ['identifier', 'east', 'north', 'longitude', 'latitude', 'exposure', 'trials'] as const;
  const merit = (name: string) =>
    Number(says('response')(name) || says('count')(name)) -
    Number(says('setting')(name)) -
    Number(twoLabels.includes(name)) / 2 -
    2 * Number(avoided.some((words) => says(words)(name)));
  const free = [...numeric, ...twoLabels].filter((name) => name !== place.x && name !== place.y);
  const [value] = free.sort((first, second) => merit(second) - merit(first));
  return { ...noRoles, ...place, ...(value !== undefined && guessResponse(table, value)) };
}

function guessPlace(table: Table, numeric: string[]): Pick<Roles, 'layout' | 'x' | 'y'> {
  const [lon, lat] = [numeric.find(says('longitude')), numeric.find(says('latitude'))];
  const [east, north] = [numeric.find(says('east')), numeric.find(says('north'))];
  if (lon && lat && lon !== lat) {
    const inDegrees = !(table.columns[lon] as Float64Array).some((value) => Math.abs(value) > 360);
    return { layout: inDegrees ? 'lonlat' : 'projected', x: lon, y: lat };
  }
  const others = Object.keys(table.columns).length - 2;
  if (east && north && east !== north && others > 0) return { layout: 'projected', x: east, y: north };
  const along = namesWhere(table, holdsDates)[0] ?? numeric.find(says('along'));
  const [x = '', y = ''] = numeric;
  return along || numeric.length < 3 ? { layout: 'line', x: along ?? x, y: '' } : { layout: 'projected', x, y };
}

/** The roles that go with a choice of value, and of its kind if that is given. */
export function guessResponse(table: Table, value: string, given?: Kind) {
  const column = table.columns[value];
  const sizes = namesWhere(table, holdsNumbers).filter((name) => name !== value);
  const kind = given ?? guessKind(table, value, sizes.find(says('trials')));
  const levels = holdsNumbers(column) ? [] : levelsOf(column);
  const size = { count: sizes.find(says('exposure')), proportion: sizes.find(says('trials')) }[kind as string] ?? '';
  return {
    value,
    kind,
    size,
    present: levels.find((level) => PRESENT.test(level)) ?? levels.at(-1) ?? '',
    transform: kind === 'measurement' ? guessTransform(column) : 'none',
  } satisfies Partial<Roles>;
}

function guessKind({ columns }: Table, value: string, trials: string | undefined): Kind {
  const column = columns[value];
  if (!holdsNumbers(column)) return 'presence';
  const values = column.filter(Number.isFinite);
  if (!values.every((each) => Number.isInteger(each) && each >= 0)) return 'measurement';
  if (trials && !column.some((each, row) => each > Number(columns[trials][row]))) return 'proportion';
  if (values.every((each) => each <= 1)) return 'presence';
  return says('count')(value) || (values.includes(0) && median(values)! <= 10) ? 'count' : 'measurement';
}

/** Values that are never negative and have a long upper tail get a logarithm, or with zeros a square root. */
export function guessTransform(column: Column): Roles['transform'] {
  if (!holdsNumbers(column)) return 'none';
  const [[least = -1, greatest = 0], centre, spread] = [extent(column), mean(column)!, deviation(column)!];
  const skewness = mean(column, (value) => ((value - centre) / spread) ** 3) ?? 0;
  if (least < 0 || skewness < 0.5 || greatest < 5 * least) return 'none';
  return least > 0 && skewness > 1 ? 'log' : 'sqrt';
}

/** Coordinates in the tens of thousands are nearly always metres. */
export function guessUnit({ columns }: Table, { layout, x }: Roles): string {
  return layout === 'projected' && (columns[x] as Float64Array).some((value) => Math.abs(value) > 1e4) ? 'm' : '';
}
