// What a lesson adds to Markdown. docs/lessons.md describes it for authors.
import type { MarkdownIt } from 'markdown-it';
import { article, createMarkdown, escape, type Article, type ArticleOptions } from './markdown.js';

const BLOCK = /^::: *(\w+) *(.*)\n([^]*?)^ *:::$/gm;

/** Turns each `:::` block into HTML around its Markdown, and lists the figures' ids in order. */
function expandBlocks(source: string): { text: string; ids: string[] } {
  const ids: string[] = [];
  const text = source.replace(BLOCK, (_, kind: string, element: string, content: string) => {
    if (kind === 'note') return `<div class="note" role="note">\n\n${content}\n</div>`;
    if (kind === 'try') return `<div class="try">\n<p class="label">Try this</p>\n\n${content}\n</div>`;
    const [, tag, attributes, id] = /^<(kriglet-[\w-]+)((?:\s.*)?\sid="([\w-]+)".*)>$/.exec(element.trim()) ?? [];
    if (kind !== 'figure' || !id)
      throw new Error(`"::: ${kind} ${element}" is not a note, a try or a figure with an id.`);
    const caption = `<b>Figure ${ids.push(id)}.</b> ${content}`;
    return `<figure>\n<${tag}${attributes} share></${tag}>\n<figcaption>\n\n${caption}\n</figcaption>\n</figure>`;
  });
  return { text, ids };
}

function settingsOf(words: string[]): object {
  const entries = words.map((word) => {
    const [, key, text] = /^(\w+)=(.+)$/.exec(word) ?? [];
    if (!key) throw new Error(`A link sets "${word}", which is not of the form key=value.`);
    return [key, /^(?!true$|false$|null$)[a-z]/i.test(text) ? text : JSON.parse(text)];
  });
  return Object.fromEntries(entries);
}

/** Adds an inline rule that writes the HTML of `render` wherever `pattern` matches. */
function inlineRule(
  markdown: MarkdownIt,
  name: string,
  pattern: RegExp,
  render: (...groups: string[]) => string,
): void {
  // Not as inline HTML, after which the mathematics plugin leaves formulas alone.
  markdown.renderer.rules[name] = (tokens, index) => tokens[index].content;
  markdown.inline.ruler.before('link', name, (state, silent) => {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match) return false;
    if (!silent) state.push(name, '', 0).content = render(...match.slice(1));
    state.pos += match[0].length;
    return true;
  });
}

function figureReferences(markdown: MarkdownIt, ids: string[]): void {
  const known = (id: string) => {
    if (!ids.includes(id)) throw new Error(`The prose names a figure "${id}". The lesson has: ${ids.join(', ')}.`);
    return id;
  };
  inlineRule(
    markdown,
    'figure',
    /\{\{([\w-]+)\}\}/y,
    (id) => `<a href="#${known(id)}">Figure&nbsp;${ids.indexOf(id) + 1}</a>`,
  );
  inlineRule(markdown, 'number', /\{\{([\w-]+)\.([\w.-]+)\s*([^}]*)\}\}/y, (id, name, format) => {
    return `<span class="number" data-figure="${known(id)}" data-name="${name}" data-format="${escape(format)}">…</span>`;
  });
  inlineRule(markdown, 'setting', /\[([^\]]+)\]\{((?:[^{}]|\{[^{}]*\})+)\}/y, (text, instruction) => {
    const [id, ...words] = instruction.trim().split(/\s+/);
    const settings = escape(JSON.stringify(settingsOf(words.filter((word) => word !== 'reset'))));
    const data = `data-figure="${known(id)}" data-settings="${settings}"${words.includes('reset') ? ' data-reset' : ''}`;
    return `<a class="setting" href="#${id}" ${data}>${markdown.renderInline(text)}</a>`;
  });
}

export function lesson(source: string, resolveLink: ArticleOptions['resolveLink']): Article {
  const { text, ids } = expandBlocks(source);
  return article(text, { markdown: createMarkdown().use(figureReferences, ids), resolveLink, ids });
}
