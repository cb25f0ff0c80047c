import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import getPort from 'get-port';
import { findBrowser } from './launch.js';
import type { Tab } from './tab.js';

/** WebKitGTK on a virtual screen, driven by the W3C WebDriver protocol, since Puppeteer does not drive it. */
export async function openWebKit(): Promise<Tab> {
  const port = await getPort({ host: '127.0.0.1' });
  const driver = spawn('xvfb-run', ['--auto-servernum', findBrowser('webkit'), `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
  });
  await once(driver, 'spawn');
  const stop = () => process.kill(-driver.pid!);
  process.once('exit', stop);

  async function send(method: string, path: string, body?: object) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  for (let attempt = 0; !(await send('GET', '/status').catch(() => false)); attempt++) {
    if (attempt === 600) throw new Error('WebKitWebDriver did not start.');
    await sleep(100);
  }
  const { sessionId } = await send('POST', '/session', { capabilities: {} });
  const session = `/session/${sessionId}`;
  await send('POST', `${session}/timeouts`, { script: 240_000 });

  const evaluate = (expression: string) =>
    send('POST', `${session}/execute/sync`, { script: `return (${expression});`, args: [] });

  return {
    async goto(url) {
      await send('POST', `${session}/url`, { url });
      // The driver sometimes answers before the page's modules have run.
      while ((await evaluate('document.readyState')) !== 'complete') await sleep(20);
    },
    evaluate,
    screenshot: async () => Buffer.from(await send('GET', `${session}/screenshot`), 'base64'),
    async close() {
      await send('DELETE', session);
      process.off('exit', stop);
      stop();
    },
  };
}
