import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { fromRoot } from '../../../tools/paths.js';

/** What a reader can do on the workbench. Each action waits until all work has ended. */
export async function benchOn(page: Page) {
  const inside = (action, ...args) =>
    page.evaluate(`(${action})(document.querySelector('kriglet-workbench').shadowRoot, ...${JSON.stringify(args)})`);
  const settled = () => page.waitForFunction("!document.querySelector('kriglet-workbench').busy", { timeout: 0 });
  const act = (action, ...args) => inside(action, ...args).then(settled);
  const control = `(root, label) => [...root.querySelectorAll('label')]
    .find((each) => each.querySelector('span')?.textContent.replace(/ \\(.*/, '') === label).querySelector('input, select')`;

  const send = (files: Record<string, string | Uint8Array>) =>
    inside(
      `(root, files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, base64] of files) {
          dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
        }
        root.querySelector('.drop').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, composed: true }));
      }`,
      Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString('base64')]),
    );
  const click = (text: string) =>
    inside(
      `(root, text) => [...root.querySelectorAll('button')].find((each) => each.textContent.trim().startsWith(text)).click()`,
      text,
    );

  await settled();
  return {
    inside,
    settled,
    send,
    drop: (files: Record<string, string | Uint8Array>) => send(files).then(settled),
    press: (text: string) => click(text).then(settled),
    tick: (label: string) => act(`(root, label) => (${control})(root, label).click()`, label),
    valueOf: (label: string) => inside(`(root, label) => (${control})(root, label).value`, label),
    set: (label: string, value: string) =>
      act(
        `(root, label, value) => {
          const input = Object.assign((${control})(root, label), { value });
          for (const type of ['input', 'change']) input.dispatchEvent(new Event(type));
        }`,
        label,
        value,
      ),
    text: (selector: string) =>
      inside(
        `(root, selector) => [...root.querySelectorAll(selector)].map((each) => each.textContent).join(' ').replace(/\\s+/g, ' ')`,
        selector,
      ) as Promise<string>,

    /** Presses an export's button, and gives the file that the browser saved. */
    async download(title: string, folder: string) {
      const session = await page.browser().target().createCDPSession();
      const settings = { downloadPath: folder, browserContextId: page.browserContext().id, eventsEnabled: true };
      await session.send('Browser.setDownloadBehavior', { behavior: 'allowAndName', ...settings });
      const named = new Promise<string>((resolve) =>
        session.on('Browser.downloadWillBegin', ({ suggestedFilename }) => resolve(suggestedFilename)),
      );
      const saved = new Promise<string>((resolve) =>
        session.on('Browser.downloadProgress', ({ state, guid }) => state === 'completed' && resolve(guid)),
      );
      await click(title);
      const path = join(folder, await saved);
      await session.detach();
      return { name: await named, path, bytes: readFileSync(path) };
    },
  };
}

/** A folder inside the checkout, where a script that imports 'kriglet' finds the built package. */
export function scratchFolder(): string {
  mkdirSync(fromRoot('build'), { recursive: true });
  return mkdtempSync(fromRoot('build/workbench-'));
}

/** Runs an exported script in Node, and gives the CSV that it writes. */
export function runScript({ name, bytes }, folder: string): string {
  writeFileSync(join(folder, name), bytes);
  execFileSync(process.execPath, [name], { cwd: folder });
  return readFileSync(join(folder, name.replace(/mjs$/, 'csv')), 'utf8');
}
