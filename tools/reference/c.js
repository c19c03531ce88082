// The C reference: one page, which follows the headers' own order, since their comments are written to be read in it.
import MarkdownIt from 'markdown-it';
import path from 'node:path';

/** @import { Declaration, Header } from '../surface/headers.js' */

/** The rules that the others rely on come first. */
const FIRST = ['base.h', 'maths.h', 'ids.h', 'world.h', 'body.h', 'geometry.h', 'shape.h'];
const NAME = /\b(?:cairn_\w+|CAIRN_\w+|\w+\.h)\b/g;

// Comments write `*` for multiplication.
const markdown = new MarkdownIt().disable('emphasis');
const { escapeHtml } = markdown.utils;

/**
 * @param {Header[]} headers
 * @returns {string} HTML.
 */
export function renderHeaders(headers) {
  const rank = (/** @type {Header} */ header) => FIRST.indexOf(nameOf(header)) + 1 || FIRST.length + 1;
  const ordered = headers.toSorted((a, b) => rank(a) - rank(b));
  const targets = new Set(headers.flatMap((header) => [nameOf(header), ...header.declarations.flatMap(anchorsOf)]));
  /** @param {string} html In which no tag has a name of ours. */
  const link = (html) => html.replace(NAME, (name) => (targets.has(name) ? `<a href="#${name}">${name}</a>` : name));

  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Cairn: C reference</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="style.css">
<nav><h1>Cairn from C</h1><a href="../js/index.html">JavaScript reference</a><hr>${link(ordered.map(nameOf).join('\n'))}</nav>
<main>
${ordered.map((header) => renderHeader(header, link)).join('\n')}
</main>
</html>
`;
}

/** @param {Header} header */
function nameOf(header) {
  return path.basename(header.file);
}

/**
 * @param {Declaration} declaration
 * @returns {string[]}
 */
function anchorsOf({ kind, name, members }) {
  return [name, ...(kind === 'enum' ? members.flatMap(anchorsOf) : [])].filter(Boolean);
}

/**
 * @param {Header} header
 * @param {(html: string) => string} link
 */
function renderHeader(header, link) {
  const { lines, declarations } = header;
  const parts = [`<h2 id="${nameOf(header)}">${nameOf(header)}</h2>`];
  let next = 0;
  for (const declaration of declarations) {
    for (const note of notesIn(lines.slice(next, declaration.firstLine))) {
      parts.push(`<div class="note">${link(markdown.render(note))}</div>`);
    }
    const anchors = anchorsOf(declaration).map((name) => `<span id="${name}"></span>`);
    const code = link(highlight(codeOf(declaration, lines), declaration.name));
    const isLast = lines[declaration.lastLine + 1]?.trim() === '';
    const comment = link(markdown.render(declaration.comment));
    parts.push(`<article${isLast ? ' class="last"' : ''}>${anchors.join('')}<pre>${code}</pre>${comment}</article>`);
    next = declaration.lastLine + 1;
  }
  return parts.join('\n');
}

/**
 * The `//` comments among some lines.
 * @param {string[]} lines
 */
function notesIn(lines) {
  const blocks = lines.join('\n').match(/^\/\/(?!\/).*(\n\/\/(?!\/).*)*/gm) ?? [];
  return blocks.map((block) => block.replace(/^\/\/ ?/gm, ''));
}

/**
 * Structs and enums keep the comments on their members.
 * @param {Declaration} declaration
 * @param {string[]} lines
 */
function codeOf({ kind, firstLine, lastLine }, lines) {
  const source = lines.slice(firstLine, lastLine + 1).join('\n');
  if (kind === 'struct' || kind === 'enum') return source.replace(/\/\/\/<?/g, '//');
  const [bare] = source.replace(/^(CAIRN_API|static inline)\s/, '').split(/ *\/\/\/<| \{$/m);
  return bare.replace(/;$/, '').replace(/\(\s+/, '(').replace(/\s+/g, ' ');
}

/**
 * @param {string} code
 * @param {string} name Of what it declares.
 */
function highlight(code, name) {
  const html = escapeHtml(code).replace(/\/\/.*/g, '<i>$&</i>');
  return name ? html.replace(new RegExp(`\\b${name}\\b`), '<b>$&</b>') : html;
}
