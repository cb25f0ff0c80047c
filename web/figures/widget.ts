// Any figure as a notebook widget, in anywidget's format. It has three traits: `tag`, `value` and `data`.
import { figureTags, type TableSource } from './index.js';
import type { Figure } from './kit/index.js';

interface Traits {
  tag: string;
  value?: object | null;
  data?: TableSource | null;
}

interface WidgetModel {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set(name: 'value', value: object): void;
  save_changes(): void;
  on(event: string, listener: () => void): void;
  off(event: string, listener: () => void): void;
}

function render({ model, el }: { model: WidgetModel; el: HTMLElement }): () => void {
  const tag = model.get('tag');
  if (!figureTags.includes(tag)) throw new Error(`There is no figure "${tag}". There are: ${figureTags.join(', ')}.`);
  const figure = document.createElement(tag) as Figure<object>;
  const readValue = () => (figure.value = model.get('value') ?? {});
  const readData = () => (figure.data = model.get('data') ?? undefined);
  readValue();
  readData();
  model.on('change:value', readValue);
  model.on('change:data', readData);
  figure.addEventListener('input', () => {
    model.set('value', figure.value);
    model.save_changes();
  });
  el.append(figure);
  return () => {
    model.off('change:value', readValue);
    model.off('change:data', readData);
  };
}

export default { render };
