// The manual's pages, parsed. A new page under docs/ is found without being listed.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { listFiles } from '../../wasm/scripts/run.js';
import { ROOT } from '../support/paths.js';

const markdown = new MarkdownIt({ html: true });

/** @param {string} file From the root. */
export function readPage(file) {
  return { file, tokens: markdown.parse(readFileSync(join(ROOT, file), 'utf8'), {}) };
}

export const PAGES = ['README.md', ...listFiles('docs', /\.md$/)].map(readPage);

/** Every fenced block. Its `output` is the `text` block that comes straight after it, if one does. */
export const BLOCKS = PAGES.flatMap(({ file, tokens }) =>
  tokens.flatMap(({ type, info, content, map }, index) => {
    if (type !== 'fence') return [];
    const next = tokens[index + 1];
    const output = next?.info === 'text' ? next.content : undefined;
    return [{ file, place: `${file}:${map[0] + 1}`, language: info, code: content, output }];
  }),
);

/** The links, images, spans of code and other inline tokens of a page. */
export function inlineTokensOf({ tokens }) {
  return tokens.flatMap(({ children }) => children ?? []);
}
