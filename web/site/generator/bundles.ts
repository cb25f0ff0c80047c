import { basename } from 'node:path';
import type { InlineConfig, Plugin } from 'vite';
import { fromRoot } from '../../../tools/paths.js';
import { kriglet } from '../../../tools/plugin.js';

/** Each is built as one classic script, since a page opened from a file can load no module. */
export const scripts = {
  figures: { source: 'web/site/figures.ts', file: 'kriglet-figures.js' },
  site: { source: 'web/site/main.ts', file: 'assets/site.js', styles: 'assets/site.css' },
  frame: { source: 'web/site/frame.ts', file: 'assets/frame.js' },
  workbench: { source: 'web/site/workbench/main.ts', file: 'assets/workbench.js' },
};

export type ScriptName = keyof typeof scripts;

/** KaTeX lists each font in three formats. Every browser that runs the core reads the first. */
const onlyWoff2: Plugin = {
  name: 'kriglet:woff2',
  enforce: 'pre',
  transform: (code, id) =>
    id.endsWith('katex.css') ? code.replace(/, url\([^)]+\) format\("(woff|truetype)"\)/g, '') : null,
};

/** With `inlineFonts`, the style sheet holds its fonts, which Firefox does not always load from other files. */
export function bundleConfig(name: ScriptName, outDir: string, { inlineFonts = false } = {}) {
  const { source, file } = scripts[name];
  const assetFileNames = ({ names }: { names: string[] }) =>
    names[0].endsWith('.css') ? `assets/${basename(file, '.js')}.css` : 'assets/[name][extname]';
  return {
    root: fromRoot(),
    base: './',
    publicDir: false,
    logLevel: 'warn',
    plugins: [kriglet(), onlyWoff2],
    // The core is embedded, so nothing is ever looked for beside the script.
    define: { 'import.meta.url': 'undefined' },
    build: {
      outDir,
      emptyOutDir: false,
      target: 'es2022',
      cssCodeSplit: false,
      modulePreload: false,
      assetsInlineLimit: inlineFonts ? Infinity : 0,
      chunkSizeWarningLimit: Infinity,
      reportCompressedSize: false,
      license: { fileName: `licenses/${name}.md` },
      rolldownOptions: {
        checks: { bundlerTimings: false },
        input: fromRoot(source),
        output: { format: 'iife', entryFileNames: file, assetFileNames },
      },
    },
  } satisfies InlineConfig;
}
