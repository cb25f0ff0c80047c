import { html, type TemplateResult } from 'lit';
import { formatted } from '../kit/numbers.js';

type Row = readonly string[];

/** A table under a figure's plots. The first cell of a row names it, and row `chosen` stands out. */
export function results(head: Row, rows: readonly Row[], { chosen = -1, wide = true } = {}): TemplateResult {
  const row = ([name, ...cells]: Row, index: number) =>
    html`<tr style=${index === chosen ? 'background:var(--wash);font-weight:600' : ''}>
      <th scope="row" style="font-weight:inherit">${name}</th>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<div class=${wide ? 'wide' : ''}>
    <table>
      <tr>
        ${head.map((name) => html`<th scope="col">${name}</th>`)}
      </tr>
      ${rows.map(row)}
    </table>
  </div>`;
}

/** Significant digits with their trailing zeros, which suits a column of numbers in any unit. */
export const tabulated = (value: number, digits = 3): string => formatted(`,.${digits}r`, value);
