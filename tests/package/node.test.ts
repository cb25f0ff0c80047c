import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { fromRoot } from '../../tools/paths.js';
import { setUpNode } from '../../tools/toolchain.js';
import { samplesOf } from '../docs/samples.js';
import { createProject, expectOutcome, printOutcome } from './project.js';

let project;
beforeAll(async () => (project = await createProject()));

describe.each([20, 24])('Node %i', (version) => {
  let node;
  beforeAll(() => void (node = setUpNode(version)));

  test('imports every entry, fits, writes nothing to the console, and exits by itself', async () => {
    const { stdout, stderr } = await project.evaluate(printOutcome, [node]);
    expectOutcome(JSON.parse(stdout));
    expect(stderr).toBe('');
  });

  test('requires the entries from CommonJS', async () => {
    const code = `require('./gradient.js'), require('./outcome.js');
      computeOutcome(require('kriglet'), require('kriglet/worker')).then((outcome) => console.log(JSON.stringify(outcome)));`;
    project.write('required.cjs', code);
    expectOutcome(JSON.parse((await project.run(node, 'required.cjs')).stdout));
  });
});

test("runs the README's first example", async () => {
  const { stderr } = await project.evaluate(samplesOf('README.md').find(({ host }) => host === 'node').code);
  expect(stderr).toBe('');
});

test('an import on a server starts nothing, and does not make it look like a browser', async () => {
  const { stdout } = await project.evaluate(`
    WebAssembly.instantiate = () => console.log('instantiated');
    process.on('worker', () => console.log('started a worker'));
    for (const entry of ['', '/worker', '/maps', '/figures']) await import('kriglet' + entry);
    console.log(typeof window, typeof document);`);
  expect(stdout).toBe('undefined undefined\n');
});

const printError = '.catch((error) => console.log(error.name, error.code, error.message))';

test('a call before init() says so', async () => {
  const { stdout } = await project.evaluate(`import('kriglet').then(({ fit }) => fit([0, 1], [0, 1]))${printError}`);
  expect(stdout).toMatch(/^KrigletError not-initialized .*init\(\)/);
});

// V8 has no WebAssembly SIMD on a processor without SSE4.1.
test.runIf(process.arch === 'x64').each(['kriglet', 'kriglet/worker'])('%s without SIMD says so', async (entry) => {
  const code = `import('${entry}').then(({ init }) => init())${printError}`;
  const { stdout, stderr } = await project.evaluate(code, [setUpNode(20), '--no-enable-sse4-1']);
  expect(stdout).toMatch(/^KrigletError unsupported-environment .*SIMD/);
  expect(stderr).toBe('');
});

test('an install from a git URL builds the last commit, and runs', { timeout: 900_000 }, async () => {
  const fromGit = await createProject([`git+${pathToFileURL(fromRoot())}`]);
  expectOutcome(JSON.parse((await fromGit.evaluate(printOutcome)).stdout));
});
