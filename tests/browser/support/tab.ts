import { launch, type BrowserName } from './launch.js';
import { openWebKit } from './webkit.js';

/** What a test can do in all three engines. */
export interface Tab {
  goto(url: string): Promise<unknown>;
  /** The value of an expression, awaited if it is a promise. It must be JSON. */
  evaluate(expression: string): Promise<unknown>;
  /** As a PNG file. */
  screenshot(): Promise<Uint8Array>;
  /** Closes the browser too. */
  close(): Promise<void>;
}

/** The engines to test: all three, or those that KRIGLET_BROWSERS lists, such as `chromium,firefox`. */
export const browserNames = (process.env.KRIGLET_BROWSERS ?? 'chromium,firefox,webkit').split(',') as BrowserName[];

/** Starts a browser with one tab. */
export async function openTab(name: BrowserName): Promise<Tab> {
  if (name === 'webkit') return openWebKit();
  const browser = await launch(name);
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}
