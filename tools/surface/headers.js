// The C headers as the compiler sees them: each public declaration, with its text and the comments on it.
//
// A `///` comment belongs to one declaration. A `//` comment belongs to all that follow it, up to the next blank line.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../wasm/scripts/run.js';
import { findToolchain } from '../../wasm/scripts/toolchain.js';

/**
 * @typedef {object} Declaration
 * @property {'function' | 'struct' | 'field' | 'enum' | 'value' | 'typedef' | 'macro'} kind
 * @property {string} name Empty for an enum or a union that has none.
 * @property {string} type A function's result, a field's or a typedef's type, or the value of a constant or a macro.
 * @property {{ name: string, type: string }[]} parameters
 * @property {Declaration[]} members
 * @property {number} firstLine From 0.
 * @property {number} lastLine
 * @property {string} comment Its own.
 * @property {boolean} isDocumented By that, or by a comment that it shares.
 */

/** @typedef {{ file: string, lines: string[], declarations: Declaration[] }} Header */

/** @typedef {any} Node Of clang's syntax tree. */

export const TOP_HEADER = 'engine/include/cairn/cairn.h';

const PLUMBING = /^CAIRN_(\w+_H|API|BEGIN_DECLS|END_DECLS)$/;

/**
 * @param {string} top A header that includes the others, which are beside it.
 * @returns {Promise<Header[]>} By name.
 */
export async function readHeaders(top = TOP_HEADER) {
  const nodes = await parse(top);
  const folder = path.dirname(path.resolve(ROOT, top));
  const ours = nodes.filter((node) => node.file && path.dirname(node.file) === folder);
  return [...new Set(ours.map((node) => node.file))].sort().map((file) => {
    const lines = readFileSync(file, 'utf8').split(/\r?\n/);
    const declared = ours.filter((node) => node.file === file).flatMap((node) => declarationsOf(node, lines));
    const declarations = [...declared, ...macrosOf(lines)].sort((a, b) => a.firstLine - b.firstLine);
    return { file: path.relative(ROOT, file).replaceAll('\\', '/'), lines, declarations };
  });
}

/**
 * @param {string} top
 * @returns {Promise<Node[]>}
 */
async function parse(top) {
  const toolchain = await findToolchain();
  const args = ['-std=c17', '-Wno-version-check', '-fsyntax-only', '-Xclang', '-ast-dump=json', '-xc', top];
  // ccache does not see which headers a syntax dump read, and would give an old one.
  const tree = JSON.parse(await toolchain.emcc(args, { capture: true, env: { CCACHE_DISABLE: '1' } }));
  locate(tree, { file: '', line: 0 });
  return tree.inner;
}

/**
 * Gives each node its file and lines. The dump leaves out those that are the same as the last that it printed.
 * @param {Node} node
 * @param {{ file: string, line: number }} last
 */
function locate(node, last) {
  /** @param {Node} place */
  function follow(place = {}) {
    for (const { file, line } of place.expansionLoc ? [place.spellingLoc, place.expansionLoc] : [place]) {
      if (file) last.file = path.resolve(ROOT, file);
      if (line) last.line = line - 1;
    }
    return last.line;
  }
  follow(node.loc);
  if (!node.isImplicit) node.file = last.file;
  node.firstLine = follow(node.range?.begin);
  node.lastLine = follow(node.range?.end);
  for (const child of node.inner ?? []) locate(child, last);
}

/**
 * @param {Node} node
 * @param {string[]} lines
 * @returns {Declaration[]} None for what is no declaration, or is the second half of `typedef struct`.
 */
function declarationsOf(node, lines) {
  /** @type {Node[]} */
  const children = node.inner ?? [];
  const type = (node.type?.qualType ?? '').replaceAll('_Bool', 'bool');
  /** @type {(kind: Declaration['kind'], details: Partial<Declaration>) => Declaration[]} */
  const one = (kind, details) => [{ ...declaration(kind, node.name ?? '', node, lines), ...details }];
  const members = () => children.flatMap((child) => declarationsOf(child, lines));

  switch (node.kind) {
    case 'FunctionDecl':
      return one('function', { type: type.slice(0, type.indexOf('(')).trim(), parameters: members() });
    case 'ParmVarDecl':
    case 'FieldDecl':
      return node.name ? one('field', { type }) : [];
    case 'RecordDecl':
      return one('struct', { type: node.tagUsed, members: members() });
    case 'EnumDecl':
      return one('enum', { members: numbered(members()) });
    case 'EnumConstantDecl':
      return one('value', { type: valueOf(node) ?? '' });
    case 'TypedefDecl':
      return type.replace(/^(struct|enum) /, '') === node.name ? [] : one('typedef', { type });
    default:
      return [];
  }
}

/**
 * @param {Node} node
 * @returns {string | undefined}
 */
function valueOf(node) {
  return node.kind === 'ConstantExpr' ? node.value : node.inner?.map(valueOf).find(Boolean);
}

/**
 * Fills in the values that the source leaves to be counted.
 * @param {Declaration[]} values
 */
function numbered(values) {
  values.forEach((value, index) => (value.type ||= String(index === 0 ? 0 : Number(values[index - 1].type) + 1)));
  return values;
}

/** @param {string[]} lines */
function macrosOf(lines) {
  return lines.flatMap((line, index) => {
    const [, name, value] = line.match(/^#define (CAIRN_\w+)(.*?)(\/\/.*)?$/) ?? [];
    if (!name || PLUMBING.test(name)) return [];
    return [{ ...declaration('macro', name, { firstLine: index, lastLine: index }, lines), type: value.trim() }];
  });
}

/**
 * @param {Declaration['kind']} kind
 * @param {string} name
 * @param {{ firstLine: number, lastLine: number }} place
 * @param {string[]} lines
 * @returns {Declaration}
 */
function declaration(kind, name, { firstLine, lastLine }, lines) {
  let start = firstLine;
  while (/^\s*\/\/\/(?!<)/.test(lines[start - 1] ?? '')) start--;
  const above = lines.slice(start, firstLine).map((line) => line.replace(/^\s*\/\/\/ ?/, ''));
  const comment = [...above, lines[lastLine].split('///<')[1] ?? ''].join('\n').trim();
  const isDocumented = comment !== '' || sharesComment(firstLine, lines);
  return { kind, name, type: '', parameters: [], members: [], firstLine, lastLine, comment, isDocumented };
}

/**
 * @param {number} firstLine
 * @param {string[]} lines
 */
function sharesComment(firstLine, lines) {
  for (let index = firstLine - 1; index >= 0 && !/^\s*$|^#|\{$/.test(lines[index]); index--) {
    if (/^\s*\/\/ /.test(lines[index])) return true;
  }
  return false;
}
