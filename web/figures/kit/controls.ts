import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { rounded, significant } from './numbers.js';

const SLIDER_STEPS = 100;

export interface SliderOptions {
  min: number;
  max: number;
  /** Default: a hundredth of the track. With `log`, values are rounded to a multiple of it. */
  step?: number;
  log?: boolean;
  unit?: string;
  format?: (value: number) => string;
  disabled?: boolean;
}

export function slider(label: string, value: number, onInput: (value: number) => void, options: SliderOptions) {
  const { min, max, step, log = false, unit = '', format = significant, disabled = false } = options;
  const text = `${format(value)} ${unit}`.trim();
  const position = log ? (SLIDER_STEPS * Math.log(value / min)) / Math.log(max / min) : value;
  const valueAt = (place: number) => {
    if (!log) return place;
    const exact = min * (max / min) ** (place / SLIDER_STEPS);
    if (!step) return Math.min(max, Math.max(min, rounded(exact)));
    // Where steps are wider than the track's, a key press must still reach the next one.
    const nearest = Math.round(exact / step) * step;
    const nudge = nearest === value && Math.abs(place - Math.round(position)) === 1;
    return Math.min(max, Math.max(min, nudge ? value + Math.sign(place - position) * step : nearest));
  };
  return html`<label class="slider">
    <span>${label}</span><span class="reading" aria-hidden="true">${text}</span>
    <input
      type="range"
      min=${log ? 0 : min}
      max=${log ? SLIDER_STEPS : max}
      step=${log ? 1 : (step ?? rounded((max - min) / SLIDER_STEPS, 12))}
      .value=${String(position)}
      aria-valuetext=${text}
      ?disabled=${disabled}
      @input=${(event: Event) => onInput(valueAt((event.target as HTMLInputElement).valueAsNumber))}
    />
  </label>`;
}

export function toggle(label: string, value: boolean, onInput: (value: boolean) => void): TemplateResult {
  return html`<label class="toggle">
    <input type="checkbox" .checked=${live(value)} @input=${() => onInput(!value)} /><span>${label}</span>
  </label>`;
}

/** A row of buttons for a few short options, and otherwise a menu. `options` maps each value to its label. */
export function choice<Value extends string>(
  label: string,
  value: Value,
  onInput: (value: Value) => void,
  options: Readonly<Partial<Record<Value, string>>>,
): TemplateResult {
  const entries = Object.entries(options) as [Value, string][];
  if (entries.length > 4 || entries.map(([, text]) => text).join('').length > 32) {
    return html`<label class="choice">
      <span>${label}</span>
      <select @input=${(event: Event) => onInput((event.target as HTMLSelectElement).value as Value)}>
        ${entries.map(([key, text]) => html`<option value=${key} .selected=${live(key === value)}>${text}</option>`)}
      </select>
    </label>`;
  }
  const option = ([key, text]: [Value, string]) =>
    html`<button type="button" aria-pressed=${key === value} @click=${() => onInput(key)}>${text}</button>`;
  return html`<div class="choice" role="group" aria-label=${label}>
    <span>${label}</span>
    <div class="segments">${entries.map(option)}</div>
  </div>`;
}

export function button(label: string, onClick: () => void, { disabled = false } = {}): TemplateResult {
  return html`<button type="button" class="action" ?disabled=${disabled} @click=${onClick}>${label}</button>`;
}
