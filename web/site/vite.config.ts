import { defineConfig } from 'vite';
import { fromRoot } from '../../tools/paths.js';
import { bundleConfig, scripts } from './generator/bundles.js';
import { buildSite } from './generator/build.js';
import { servePages } from './generator/serve.js';

// Vite itself bundles the figures. The plugins add the pages and the rest around them.
const figures = bundleConfig('figures', fromRoot('build/site'));

export default defineConfig({
  ...figures,
  appType: 'custom',
  logLevel: 'info',
  plugins: [figures.plugins, servePages(), buildSite()],
  optimizeDeps: { entries: Object.values(scripts).map(({ source }) => source) },
  server: { watch: { ignored: [fromRoot('dist/**'), fromRoot('build/{site,offline}/**')] } },
  build: { ...figures.build, emptyOutDir: true },
});
