import axe from 'axe-core';
import type { Page } from 'puppeteer-core';

/** The serious and critical faults of accessibility that axe finds. */
export async function seriousFaults(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  // Typeset formulas are thousands of spans in the colour of the text, and are read out from their MathML.
  const { violations } = (await page.evaluate(
    `axe.run({ exclude: ['.katex-html'] }, { resultTypes: ['violations'] })`,
  )) as axe.AxeResults;
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)} (${nodes[0].failureSummary})`);
}
