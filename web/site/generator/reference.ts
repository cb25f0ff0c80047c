// The API reference, read from the entries' types and their comments.
import ts from 'typescript';
import { entries, fromRoot } from '../../../tools/paths.js';
import { createMarkdown, escape, highlight, type Article } from './markdown.js';

const FULL =
  ts.TypeFormatFlags.NoTruncation |
  ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope |
  ts.TypeFormatFlags.UseSingleQuotesForStringLiteralType;

const markdown = createMarkdown();
const { config } = ts.readConfigFile(fromRoot('tsconfig.json'), ts.sys.readFile);
const { options } = ts.parseJsonConfigFileContent(config, ts.sys, fromRoot());
const entryFile = (folder: string) => fromRoot('web', folder, 'index.ts');
const figureFiles = ts.sys.readDirectory(fromRoot('web/figures'), ['.ts'], ['kit'], ['*/index.ts']);
const program = ts.createProgram([...Object.values(entries).map(entryFile), ...figureFiles], options);
const checker = program.getTypeChecker();

const resolved = (symbol: ts.Symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const isPublic = (symbol: ts.Symbol) => !symbol.getJsDocTags(checker).some(({ name }) => name === 'internal');
const isType = (symbol: ts.Symbol) => !(symbol.flags & ts.SymbolFlags.Value);
const commentOf = (item: ts.Symbol | ts.Signature) =>
  markdown.render(ts.displayPartsToString(item.getDocumentationComment(checker)));

/** Each export is described under the first entry that has it. Its anchor is its name, or else entry and name. */
const anchors = new Map<ts.Symbol, string>();
const modules = Object.entries(entries).map(([name, folder]) => {
  const file = program.getSourceFile(entryFile(folder))!;
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(file)!);
  const own = exported.filter((symbol) => isPublic(resolved(symbol)) && !anchors.has(resolved(symbol)));
  for (const symbol of own) {
    const isTaken = [...anchors.values()].includes(symbol.name);
    anchors.set(resolved(symbol), isTaken ? `${folder}-${symbol.name}` : symbol.name);
  }
  const comment = /^\/\*\*([^]*?)(@module|\*\/)/.exec(file.text)?.[1].replace(/^ *\* ?/gm, '') ?? '';
  return { name, folder, comment, exported: own.map((symbol) => ({ name: symbol.name, symbol: resolved(symbol) })) };
});

/** Highlighted TypeScript, in which the name of each exported type links to it. */
function code(source: string, folder: string): string {
  const anchorOf = (name: string) => {
    const matches = [...anchors].filter(([symbol]) => symbol.name === name).map(([, anchor]) => anchor);
    return matches.find((anchor) => anchor === `${folder}-${name}`) ?? matches[0];
  };
  const commentOrName = /<span class="hljs-comment">[^<]*|\b[A-Z]\w+/g;
  return highlight(source.replaceAll('<ArrayBufferLike>', ''), 'typescript').replace(commentOrName, (name) =>
    anchorOf(name) ? `<a href="#${anchorOf(name)}">${name}</a>` : name,
  );
}

const block = (source: string, folder: string) => `<pre class="declaration"><code>${code(source, folder)}</code></pre>`;

function members(properties: ts.Symbol[], describe: (property: ts.Symbol) => string, folder: string): string {
  const rows = properties
    .filter(isPublic)
    .map((property) => `<dt><code>${code(describe(property), folder)}</code></dt><dd>${commentOf(property)}</dd>`);
  return rows.length ? `<dl class="members">${rows.join('')}</dl>` : '';
}

function declared(property: ts.Symbol): string {
  const text = property.declarations![0].getText().replace(/^readonly |[;,]$/g, '');
  return text.replace(/\/\*\*[^]*?\*\/|\s+/g, ' ');
}

/** The unexported types of a declaration's own file that it needs, directly or through one another. */
function helpersOf(node: ts.Node, found = new Set<ts.Declaration>()): Set<ts.Declaration> {
  const symbol = ts.isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
  const helper = symbol?.declarations?.find(
    (each) => ts.isInterfaceDeclaration(each) || ts.isTypeAliasDeclaration(each),
  );
  if (helper?.getSourceFile() === node.getSourceFile() && !anchors.has(symbol!) && !found.has(helper))
    helpersOf(helper, found.add(helper));
  node.forEachChild((child) => void helpersOf(child, found));
  return found;
}

function describeType(symbol: ts.Symbol, folder: string): string {
  const [node] = symbol.declarations!;
  if (/\btypeof\b/.test(node.getText()) && ts.isTypeAliasDeclaration(node)) {
    // The source would name a value that the reader cannot see.
    const type = checker.typeToString(
      checker.getDeclaredTypeOfSymbol(symbol),
      undefined,
      FULL | ts.TypeFormatFlags.InTypeAlias,
    );
    return commentOf(symbol) + block(`type ${symbol.name} = ${type};`, folder);
  }
  if (!ts.isInterfaceDeclaration(node)) {
    const source = [node, ...helpersOf(node)].map((each) => each.getText().replace(/^export /, '')).join('\n\n');
    return commentOf(symbol) + block(source, folder);
  }
  const own = node.members.flatMap(({ name }) => (name && checker.getSymbolAtLocation(name)) ?? []);
  const heritage = node.heritageClauses?.map((clause) => `<p><code>${code(clause.getText(), folder)}</code></p>`) ?? [];
  return commentOf(symbol) + heritage.join('') + members(own, declared, folder);
}

function describeValue(name: string, symbol: ts.Symbol, folder: string): string {
  const type = checker.getTypeOfSymbol(symbol);
  const calls = type.getCallSignatures().map((call) => name + checker.signatureToString(call, undefined, FULL));
  if (calls.length) return block(calls.join('\n').replace(/ \| undefined(?=[,)])/g, ''), folder) + commentOf(symbol);
  if (!(symbol.flags & ts.SymbolFlags.Class))
    return block(`const ${name}: ${checker.typeToString(type, undefined, FULL)}`, folder) + commentOf(symbol);
  const own = checker
    .getDeclaredTypeOfSymbol(symbol)
    .getProperties()
    .filter(({ valueDeclaration }) => valueDeclaration?.getSourceFile() === symbol.valueDeclaration!.getSourceFile());
  return (
    commentOf(symbol) +
    members(own, (property) => `${property.name}: ${checker.typeToString(checker.getTypeOfSymbol(property))}`, folder)
  );
}

/** A default as it is written, or if it is a named constant, its value. */
function valueText(node: ts.Expression): string {
  if (ts.isAsExpression(node)) return valueText(node.expression);
  const type = checker.getTypeAtLocation(node);
  return type.isLiteral() ? checker.typeToString(type, undefined, FULL) : node.getText();
}

interface Item {
  id: string;
  name: string;
  html: string;
}

/** An item for each `define(tag, Class)`, with the settings that the class's `value` holds. */
function figureItems(framePath: (tag: string) => string): Item[] {
  const calls = figureFiles
    .flatMap((file) => program.getSourceFile(file)!.statements.filter(ts.isExpressionStatement))
    .map(({ expression }) => expression as ts.CallExpression);
  return calls.map(({ arguments: [literal, name] }) => {
    const tag = (literal as ts.StringLiteral).text;
    const figure = resolved(checker.getSymbolAtLocation(name)!);
    const settings = checker
      .getTypeOfSymbol(checker.getDeclaredTypeOfSymbol(figure).getProperty('value')!)
      .getProperties();
    const describe = (setting: ts.Symbol) => {
      const type = checker.typeToString(
        checker.getTypeOfSymbol(setting),
        undefined,
        FULL | ts.TypeFormatFlags.InTypeAlias,
      );
      const node = setting.valueDeclaration;
      const standard = node && ts.isPropertyAssignment(node) ? ` = ${valueText(node.initializer)}` : '';
      return `${setting.name}: ${type}${standard}`;
    };
    const link = `<p><a href="/${framePath(tag)}">Open it on a page of its own</a></p>`;
    return { id: tag, name: `<${tag}>`, html: commentOf(figure) + members(settings, describe, 'figures') + link };
  });
}

function section(id: string, title: string, comment: string, items: Item[]): string {
  const index = items.map((item) => `<li><a href="#${item.id}">${escape(item.name)}</a></li>`);
  const bodies = items.map((item) => `<h3 id="${item.id}"><code>${escape(item.name)}</code></h3>${item.html}`);
  return `<h2 id="${id}">${title}</h2>${markdown.render(comment)}<ul class="index">${index.join('')}</ul>${bodies.join('\n')}`;
}

export function reference(framePath: (tag: string) => string): Article {
  const bodies = modules.map(({ name, folder, comment, exported }) => {
    const items = exported
      .toSorted((a, b) => Number(isType(a.symbol)) - Number(isType(b.symbol)) || a.name.localeCompare(b.name))
      .map(({ name, symbol }) => ({
        id: anchors.get(symbol)!,
        name,
        html: isType(symbol) ? describeType(symbol, folder) : describeValue(name, symbol, folder),
      }));
    return section(
      `entry-${folder}`,
      name,
      comment,
      folder === 'figures' ? [...figureItems(framePath), ...items] : items,
    );
  });
  const description = 'Every function, type and figure of the package, by the entry that exports it.';
  return {
    title: 'API reference',
    description,
    standfirst: description,
    sections: modules.map(({ name, folder }) => ({ id: `entry-${folder}`, title: name })),
    body: bodies.join('\n'),
  };
}
