import { attributeName } from './state.js';
import type { TableSource } from './table.js';

/** Known only while a classic script first runs. */
const scriptAddress = (globalThis.document?.currentScript as HTMLScriptElement | null | undefined)?.src;

function attribute(name: string, value: unknown): string {
  const typedToPlain = (_: string, entry: unknown) =>
    ArrayBuffer.isView(entry) ? [...(entry as Float64Array)] : entry;
  const text = typeof value === 'string' ? value : JSON.stringify(value, typedToPlain);
  const quote = text.includes('"') ? "'" : '"';
  return ` ${name}=${quote}${text.replaceAll('&', '&amp;').replaceAll(quote, `&#${quote.charCodeAt(0)};`)}${quote}`;
}

/** The HTML that shows a figure with these settings on another page. */
export function embedCode(tag: string, settings: object, data?: TableSource): string {
  const attributes = Object.entries({ ...settings, ...(data && { data }) })
    .map(([key, value]) => attribute(attributeName(key), value))
    .join('');
  return `<script src="${scriptAddress || 'kriglet-figures.js'}"></script>\n<${tag}${attributes}></${tag}>`;
}
