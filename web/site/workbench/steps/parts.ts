// The pieces that the steps are built from. Lit writes every name and cell as text.
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import type { Warning } from '../../../lib/index.js';

export function step(id: string, number: number, title: string, controls: unknown, results: unknown): TemplateResult {
  return html`<section id=${id} aria-labelledby="${id}-title">
    <h2 id="${id}-title"><span>${number}</span>${title}</h2>
    <div class="controls">${controls}</div>
    <div class="results">${results}</div>
  </section>`;
}

const entered = (event: Event) => (event.target as HTMLInputElement).value;

/** `options` are pairs of a value and its label. */
export function menu<Value extends string>(
  label: string,
  value: Value,
  onInput: (value: Value) => void,
  options: readonly (readonly [Value, string])[],
): TemplateResult {
  return html`<label class="field">
    <span>${label}</span>
    <select @change=${(event: Event) => onInput(entered(event) as Value)}>
      ${options.map(([key, text]) => html`<option value=${key} .selected=${live(key === value)}>${text}</option>`)}
    </select>
  </label>`;
}

/** Names as the options of a menu, after one for none. */
export const named = (names: readonly string[], none?: string): [string, string][] => [
  ...(none === undefined ? [] : [['', none] as [string, string]]),
  ...names.map((name): [string, string] => [name, name]),
];

export function field(label: string, value: string, onInput: (text: string) => void, placeholder = '', list?: string) {
  return html`<label class="field">
    <span>${label}</span>
    <input
      type="text"
      spellcheck="false"
      autocomplete="off"
      list=${list ?? nothing}
      placeholder=${placeholder}
      .value=${value}
      @change=${(event: Event) => onInput(entered(event))}
    />
  </label>`;
}

export function filePicker(label: string, onPick: (file: File) => void): TemplateResult {
  const pick = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    if (input.files?.[0]) onPick(input.files[0]);
    input.value = '';
  };
  return html`<label class="picker">${label}<input type="file" @change=${pick} /></label>`;
}

export const pair = (...parts: unknown[]) => html`<div class="pair">${parts}</div>`;

export const hint = (text: unknown) => (text ? html`<p class="hint">${text}</p>` : nothing);

export const more = (summary: string, content: unknown, open = false) =>
  html`<details ?open=${open}>
    <summary>${summary}</summary>
    <div>${content}</div>
  </details>`;

export const errorText = (error: unknown) =>
  error ? html`<p class="error" role="alert">${error instanceof Error ? error.message : error}</p>` : nothing;

export const warningTexts = (warnings: readonly Warning[] = []) =>
  warnings.map(({ message }) => html`<p class="warning">${message}</p>`);

/** Holds the place of a result that is still to come. */
export const waiting = (text: string) => html`<p class="waiting">${text}</p>`;

export function dataTable(caption: string, heads: readonly unknown[], rows: readonly (readonly unknown[])[]) {
  return html`<div class="scroller" role="region" aria-label=${caption} tabindex="0">
    <table>
      <thead>
        <tr>
          ${heads.map((head) => html`<th scope="col">${head}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${row.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}
