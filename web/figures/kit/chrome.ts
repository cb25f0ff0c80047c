import { html, nothing, type TemplateResult } from 'lit';
import type { Run } from './jobs.js';
import { percent } from './numbers.js';

/** A tool under a figure that reveals text to copy. */
export interface Panel {
  readonly name: string;
  readonly note: string;
  text(): string;
}

export function progressBar(name: string, run: Run, onToggle: () => void): TemplateResult | typeof nothing {
  if (run.status === 'finished') return nothing;
  const running = run.status === 'running';
  return html`<div class="progress">
    <progress aria-label=${name} .value=${run.fraction}></progress>
    <span>${name}: ${running ? '' : 'stopped at '}${percent(run.fraction)}</span>
    <button type="button" @click=${onToggle}>${running ? 'Stop' : 'Start again'}</button>
  </div>`;
}

export function panelText({ name, note, text }: Panel): TemplateResult {
  const content = text();
  const copy = (event: Event) => {
    const box = (event.target as Element).closest('.panel')!.querySelector('textarea')!;
    box.select();
    // Where the clipboard is not allowed, the text stays selected for the reader to copy.
    navigator.clipboard?.writeText(content).catch(() => {});
  };
  const rows = Math.min(26, content.split('\n').length + 1);
  return html`<div class="panel">
    <p>${note} <button type="button" @click=${copy}>Copy</button></p>
    <textarea readonly wrap="off" spellcheck="false" aria-label=${name} rows=${rows} .value=${content}></textarea>
  </div>`;
}
