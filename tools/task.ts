// The steps behind the scripts of package.json. Usage: tsx tools/task.ts NAME [arguments]
import { buildPackage } from './bundle.js';
import { buildWasm, testNative } from './cmake.js';
import { countTests } from './count.js';
import { formatCpp, lintCpp, lintWorkflows } from './lint.js';
import { fail } from './shell.js';

const tasks: Record<string, ((args: string[]) => unknown) | undefined> = {
  'build-wasm': buildWasm,
  'build-package': buildPackage,
  'test-cpp': testNative,
  'format-cpp': formatCpp,
  'lint-cpp': lintCpp,
  'lint-workflows': lintWorkflows,
  'count-tests': countTests,
};

const [name, ...args] = process.argv.slice(2);
const task = tasks[name] ?? fail(`Name one of: ${Object.keys(tasks).join(', ')}.`);
await task(args);
