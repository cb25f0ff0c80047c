import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readTable, readWorkbook } from 'kriglet/maps';
import { gdal, scratchFile } from './support.js';

const clean = 'plot,x,y,zinc\nA,1.5,-20,1022.25\nB,2.25,30,\nC,3,40.5,7\n';
const expected = { plot: ['A', 'B', 'C'], x: [1.5, 2.25, 3], y: [-20, 30, 40.5], zinc: [1022.25, NaN, 7] };
const plain = ({ columns }) => Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, [...cells]]));
const messages = ({ warnings }) => warnings.map(({ message }) => message).join('\n');

describe('files as people save them', () => {
  test.each(
    Object.entries({
      clean,
      semicolons: clean.replaceAll(',', ';'),
      tabs: clean.replaceAll(',', '\t'),
      'runs of spaces': clean.replace('30,', '30,NA').replaceAll(',', '   '),
      'decimal commas': clean.replaceAll(',', ';').replaceAll('.', ','),
      'quoted decimal commas': clean.replace(/(\d+)\.(\d+)/g, '"$1,$2"'),
      'a byte-order mark': `\ufeff${clean}`,
      CRLF: clean.replaceAll('\n', '\r\n'),
      CR: clean.replaceAll('\n', '\r'),
      quotes: clean.replace(/[^,\n]+/g, '"$&"'),
      'padded quotes': clean.replace(/[^,\n]+/g, ' "$&" '),
      'title rows': `Soil survey, spring\nSite: north\n\n${clean}`,
      "Excel's separator line": `sep=;\n${clean.replaceAll(',', ';')}`,
      'empty rows': clean.replaceAll('\n', '\n\n,,,\n'),
      'empty columns': clean.replaceAll('\n', ',,\n'),
      'padded cells': clean.replaceAll(',', ' ,  '),
      NA: clean.replace('30,', '30,NA'),
      'a typographic minus': clean.replace('-', '−'),
      'full-width digits': clean.replace('40.5', '４０．５'),
      'grouped thousands': clean.replace('1022.25', '"1,022.25"'),
      'a header as a comment': `# ${clean}`,
    }),
  )('%s', (_, text) => {
    const table = readTable(text);
    expect([plain(table), table.warnings]).toEqual([expected, []]);
  });

  test.each([
    ['units', clean.replace('\n', '\n,m,m,mg/kg\n'), 'Row 2'],
    ['dashes for units', clean.replace('\n', '\n,-,-,-\n'), 'Row 2'],
    ['a total', `${clean}Total,6.75,50.5,1029.25\n`, 'Row 5'],
    ['a footnote', `${clean}\nMeasured in May\n`, 'Row 6'],
    ['a repeated header', clean.replace('B,', 'plot,x,y,zinc\nB,'), 'Row 3'],
  ])('a row of %s is left out and named', (_, text, row) => {
    const table = readTable(text);
    expect(plain(table)).toEqual(expected);
    expect(table.warnings).toEqual([{ code: 'skipped-rows', message: expect.stringContaining(row) }]);
  });

  test('degrees, minutes and seconds', () => {
    const table = readTable('lon\tlat\n5°30′W\t51° 15\' 36" N\n7.25°\t10°S\n');
    expect(plain(table)).toEqual({ lon: [-5.5, 7.25], lat: [51.26, -10] });
  });

  test('a column may be named like a property of every object', () => {
    expect(Object.keys(readTable('__proto__,constructor\n1,2\n').columns)).toEqual(['__proto__', 'constructor']);
  });
});

describe('nothing is silently misread', () => {
  test('a value below the limit of detection is named by row and column', () => {
    const table = readTable(`Title\n\n${clean.replace(',7', ',<0.5')}`);
    expect(plain(table).zinc).toEqual([1022.25, NaN, NaN]);
    expect(messages(table)).toMatch(/Column "zinc" has "<0.5" in row 6.*limit of detection/);
  });

  test('1,234 needs evidence or an option', () => {
    const text = 'x\tv\n1\t1,234\n2\t5,678\n';
    expect(() => readTable(text)).toThrow(/"v" has "1,234" in row 2, which could be 1.234 or 1234/);
    expect(plain(readTable(text, { decimal: ',' })).v).toEqual([1.234, 5.678]);
    expect(plain(readTable(text, { decimal: '.' })).v).toEqual([1234, 5678]);
  });

  test('01/02/2024 needs evidence or an option', () => {
    const text = 'day,v\n01/02/2024,1\n03/04/2024,2\n';
    expect(messages(readTable(text))).toMatch(/"01\/02\/2024" in row 2.*dateOrder/);
    expect(readTable(text, { dateOrder: 'monthFirst' }).columns.day).toEqual(['2024-01-02', '2024-03-04']);
    expect(readTable(`${text}13/04/2024,3\n`).columns.day).toEqual(['2024-02-01', '2024-04-03', '2024-04-13']);
  });

  test.each([
    ['5 March 2024', '2024-03-05'],
    ['Mar 5, 2024', '2024-03-05'],
    ['05.03.24', '2024-03-05'],
    ['2024-03', '2024-03-01'],
    ['2024-03-05 1:30 PM', '2024-03-05T13:30:00Z'],
    ['2024-03-05T01:00:00+02:00', '2024-03-04T23:00:00Z'],
  ])('%s is %s', (cell, iso) => expect(readTable(`when\tv\n${cell}\t1\n`).columns.when).toEqual([iso]));

  test('-9999 is doubted, until it is listed as missing', () => {
    const text = clean.replace('30,', '30,-9999.0');
    expect(messages(readTable(text))).toMatch(/"zinc" has -9999 in row 3/);
    expect(plain(readTable(text, { missing: [-9999] }))).toEqual(expected);
  });

  test.each([
    ['x,x\n1,2\n', 'repeated-name'],
    ['1,2\n3,4\n', 'no-header'],
    ['x,y,z\n1,2,3\n4,5\n', 'short-rows'],
    ['x,cover\n1,50%\n2,5%\n', 'percent'],
    ['x,site\n1,\ufffdtang\n', 'not-utf8'],
  ])('%j warns of %s', (text, code) => expect(readTable(text).warnings.map((each) => each.code)).toEqual([code]));

  test.each([
    ['', /empty/],
    ['x,y\n', /no rows of data/],
    ['x,y\n1,2\n3,4\n5,6,7\n', /Row 4 has "7" in column 3/],
    ['x,y\n1,"2\n3,4\n', /Row 2 has a quotation mark/],
    ['x\0,\0y\0', /UTF-16/],
    ['<!doctype html><p>', /HTML or XML/],
    ['{"type": ', /not valid JSON/],
    [`${'a,'.repeat(10_001)}\n`, /limit is 10,000 columns/],
    [new Uint8Array(2), /takes text/],
  ])('refuses a wrong file (%#)', (text, message) => expect(() => readTable(text)).toThrow(message));
});

describe('files that GDAL writes', () => {
  const convert = (name, ...options) => {
    const source = scratchFile('plots.csv', clean);
    gdal('ogr2ogr', ['-oo', 'AUTODETECT_TYPE=YES', ...options, scratchFile(name), source]);
    return readFileSync(scratchFile(name));
  };

  test('GeoJSON points', () => {
    const text = String(convert('plots.geojson', '-oo', 'X_POSSIBLE_NAMES=x', '-oo', 'Y_POSSIBLE_NAMES=y'));
    expect(plain(readTable(text))).toEqual({ lon: expected.x, lat: expected.y, ...expected });
    expect(() => readTable(text.replace('"Point"', '"Polygon"'))).toThrow(/feature 1 is a Polygon/);
  });

  test('a workbook', async () => {
    const bytes = convert('plots.xlsx');
    const table = await readWorkbook(new Blob([bytes]));
    expect([plain(table), table.sheets, table.warnings]).toEqual([expected, ['plots'], []]);
    await expect(readWorkbook(bytes, { sheet: 'other' })).rejects.toThrow(/Its sheets are: "plots"/);
    await expect(readWorkbook(bytes.subarray(0, 900))).rejects.toThrow(/not a readable .xlsx/);
  });
});
