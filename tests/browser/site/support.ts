import { resolve } from 'node:path';
import type { Browser, Page, Viewport } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launch, serve, watchErrors } from '../support/index.js';
import { siteFolder } from './figure.js';

export { numbersOf, siteFolder } from './figure.js';

/** The built site and one Chromium for a file's tests. A test fails on any console error or request to another host. */
export function useSite(folder = resolve(siteFolder, '..'), prefix = `${siteFolder.split(/[\\/]/).at(-1)}/`) {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof serve>>;
  const opened: { page: Page; errors: string[] }[] = [];

  beforeAll(async () => {
    [browser, server] = await Promise.all([launch(), serve(folder)]);
  });

  afterEach(async () => {
    const pages = opened.splice(0);
    await Promise.all(pages.map(({ page }) => page.browserContext().close()));
    expect(pages.flatMap(({ errors }) => errors)).toEqual([]);
  });

  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  return {
    /** The site is served from a sub-path, as on a project's pages. */
    url: (path = '') => new URL(path, server.url + prefix).href,

    /** The service worker is left out unless it is asked for, since it would fetch the whole site for each test. */
    async open(
      path: string,
      { serviceWorker = false, ...viewport }: Partial<Viewport> & { serviceWorker?: boolean } = {},
    ) {
      const page = await (await browser.createBrowserContext()).newPage();
      const errors = watchErrors(page);
      opened.push({ page, errors });
      page.on('request', (request) => {
        const url = request.url();
        if (new URL(url).origin !== new URL(this.url(path)).origin && !/^(data|blob|file):/.test(url))
          errors.push(`A request to ${url}`);
      });
      if (!serviceWorker) await page.evaluateOnNewDocument('delete Navigator.prototype.serviceWorker');
      await page.setViewport({ width: 1280, height: 900, ...viewport });
      await page.goto(this.url(path));
      return page;
    },
  };
}
