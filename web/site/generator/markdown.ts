import highlighter from 'highlight.js/lib/common';
import katex from 'katex';
import MarkdownItClass, { type MarkdownIt, type Token } from 'markdown-it';
import { createRequire } from 'node:module';

export const escape = new MarkdownItClass().utils.escapeHtml;

export function highlight(code: string, language: string): string {
  return highlighter.getLanguage(language) ? highlighter.highlight(code, { language }).value : escape(code);
}

/** Loaders disagree on what the default import of this CommonJS module is. */
const mathematics: (markdown: MarkdownIt) => void = createRequire(import.meta.url)('@vscode/markdown-it-katex').default;

/** What scrolls sideways must be within the keyboard's reach. */
function makeWideBlocksScroll(markdown: MarkdownIt): void {
  const { rules } = markdown.renderer;
  rules.table_open = () => '<div class="scroller" tabindex="0"><table>';
  rules.table_close = () => '</table></div>';
  rules.fence = (tokens, index) => {
    const { content, info } = tokens[index];
    return `<pre tabindex="0"><code>${highlight(content, info.split(' ')[0])}</code></pre>`;
  };
  // Unlike the plugin's own rules, these let a mistake in a formula stop the build.
  rules.math_inline = (tokens, index) => katex.renderToString(tokens[index].content);
  rules.math_block = (tokens, index) =>
    `<div class="scroller" tabindex="0">${katex.renderToString(tokens[index].content, { displayMode: true })}</div>`;
}

export function createMarkdown(): MarkdownIt {
  return new MarkdownItClass({ html: true, typographer: true })
    .disable('replacements')
    .use(mathematics)
    .use(makeWideBlocksScroll);
}

export interface Article {
  title: string;
  /** The first paragraph, as text and as HTML. */
  description: string;
  standfirst: string;
  sections: { id: string; title: string }[];
  /** All that follows the standfirst. */
  body: string;
}

export interface ArticleOptions {
  markdown?: MarkdownIt;
  /** Where a link of the source leads on the site, or undefined if the site does not have its target. */
  resolveLink(href: string): string | undefined;
  /** Ids that headings must not take. */
  ids?: readonly string[];
}

const textOf = (inline: Token) =>
  (inline.children ?? []).map((child) => child.content || (child.type === 'softbreak' ? ' ' : '')).join('');

/** As on GitHub, so that a link to a heading works in both places. */
const slug = (title: string) =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

function resolveLinks(tokens: Token[], resolveLink: ArticleOptions['resolveLink']): void {
  for (const [index, token] of tokens.entries()) {
    const attribute = { link_open: 'href', image: 'src' }[token.type];
    if (!attribute) continue;
    const target = resolveLink(String(token.attrGet(attribute)));
    if (target !== undefined) token.attrSet(attribute, target);
    else if (token.type === 'link_open') {
      token.hidden = true;
      tokens.slice(index).find(({ type }) => type === 'link_close')!.hidden = true;
    }
  }
}

/** Renders a Markdown document that starts with its title. */
export function article(
  source: string,
  { markdown = createMarkdown(), resolveLink, ids = [] }: ArticleOptions,
): Article {
  const tokens = markdown.parse(source, {});
  const taken = new Set(['content', ...ids]);
  const sections: Article['sections'] = [];
  for (const [index, token] of tokens.entries()) {
    resolveLinks(token.children ?? [], resolveLink);
    if (token.type !== 'heading_open') continue;
    const title = textOf(tokens[index + 1]);
    let id = slug(title);
    for (let copy = 1; taken.has(id); copy++) id = `${slug(title)}-${copy}`;
    taken.add(id);
    token.attrSet('id', id);
    if (token.tag === 'h2') sections.push({ id, title });
  }
  const render = (part: Token[]) => markdown.renderer.render(part, markdown.options, {});
  const [, title] = tokens.splice(0, 3);
  // A paragraph that ends in a colon belongs with what follows it.
  const hasLead = tokens[0]?.type === 'paragraph_open' && !tokens[1].content.endsWith(':');
  const [, lead] = hasLead ? tokens.splice(0, 3) : [];
  return {
    title: textOf(title),
    description: lead ? textOf(lead) : '',
    standfirst: lead ? render([lead]) : '',
    sections,
    body: render(tokens),
  };
}
