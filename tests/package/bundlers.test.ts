// Each bundler, with no configuration, on a project that imports every entry.
import { spawn } from 'node:child_process';
import getPort from 'get-port';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { launch, serve, watchErrors } from '../browser/support/index.js';
import { createProject, env, expectOutcome, printOutcome } from './project.js';

let browser;
beforeAll(async () => (browser = await launch()));
afterAll(() => browser?.close());

async function expectPageToFit(url) {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const errors = watchErrors(page);
  await page.goto(url);
  expectOutcome(await page.evaluate('outcome'));
  // Vite's development server has no icon to give.
  expect(errors.filter((error) => !error.includes('404'))).toEqual([]);
}

async function expectBuildToFit(project) {
  const server = await serve(project.path('dist'));
  onTestFinished(server.close);
  await expectPageToFit(server.url);
}

describe.each(['vite@7.3.8', 'vite@8.4.6'])('%s', (vite) => {
  const program = 'node_modules/vite/bin/vite.js';
  let project;
  beforeAll(async () => (project = await createProject([inject('tarball'), vite])));

  test('development server', async () => {
    const port = await getPort({ host: '127.0.0.1' });
    const url = `http://127.0.0.1:${port}/`;
    const args = [program, '--host', '127.0.0.1', '--port', String(port), '--strictPort'];
    const server = spawn(process.execPath, args, { cwd: project.folder, env, stdio: 'ignore' });
    onTestFinished(() => void server.kill());
    await expect.poll(async () => (await fetch(url)).ok, { timeout: 60_000 }).toBe(true);
    await expectPageToFit(url);
  });

  test('build', async () => {
    const { stderr } = await project.run(process.execPath, program, 'build');
    expect(stderr).not.toMatch(/externalized|resolve|eval/);
    await expectBuildToFit(project);
  });

  test('build for a server', async () => {
    await project.run(process.execPath, program, 'build', '--ssr', 'main.js');
    expectOutcome(JSON.parse((await project.evaluate(printOutcome.replace('./', './dist/'))).stdout));
  });
});

test('webpack 5', async () => {
  const project = await createProject([inject('tarball'), 'webpack@5.114.5']);
  const { stdout } = await project.evaluate(`
    import webpack from 'webpack';
    webpack({ mode: 'production', entry: './main.js', performance: false }, (error, stats) =>
      console.log(error ?? stats.toString('errors-warnings')));`);
  expect(stdout.trim()).toBe('webpack compiled successfully');
  project.write('dist/index.html', project.read('index.html'));
  await expectBuildToFit(project);
});

test('esbuild', async () => {
  const project = await createProject([inject('tarball'), 'esbuild@0.28.2']);
  const args = ['main.js', '--bundle', '--minify', '--outdir=dist', '--log-level=warning'];
  expect((await project.run('node_modules/.bin/esbuild', ...args)).stderr).toBe('');
  project.write('dist/index.html', project.read('index.html'));
  await expectBuildToFit(project);
});
