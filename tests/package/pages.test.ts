// Pages that use the installed files as they are, with no bundler.
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { browserNames, openTab, serve } from '../browser/support/index.js';
import { createProject, expectOutcome } from './project.js';

const strictPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
let project;
beforeAll(async () => (project = await createProject()));

describe.each(browserNames)('%s', (name) => {
  let tab;
  beforeAll(async () => (tab = await openTab(name)));
  afterAll(() => tab?.close());

  async function visitStaticPage(headers = {}) {
    const server = await serve(project.folder, headers);
    onTestFinished(server.close);
    await tab.goto(`${server.url}static.html`);
  }

  test('classic scripts on a file:// page', async () => {
    await tab.goto(pathToFileURL(project.path('classic.html')).href);
    expectOutcome(await tab.evaluate('outcome'));
  });

  test('modules from static files', async () => {
    await visitStaticPage();
    expectOutcome(await tab.evaluate('outcome'));
  });

  test('under a strict content security policy', async () => {
    await visitStaticPage({ 'Content-Security-Policy': `${strictPolicy}; worker-src blob:` });
    expectOutcome(await tab.evaluate('outcome'));
  });

  test('a policy that forbids workers gets an error that says what to allow', async () => {
    await visitStaticPage({ 'Content-Security-Policy': strictPolicy });
    const error = await tab.evaluate('outcome.catch((error) => `${error.code}: ${error.message}`)');
    expect(error).toMatch(/^worker-failed: .*worker-src blob:/);
  });
});
