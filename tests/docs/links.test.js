// The manual's links lead somewhere, and the README leads to every page.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import Slugger from 'github-slugger';
import { listFiles } from '../../wasm/scripts/run.js';
import { ROOT } from '../support/paths.js';
import { inlineTokensOf, PAGES, readPage } from './pages.js';

/** Each relative link or image, as a path from the root and an anchor. */
function linksOf(page) {
  const addresses = inlineTokensOf(page).map((token) => token.attrGet('href') ?? token.attrGet('src'));
  return addresses
    .filter((address) => address && !URL.canParse(address))
    .map((address) => {
      const [path, anchor] = decodeURIComponent(address).split('#');
      return { address, anchor, target: path ? posix.join(posix.dirname(page.file), path) : page.file };
    });
}

/** As GitHub makes them. */
function anchorsOf({ tokens }) {
  const slugger = new Slugger();
  const headings = tokens.filter((_, index) => tokens[index - 1]?.type === 'heading_open');
  return headings.map(({ children }) => slugger.slug(children.map(({ content }) => content).join('')));
}

test('every relative link names a file that exists, and a heading that it has', () => {
  const pages = [...PAGES, ...listFiles('examples', /\.md$/).map(readPage)];
  const broken = pages.flatMap((page) =>
    linksOf(page)
      .filter(({ target, anchor }) => {
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(readPage(target)).includes(anchor));
      })
      .map(({ address }) => `${page.file}: ${address}`),
  );
  assert.deepEqual(broken, []);
});

test('the README links to every page', () => {
  const [readme, ...others] = PAGES;
  const linked = linksOf(readme).map(({ target }) => target);
  assert.deepEqual(
    others.map(({ file }) => file).filter((file) => !linked.includes(file)),
    [],
  );
});
