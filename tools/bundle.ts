import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build, type BuildEnvironmentOptions, type LibraryOptions, type Rolldown } from 'vite';
import { writeDeclarations } from './declarations.js';
import { entries, fromRoot } from './paths.js';
import { kriglet } from './plugin.js';
import { announce } from './shell.js';

/** The global that each entry's classic script defines, or adds to. */
const globals: Record<string, string> = {
  kriglet: 'kriglet',
  'kriglet-worker': 'krigletWorker',
  'kriglet-maps': 'krigletMaps',
  'kriglet-figures': 'kriglet',
};

const sources = Object.fromEntries(
  Object.entries(entries).map(([name, folder]) => [name.replace('/', '-'), fromRoot('web', folder, 'index.ts')]),
);

const postBanner = '/*! kriglet: MIT licence. Holds other libraries: see THIRD_PARTY_NOTICES.md in the package. */';

/** Lit's builds for Node run in browsers too, and with them a server can import the figures. */
const litForServers = ['lit-html', '@lit/reactive-element'].flatMap((name) => [
  { find: new RegExp(`^${name}$`), replacement: fromRoot('node_modules', name, 'node', `${basename(name)}.js`) },
  { find: name, replacement: fromRoot('node_modules', name, 'node') },
]);

function bundle(lib: LibraryOptions, output: Rolldown.OutputOptions, options: BuildEnvironmentOptions) {
  return build({
    configFile: false,
    root: fromRoot(),
    logLevel: 'warn',
    plugins: [kriglet()],
    resolve: { alias: lib.formats?.includes('es') ? litForServers : [] },
    // The core is embedded, and a bundler that met its URL would go looking for a file.
    define: { 'import.meta.url': 'undefined', 'process.env.NODE_ENV': '"production"' },
    build: {
      lib,
      target: 'es2022',
      emptyOutDir: false,
      copyPublicDir: false,
      reportCompressedSize: false,
      rolldownOptions: { output: { postBanner, ...output } },
      ...options,
    },
  });
}

/** ES modules that share their common parts, a classic script an entry, and the notebook widget. */
async function writeScripts(outDir: string): Promise<void> {
  await bundle(
    { entry: sources, formats: ['es'] },
    { entryFileNames: 'esm/[name].js', chunkFileNames: 'esm/shared/[name].js' },
    { outDir, license: { fileName: 'licenses.md' } },
  );
  for (const [file, entry] of Object.entries(sources)) {
    const output = { entryFileNames: `${file}.js`, extend: true };
    await bundle({ entry, formats: ['iife'], name: globals[file] }, output, { outDir });
  }
  await bundle(
    { entry: fromRoot('web/figures/widget.ts'), formats: ['es'] },
    { entryFileNames: 'kriglet-widget.js', codeSplitting: false, minify: true },
    { outDir },
  );
}

/** A digest of everything that the package is made from. */
function digestOfSources(): string {
  const files = ['tools', ...Object.values(entries).map((folder) => `web/${folder}`)]
    .flatMap((folder) => readdirSync(fromRoot(folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .concat(['build/wasm/core.js', 'package.json', 'package-lock.json', 'tsconfig.json'].map((file) => fromRoot(file)));
  return files.reduce((hash, file) => hash.update(file).update(readFileSync(file)), createHash('sha256')).digest('hex');
}

/** Brings dist/ up to date. A build that fails leaves the last good one. */
export async function buildPackage(): Promise<void> {
  const [dist, receipt, digest] = [fromRoot('dist'), fromRoot('build/bundled.txt'), digestOfSources()];
  if (existsSync(dist) && existsSync(receipt) && readFileSync(receipt, 'utf8') === digest) return;
  announce('Bundling the package');
  const draft = mkdtempSync(fromRoot('build/dist-'));
  process.once('exit', () => rmSync(draft, { recursive: true, force: true }));
  await writeScripts(join(draft, 'dist'));
  await writeDeclarations(join(draft, 'dist/types'), join(draft, 'declarations'));
  rmSync(dist, { recursive: true, force: true });
  renameSync(join(draft, 'dist'), dist);
  writeFileSync(receipt, digest);
}
