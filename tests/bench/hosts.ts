import { fromRoot } from '../../tools/paths.js';
import { openTab, serve } from '../browser/support/index.js';

/** Loads a module of this folder in Node or in a browser. `get` reads an export, or calls it if given arguments. */
export async function loadIn(host: string, file: string) {
  if (host === 'node') {
    const module = await import(`./${file}`);
    return {
      version: `Node ${process.versions.node}`,
      get: async (name: string, ...args) => (args.length > 0 ? module[name](...args) : module[name]),
      async close() {},
    };
  }
  // Cross-origin isolation gives the page's clock its finest resolution.
  const isolation = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
  const [server, tab] = await Promise.all([serve(fromRoot(), isolation), openTab(host)]);
  await tab.goto(`${server.url}tests/bench/blank.html`);
  const agent = await tab.evaluate('navigator.userAgent');
  return {
    version: /(Chrome|Firefox|Version)\/\d+/.exec(agent)?.[0].replace('/', ' ').replace('Version', 'WebKit'),
    get: (name: string, ...args) =>
      tab.evaluate(
        `import('./${file}').then((module) => module.${name}${args.length > 0 ? `(...${JSON.stringify(args)})` : ''})`,
      ),
    close: () => Promise.all([tab.close(), server.close()]),
  };
}

/** To three significant digits; blank if there is no value. */
export const round = (value?: number): string => (value === undefined ? '' : String(Number(value.toPrecision(3))));

/** Prints the head of a Markdown table, and returns a function that prints a row. */
export function startTable(widths: Record<string, number>) {
  const sizes = Object.entries(widths).map(([title, width]) => Math.max(title.length, width));
  const print = (...cells) =>
    console.log(`| ${cells.map((cell, i) => String(cell)[i === 0 ? 'padEnd' : 'padStart'](sizes[i])).join(' | ')} |`);
  print(...Object.keys(widths));
  print(...sizes.map((size) => '-'.repeat(size)));
  return print;
}
