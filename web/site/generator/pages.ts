import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fromRoot } from '../../../tools/paths.js';
import { lesson } from './lesson.js';
import { article, escape, type Article } from './markdown.js';
import { framed, page } from './shell.js';

const read = (source: string) => readFileSync(fromRoot(source), 'utf8');

const filesIn = (folder: string, pattern: RegExp) =>
  readdirSync(fromRoot(folder), { recursive: true, encoding: 'utf8' })
    .map((file) => posix.join(folder, file.replaceAll('\\', '/')))
    .filter((file) => pattern.test(file))
    .sort();

const lessonSources = () => filesIn('web/site/lessons', /\/\d+-[\w-]+\.md$/);
const guideSources = () => filesIn('docs', /^docs\/[\w-]+\.md$/);

/** The tag of every figure, read from the `define` calls. */
export const tags = (): string[] =>
  filesIn('web/figures', /\/index\.ts$/).flatMap((file) => read(file).match(/(?<=^define\(')kriglet-[\w-]+/gm) ?? []);

export const framePath = (tag: string): string => `embed/${tag.slice('kriglet-'.length)}.html`;

/** The typefaces that the site holds, and the package of each. */
const TYPEFACES = {
  'Source Serif 4': '@fontsource-variable/source-serif-4',
  'Source Sans 3': '@fontsource-variable/source-sans-3',
  KaTeX: 'katex',
};

const licensePath = (source: string) => `licenses/${posix.basename(source)}.txt`;

/** The files that the site holds as they are, by their path on it. */
export function copiedFiles(): Map<string, string> {
  return new Map([
    ...filesIn('docs', /\.(png|svg)$/).map((file) => [file, fromRoot(file)] as const),
    ...Object.values(TYPEFACES).map(
      (source) => [licensePath(source), fromRoot('node_modules', source, 'LICENSE')] as const,
    ),
  ]);
}

/** The path on the site of a file of the checkout. */
function published(source: string): string | undefined {
  if (lessonSources().includes(source)) return source.replace(/^.*\/\d+-(.+)\.md$/, 'lessons/$1.html');
  if (guideSources().includes(source)) return source.replace(/md$/, 'html');
  if (copiedFiles().has(source)) return source;
  return {
    'README.md': 'index.html',
    'examples/data/README.md': 'credits.html',
    'THIRD_PARTY_NOTICES.md': 'notices.html',
  }[source];
}

const linksFrom = (source: string) => (href: string) => {
  if (/^([a-z]+:|[/#])/.test(href)) return href;
  const [file, section] = href.split('#');
  const path = published(posix.join(posix.dirname(source), file));
  return path && `/${path}${section && path !== 'index.html' ? `#${section}` : ''}`;
};

const readLesson = (source: string) => lesson(read(source), linksFrom(source));
const readGuide = (source: string) => article(read(source), { resolveLink: linksFrom(source) });

/** For a list of pages, which needs no more of a document than its opening. */
const readOpening = (source: string) =>
  article(read(source).split(/^(?:## |:::)/m)[0], { resolveLink: () => undefined });

function listOf(sources: string[]): string {
  const entries = sources.map((source) => {
    const { title, standfirst } = readOpening(source);
    return `<li><h3><a href="/${published(source)}">${escape(title)}</a></h3><p>${standfirst}</p></li>`;
  });
  return entries.join('\n');
}

function articleHtml({ title, standfirst, sections, body }: Article, kicker: string): string {
  const links = sections.map(({ id, title }) => `<li><a href="#${id}">${escape(title)}</a></li>`);
  return `<header>
<p class="label">${kicker}</p>
<h1>${escape(title)}</h1>
${standfirst && `<p class="standfirst">${standfirst}</p>`}
</header>
${links.length > 2 ? `<nav class="contents" aria-label="On this page"><ol>${links.join('')}</ol></nav>` : ''}
${body}`;
}

function lessonPage(source: string, index: number, all: string[]): string {
  const neighbour = (step: number, word: string) => {
    const other = all[index + step];
    if (!other) return '';
    const text = `<span class="label">${word}</span>${escape(readOpening(other).title)}`;
    return `<a rel="${step < 0 ? 'prev' : 'next'}" href="/${published(other)}">${text}</a>`;
  };
  const content = readLesson(source);
  const onward = `<nav class="onward" aria-label="Lessons">${neighbour(-1, 'Previous')}${neighbour(1, 'Next')}</nav>`;
  const html = articleHtml(content, `Lesson ${index + 1} of ${all.length}`) + onward;
  return page({ ...content, body: framed('article', html), scripts: ['figures'] });
}

function guidePage(content: Article, kicker: string): string {
  return page({ ...content, body: framed('article manual', articleHtml(content, kicker)) });
}

function guidesPage(): string {
  const description = 'One topic a page, for looking things up.';
  const body = `<h2 class="unseen">Topics</h2><ul class="pages">${listOf(guideSources())}</ul>`;
  return guidePage({ title: 'Guides', description, standfirst: description, sections: [], body }, 'Manual');
}

function creditsPage(): string {
  const content = readGuide('examples/data/README.md');
  const typefaces = Object.entries(TYPEFACES).map(([name, source]) => `<a href="/${licensePath(source)}">${name}</a>`);
  const notices = `<p>The libraries that the site holds have <a href="/notices.html">their own notices</a>,
and its typefaces their own licences: ${typefaces.join(', ')}.</p>`;
  return guidePage({ ...content, body: content.body + notices }, 'Credits');
}

function workbenchPage(): string {
  const description = 'Krige your own table in the browser, and export the map.';
  const body = framed('application', read('web/site/workbench/page.html'));
  return page({ title: 'Workbench', description, body, scripts: ['workbench'] });
}

function framePage(tag: string): string {
  const body = `<body class="frame" data-tag="${tag}"><main><h1 class="unseen">${tag}</h1></main></body>`;
  return page({ title: `<${tag}>`, description: 'One figure, for an iframe.', body, scripts: ['figures', 'frame'] });
}

type Render = () => string | Promise<string>;

/** Every page by its path, rendered on demand. */
export function pages(): Map<string, Render> {
  return new Map<string, Render>([
    ['index.html', () => read('index.html').replace('<!-- lessons -->', () => listOf(lessonSources()))],
    ...lessonSources().map((source, index, all) => [published(source)!, () => lessonPage(source, index, all)] as const),
    ['workbench.html', workbenchPage],
    [
      'api.html',
      async () => guidePage((await import('./reference.js')).reference(framePath), 'Generated from the types'),
    ],
    ['docs/index.html', guidesPage],
    ...guideSources().map((source) => [published(source)!, () => guidePage(readGuide(source), 'Guide')] as const),
    ['credits.html', creditsPage],
    ['notices.html', () => guidePage(readGuide('THIRD_PARTY_NOTICES.md'), 'Credits')],
    ...tags().map((tag) => [framePath(tag), () => framePage(tag)] as const),
  ]);
}
