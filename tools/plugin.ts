import { readFileSync } from 'node:fs';
import { build, normalizePath, type Plugin, type Rolldown } from 'vite';
import { entries, fromRoot } from './paths.js';

const core = normalizePath(fromRoot('build/wasm/core.js'));
const wasmModule = 'virtual:kriglet-wasm';

/** The WebAssembly that Emscripten embedded in its loader, as base64: "AGFzbQ" is the format's magic number. */
const embeddedWasm = (loader = readFileSync(core, 'utf8')) => /AGFzbQ[A-Za-z0-9+/=]{1000}[^"'`]*/.exec(loader)?.[0];

function resolveEntries(): Plugin {
  const alias = Object.entries(entries).map(([name, folder]) => ({
    find: new RegExp(`^${name}$`),
    replacement: fromRoot('web', folder, 'index.ts'),
  }));
  return { name: 'kriglet:entries', config: () => ({ resolve: { alias } }) };
}

/** Moves the WebAssembly into a module of its own, so that the page's core and the workers' script share one copy. */
function shareWasm(): Plugin {
  return {
    name: 'kriglet:wasm',
    apply: 'build',
    resolveId: (id) => (id === wasmModule ? `\0${id}` : null),
    load: (id) => (id === `\0${wasmModule}` ? `export default '${embeddedWasm()}';` : null),
    transform(code, id) {
      const wasm = id === core && embeddedWasm(code);
      if (!wasm) return null;
      const [before, after] = code.split(wasm);
      const quote = after[0];
      return { code: `import base64 from '${wasmModule}';${before}${quote}+base64+${quote}${after}`, map: null };
    },
  };
}

/** `import script from './file.ts?script'` gives a function that returns the file, bundled as a classic script. */
function inlineScripts(): Plugin {
  let isBuild = false;
  return {
    name: 'kriglet:script',
    enforce: 'pre',
    configResolved({ command }) {
      isBuild = command === 'build';
    },
    async load(id) {
      if (!id.endsWith('?script')) return null;
      const entry = id.slice(0, -'?script'.length);
      const [{ output }] = (await build({
        configFile: false,
        logLevel: 'warn',
        define: { 'import.meta.url': 'undefined' },
        build: { write: false, target: 'es2022', lib: { entry, formats: ['iife'], name: 'script' } },
      })) as Rolldown.RolldownOutput[];
      const [{ code, moduleIds }] = output;
      for (const file of moduleIds) if (!file.startsWith('\0')) this.addWatchFile(file);
      const wasm = isBuild && embeddedWasm(code);
      if (!wasm) return `export default () => ${JSON.stringify(code)};`;
      return `import base64 from '${wasmModule}'; export default () => ${JSON.stringify(code.split(wasm))}.join(base64);`;
    },
  };
}

/** What every Vite and Vitest configuration needs to build the package's sources. */
export function kriglet(): Plugin[] {
  return [resolveEntries(), shareWasm(), inlineScripts()];
}
