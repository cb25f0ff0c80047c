import { join } from 'node:path';
import { rollup } from 'rollup';
import { dts } from 'rollup-plugin-dts';
import { entries, fromRoot } from './paths.js';
import { run } from './shell.js';

/** Packages whose types are part of the public API. They are copied in, since the package has no dependencies. */
const inlined = ['geojson', 'd3-scale-chromatic'];

/** Writes a declaration file for each entry, holding only what its exports need. `scratch` takes the compiler's output. */
export async function writeDeclarations(outDir: string, scratch: string): Promise<void> {
  const tsc = fromRoot('node_modules/typescript/bin/tsc');
  run(process.execPath, [tsc, '--project', 'tools/tsconfig.types.json', '--outDir', scratch]);
  for (const folder of Object.values(entries)) {
    const declarations = await rollup({
      input: join(scratch, folder, 'index.d.ts'),
      external: (id, importer, isResolved) => !!importer && !isResolved && !id.startsWith('.') && !inlined.includes(id),
      treeshake: { moduleSideEffects: false },
      plugins: [dts({ respectExternal: true, compilerOptions: { paths: {} } })],
      onwarn() {},
    });
    await declarations.write({ file: join(outDir, `${folder}.d.ts`) });
  }
}
