import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { siteFolder } from '../site/figure.js';
import { browserNames, openTab } from '../support/index.js';

/** Runs in the page: pastes a table, asks for three exports, and gives their names and any errors. */
const pasteAndExport = `(async () => {
  const bench = document.querySelector('kriglet-workbench');
  const all = (selector) => [...bench.shadowRoot.querySelectorAll(selector)];
  const settled = async () => {
    do await new Promise((resume) => setTimeout(resume, 20));
    while (bench.busy);
  };
  const saved = [];
  HTMLAnchorElement.prototype.click = function () { saved.push(this.download); };

  await settled();
  const rows = Array.from({ length: 36 }, (_, row) => [row % 6, Math.floor(row / 6), Math.sin(row / 9).toFixed(2)].join('\\t'));
  Object.assign(all('textarea')[0], { value: ['x\\ty\\tpH', ...rows].join('\\n') }).dispatchEvent(new Event('input'));
  await settled();
  for (const title of ['GeoTIFF', 'PNG', 'Model']) {
    all('.downloads button').find((button) => button.textContent.trim().startsWith(title))?.click();
    await settled();
  }
  return [...saved, ...all('.error').map((error) => error.textContent)];
})()`;

test.each(browserNames)('in %s, the offline workbench takes pasted cells to their exports', async (name) => {
  const tab = await openTab(name);
  try {
    await tab.goto(pathToFileURL(join(siteFolder, '../offline/workbench.html')).href);
    expect(await tab.evaluate(pasteAndExport)).toEqual(['pH-kriged.tif', 'pH-kriged.png', 'pH-kriged.json']);
  } finally {
    await tab.close();
  }
});
