import { zipSync } from 'fflate';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { build, normalizePath, type Plugin } from 'vite';
import { bundleConfig, type ScriptName } from './bundles.js';
import { copiedFiles, pages } from './pages.js';
import { ARCHIVE, finish, type Edition } from './shell.js';

export async function writeBundle(name: ScriptName, folder: string, options?: { inlineFonts: boolean }): Promise<void> {
  await build({ ...bundleConfig(name, folder, options), configFile: false });
}

export function writePage(path: string, html: string, folder: string, edition: Edition): void {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), finish(path, html, edition));
}

function zip(folder: string): Uint8Array {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => statSync(join(folder, file)).isFile())
    .map((file) => [`kriglet/${normalizePath(file)}`, readFileSync(join(folder, file))]);
  return zipSync(Object.fromEntries(files));
}

async function writeServiceWorker(folder: string): Promise<void> {
  const { generateSW } = await import('workbox-build');
  const { warnings } = await generateSW({
    globDirectory: folder,
    globPatterns: ['**/*'],
    globIgnores: [ARCHIVE],
    swDest: join(folder, 'service-worker.js'),
    maximumFileSizeToCacheInBytes: 2 ** 24,
    ignoreURLParametersMatching: [/./],
    inlineWorkboxRuntime: true,
    clientsClaim: true,
    skipWaiting: true,
    sourcemap: false,
  });
  if (warnings.length) throw new Error(warnings.join('\n'));
}

/** Completes the site around the figures' script, and writes the offline copy in a folder beside it. */
export function buildSite(): Plugin {
  return {
    name: 'kriglet:build-site',
    apply: 'build',
    async writeBundle({ dir }) {
      const [site, offline] = [resolve(dir!), resolve(dir!, '../offline')];
      await writeBundle('frame', site);
      await writeBundle('workbench', site);
      for (const [path, source] of copiedFiles()) cpSync(source, join(site, path));
      rmSync(offline, { recursive: true, force: true });
      cpSync(site, offline, { recursive: true });
      await writeBundle('site', site);
      await writeBundle('site', offline, { inlineFonts: true });
      for (const [path, render] of pages()) {
        const html = await render();
        writePage(path, html, site, 'hosted');
        writePage(path, html, offline, 'offline');
      }
      writeFileSync(join(site, ARCHIVE), zip(offline));
      await writeServiceWorker(site);
    },
  };
}
