// What surrounds every page. Pages link from the site's root, as `/api.html`, until `finish` makes the links relative.
import { scripts, type ScriptName } from './bundles.js';
import { escape } from './markdown.js';

/** The development server's pages, those for a static host, or those that open from a file. */
export type Edition = 'development' | 'hosted' | 'offline';

export const ARCHIVE = 'kriglet-offline.zip';

const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'><rect width='32' height='32' rx='7' fill='#0066a6'/>" +
  "<path d='M4 22C10 2 14 10 17 16S25 26 28 12' fill='none' stroke='#fff' stroke-width='3' stroke-linecap='round'/></svg>";

const SECTIONS = [
  { name: 'Lessons', href: '/index.html#lessons', prefix: 'lessons/' },
  { name: 'Workbench', href: '/workbench.html', prefix: 'workbench' },
  { name: 'Guides', href: '/docs/index.html', prefix: 'docs/' },
  { name: 'API', href: '/api.html', prefix: 'api' },
];

export interface Page {
  title: string;
  description: string;
  body: string;
  /** Run in this order, after the site's own. */
  scripts?: readonly ScriptName[];
}

/** A whole document, with the comments that `finish` fills in. `index.html` has the same ones. */
export function page({ title, description, body, scripts: names = [] }: Page): string {
  return `<!doctype html>
<html lang="en">
<head>
<!-- head ${names.join(' ')} -->
<title>${escape(title)} · kriglet</title>
<meta name="description" content="${escape(description)}" />
</head>
${body}
</html>
`;
}

/** A body with the site's header and footer around `content`. */
export const framed = (kind: string, content: string): string =>
  `<body>\n<!-- header -->\n<main id="content" class="${kind}">\n${content}\n</main>\n<!-- footer -->\n</body>`;

function scriptTags(name: ScriptName, edition: Edition): string {
  const script = scripts[name];
  if (edition === 'development') return `<script type="module" src="/${script.source}"></script>`;
  const styles = 'styles' in script ? `<link rel="stylesheet" href="/${script.styles}" />\n` : '';
  return `${styles}<script defer src="/${script.file}"></script>`;
}

function head(names: ScriptName[], edition: Edition): string {
  const extras = {
    development: '<script type="module" src="/@vite/client"></script>',
    hosted: '<link rel="service-worker" href="/service-worker.js" />',
    offline: '',
  };
  return `<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}" />
${extras[edition]}
${(['site', ...names] as const).map((name) => scriptTags(name, edition)).join('\n')}`;
}

function header(path: string): string {
  const links = SECTIONS.map(
    ({ name, href, prefix }) => `<a href="${href}"${path.startsWith(prefix) ? ' aria-current="true"' : ''}>${name}</a>`,
  );
  return `<header class="masthead">
<a class="skip" href="#content">Skip to the content</a>
<a class="wordmark" href="/index.html">kriglet</a>
<nav aria-label="Site">${links.join('')}</nav>
</header>`;
}

function footer(edition: Edition): string {
  const download = ` <a href="/${ARCHIVE}" download>Download the whole site</a> to use it with no network.`;
  return `<footer class="colophon">
<p>Everything here is computed in your browser, and nothing is sent anywhere.${edition === 'hosted' ? download : ''}</p>
<p>MIT licence. <a href="/credits.html">Data and credits</a></p>
</footer>`;
}

export function finish(path: string, html: string, edition: Edition): string {
  const root = '../'.repeat(path.split('/').length - 1);
  return html
    .replace(/<!-- head ([\w ]*)-->/, (_, names: string) => head((names.match(/\w+/g) ?? []) as ScriptName[], edition))
    .replace('<!-- header -->', header(path))
    .replace('<!-- footer -->', footer(edition))
    .replace(/(<\w[^<>]*\s(?:href|src)=")\//g, `$1${root}`);
}
