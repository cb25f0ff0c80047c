import { expect, test } from 'vitest';
import { lesson } from '../../web/site/generator/lesson.js';
import { finish } from '../../web/site/generator/shell.js';

const FIGURE = '::: figure <kriglet-curve-fit id="fit">\nA *caption*.\n:::';
const render = (prose: string) => lesson(`# Title\n\nLead.\n\n${FIGURE}\n\n${prose}`, (href) => href).body;

test('a figure is numbered, captioned and shared, and the prose can name it', () => {
  const body = render('See {{fit}}.');
  expect(body).toContain('<kriglet-curve-fit id="fit" share></kriglet-curve-fit>');
  expect(body).toContain('<b>Figure 1.</b> A <em>caption</em>.');
  expect(body).toContain('<a href="#fit">Figure&nbsp;1</a>');
});

test('a formula after a computed number is typeset, and braces inside one are left alone', () => {
  const body = render('It is {{fit.noiseSd .2f}}, or $x^{{2}}$.');
  expect(body).toContain('data-name="noiseSd" data-format=".2f"');
  expect(body).toContain('class="katex"');
  expect(body).not.toContain('$');
});

test('a link carries its settings as JSON', () => {
  const [, settings] = /data-settings="(.*?)" data-reset/.exec(
    render('[Go]{fit reset kernel=matern level=0.5 compact=true points={"x":[]}}'),
  );
  expect(JSON.parse(settings.replaceAll('&quot;', '"'))).toEqual({
    kernel: 'matern',
    level: 0.5,
    compact: true,
    points: { x: [] },
  });
});

test('a heading does not take a figure’s id', () => {
  expect(render('## Fit')).toContain('<h2 id="fit-1">');
});

test.each([
  ['{{other.count}}', 'names a figure "other"'],
  ['[Go]{fit quickly}', 'not of the form key=value'],
  ['$x^$', 'KaTeX parse error'],
  ['::: figure <kriglet-curve-fit>\nNo id.\n:::', 'a figure with an id'],
])('%j stops the build', (prose, message) => {
  expect(() => render(prose)).toThrow(message);
});

test('links from the root become relative, but not those quoted in code', () => {
  const html = '<a href="/api.html">API</a><code>&lt;a href=&quot;/api.html&quot;&gt;</code>';
  expect(finish('lessons/one.html', html, 'hosted')).toBe(html.replace('"/api', '"../api'));
});
