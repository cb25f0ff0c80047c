import { range } from 'd3-array';
import { html, nothing } from 'lit';
import type { WorkbookOptions } from '../../../maps/index.js';
import { examples } from '../examples.js';
import type { Intake } from '../files/intake.js';
import { countOf } from '../labels.js';
import type { Work } from '../settings.js';
import { dataTable, errorText, field, filePicker, menu, more, named, warningTexts } from './parts.js';

const PREVIEW = { rows: 6, columns: 40 };

/** The table that the reader gave last, whether or not it could be read, and why the last file was refused. */
export interface Source {
  intake?: Intake;
  refusal?: string;
}

export const pasted = (text: string): Intake => ({
  file: new File([text], 'pasted.csv'),
  purpose: 'data',
  options: {},
});

export function sourceStep(work: Work | undefined, { intake, refusal }: Source, take: (intake: Intake) => void) {
  const paste = ({ target }: Event) => {
    const box = target as HTMLTextAreaElement;
    if (box.value.includes('\n')) take(pasted(box.value));
    box.value = '';
  };
  const doubts = [refusal, ...(work?.table.warnings.map(({ message }) => message) ?? [])].join();
  return html`<section id="source" class=${work ? '' : 'empty'} aria-label="Your data">
    <div class="drop">
      ${
        work
          ? html`<p><strong>${work.name}</strong> ${sizeOf(work)}</p>`
          : html`<p class="invitation">Drop your file here</p>
              <p class="hint">
                CSV, Excel or GeoJSON, with a row for each sample: where it was, and what you found. Or a model saved
                here.
              </p>`
      }
      <div class="ways">
        ${filePicker(work ? 'Open another file' : 'Choose a file', (file) => take({ file, purpose: 'data', options: {} }))}
        <textarea
          rows="1"
          aria-label="Paste cells from a spreadsheet"
          placeholder="or paste cells here"
          @input=${paste}
        ></textarea>
      </div>
    </div>
    <div class="examples" role="group" aria-label="Examples">
      <span>${work ? 'Examples:' : 'Or start from an example'}</span>
      ${examples.map(
        ({ title, note, file, prepare }) =>
          html`<button type="button" @click=${() => take({ file: file(), purpose: 'data', options: {}, prepare })}>
            <strong>${title}</strong><small>${note}</small>
          </button>`,
      )}
    </div>
    ${errorText(refusal)} ${warningTexts(work?.table.warnings)}
    ${intake ? more('How the file is read', readingOptions(intake, work, take), /\b(decimal|dateOrder|sheet) to|in missing/.test(doubts)) : nothing}
    ${work ? more('First rows', preview(work)) : nothing}
  </section>`;
}

function sizeOf({ table }: Work): string {
  const columns = Object.values(table.columns);
  return `${countOf(columns[0].length, 'row')}, ${countOf(columns.length, 'column')}`;
}

function preview({ table }: Work) {
  const entries = Object.entries(table.columns).slice(0, PREVIEW.columns);
  const cell = (value: number | string) => (Number.isNaN(value) || value === '' ? '–' : String(value).slice(0, 40));
  const rows = range(Math.min(PREVIEW.rows, entries[0][1].length)).map((row) =>
    entries.map(([, cells]) => cell(cells[row])),
  );
  return dataTable(
    'The first rows, as they were read',
    entries.map(([name]) => name),
    rows,
  );
}

function readingOptions(intake: Intake, work: Work | undefined, take: (intake: Intake) => void) {
  const { decimal = '', dateOrder = '', headerRow = '', missing = [] } = intake.options;
  const isInHand = work?.name === intake.file.name;
  const { sheet = '', sheets = [] } = isInHand ? work.table : {};
  const set = (changes: WorkbookOptions) =>
    take({ file: intake.file, purpose: 'data', options: { ...intake.options, ...changes }, again: isInHand });
  return html`<div class="controls">
    ${sheets.length > 1 ? menu('Sheet', sheet, (name) => set({ sheet: name }), named(sheets)) : nothing}
    ${menu('Decimal mark', decimal, (mark) => set({ decimal: mark || undefined }), [
      ['', 'As the file shows'],
      ['.', 'Point: 1,234.5'],
      [',', 'Comma: 1.234,5'],
    ])}
    ${menu('Date order', dateOrder, (order) => set({ dateOrder: order || undefined }), [
      ['', 'As the file shows'],
      ['dayFirst', 'Day first'],
      ['monthFirst', 'Month first'],
    ])}
    ${field('Header row', String(headerRow), (text) => set({ headerRow: text.trim() ? Number(text) : undefined }), 'found by itself')}
    ${field('Codes for missing', missing.join(' '), (text) => set({ missing: text.split(/\s+/).filter(Boolean) }), 'such as -9999')}
  </div>`;
}
