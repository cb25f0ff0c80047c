import puppeteer, { type Browser, type Page } from 'puppeteer-core';
import which from 'which';

const programs = {
  chromium: [
    'chromium',
    'chromium-browser',
    'google-chrome',
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  ],
  firefox: ['firefox-esr', 'firefox', '/Applications/Firefox.app/Contents/MacOS/firefox'],
  webkit: ['WebKitWebDriver'],
};

export type BrowserName = keyof typeof programs;

/** The program that KRIGLET_CHROMIUM, KRIGLET_FIREFOX or KRIGLET_WEBKIT names, or else the first one installed. */
export function findBrowser(name: BrowserName): string {
  const setting = `KRIGLET_${name.toUpperCase()}`;
  const found = process.env[setting] ?? programs[name].map((each) => which.sync(each, { nothrow: true })).find(Boolean);
  if (!found) throw new Error(`${programs[name][0]} is not on PATH. Install it, or set ${setting} to its path.`);
  return found;
}

/** Starts a headless browser. `args` are added to its command line. */
export function launch(name: 'chromium' | 'firefox' = 'chromium', args: string[] = []): Promise<Browser> {
  const common = { executablePath: findBrowser(name), protocolTimeout: 900_000, timeout: 120_000 };
  if (name === 'firefox') return puppeteer.launch({ ...common, browser: 'firefox', args });
  // Chromium does not start as root with its sandbox on. The software renderer gives WebGL without a graphics card.
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const quiet = ['--disable-quic', '--disable-component-update'];
  return puppeteer.launch({ ...common, args: [...asRoot, ...quiet, '--enable-unsafe-swiftshader', ...args] });
}

/** A list that grows with the page's uncaught exceptions and console errors. */
export function watchErrors(page: Page): string[] {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return errors;
}
