// Every page's script: it ties the prose to the figures.
import type { Figure } from '../figures/kit/figure.js';
import { formatted, significant } from '../figures/kit/numbers.js';
import 'katex/dist/katex.css';
import './style/index.css';

async function figureOf({ dataset }: HTMLElement): Promise<Figure<object>> {
  const figure = document.getElementById(dataset.figure!)!;
  await customElements.whenDefined(figure.localName);
  return figure as Figure<object>;
}

function numberText(value: number | string | undefined, specifier?: string): string {
  if (typeof value !== 'number') return value ?? '…';
  return specifier ? formatted(specifier, value) : significant(value);
}

async function followFigure(number: HTMLElement): Promise<void> {
  const figure = await figureOf(number);
  const show = () => {
    const text = numberText(figure.numbers[number.dataset.name!], number.dataset.format);
    if (text !== number.textContent) number.textContent = text;
  };
  figure.addEventListener('draw', show);
  figure.watch(number);
  show();
}

async function setFigure(link: HTMLElement): Promise<void> {
  const figure = await figureOf(link);
  if ('reset' in link.dataset) figure.reset();
  figure.value = JSON.parse(link.dataset.settings!);
  const behavior = matchMedia('(prefers-reduced-motion)').matches ? 'instant' : 'smooth';
  figure.scrollIntoView({ block: 'nearest', behavior });
}

document.querySelectorAll<HTMLElement>('.number').forEach(followFigure);

for (const link of document.querySelectorAll<HTMLElement>('.setting')) {
  link.addEventListener('click', (event) => {
    event.preventDefault();
    void setFigure(link);
  });
}

// A shared address opens at the figure whose settings it holds.
const [sharedId, sharedSettings] = [...new URLSearchParams(location.hash.slice(1))].at(-1) ?? [];
if (sharedId && sharedSettings) document.getElementById(sharedId)?.scrollIntoView({ behavior: 'instant' });

// Only the hosted copy names a service worker.
const worker = document.querySelector<HTMLLinkElement>('link[rel="service-worker"]');
if (worker) addEventListener('load', () => navigator.serviceWorker?.register(worker.href));
