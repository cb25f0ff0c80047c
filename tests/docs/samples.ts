// Turns the manual's code blocks into programs. README.md in this folder gives the conventions.
import { readdirSync, readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';
import { fromRoot } from '../../tools/paths.js';
import { readColumn, readRows } from '../reference/data.js';

export const pages = [
  'README.md',
  ...readdirSync(fromRoot('docs'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

export const parse = (page: string) => new MarkdownIt({ html: true }).parse(readFileSync(fromRoot(page), 'utf8'), {});

export const prelude = `
  globalThis.points = ${JSON.stringify(readRows('meuse', ['x', 'y']))};
  globalThis.values = ${JSON.stringify(readColumn('meuse', 'zinc'))};
  globalThis.checkShown = (got, shown, tolerance) => {
    if (got !== shown && !(Math.abs(got - shown) <= tolerance)) throw new Error(\`The page shows \${shown}, not \${got}.\`);
  };`;

const importStatement = /^\s*import\s+(?:([^;'"]+?)\s+from\s+)?('[^']+');?/gm;

/** An import as a statement that may stand inside a block. */
function asDynamicImport(_: string, names: string | undefined, source: string): string {
  if (!names) return `await import(${source});`;
  if (names.startsWith('*')) return `const ${names.split(' ').at(-1)} = await import(${source});`;
  const pattern = names.startsWith('{') ? names.replaceAll(' as ', ': ') : `{ default: ${names} }`;
  return `const ${pattern} = await import(${source});`;
}

const shownValue = /^(.+); +\/\/ → (-?\d+(?:\.(\d+))?|'[^']*'|true|false)/gm;

function asCheck(_: string, statement: string, shown: string, decimals = ''): string {
  const expression = statement.replace(/^\s*console\.log/, '').replace(/^\s*(?:const|let) (\w+) = .*/, '$&; $1');
  const [setUp, value] = expression.includes('; ') ? expression.split(/; (?=\w+$)/) : ['', expression];
  return `${setUp}; checkShown(${value}, ${shown}, ${0.5 * 10 ** -decimals.length});`;
}

function programOf(blocks: string[]): string {
  const scopes = blocks.map(
    (code) => `{\n${code.replace(importStatement, asDynamicImport).replace(shownValue, asCheck)}\n`,
  );
  return prelude + scopes.join('') + '}'.repeat(scopes.length);
}

interface Sample {
  /** The page and the line where it starts. */
  name: string;
  host: 'node' | 'browser' | 'html';
  code: string;
}

export function samplesOf(page: string): Sample[] {
  const samples: Sample[] = [];
  const programs: (Omit<Sample, 'code'> & { blocks: string[] })[] = [];
  let given: string[] = [];
  for (const { type, info, content, map } of parse(page)) {
    if (type === 'html_block') given.push(...(/(?<=^<!-- given:)[^]*(?=-->)/.exec(content) ?? []));
    if (type !== 'fence') continue;
    const name = `${page}:${map[0] + 1}`;
    const [language, flag] = info.split(' ');
    if (language === 'html') samples.push({ name, host: 'html', code: content });
    if (language !== 'js' && language !== 'javascript') continue;
    if (programs.length === 0 || flag || content.match(importStatement)) {
      programs.push({ name, host: flag === 'browser' ? 'browser' : 'node', blocks: [] });
    }
    programs.at(-1).blocks.push(...given, content);
    given = [];
  }
  return [...programs.map(({ name, host, blocks }) => ({ name, host, code: programOf(blocks) })), ...samples];
}

export const samples = pages.flatMap(samplesOf);
