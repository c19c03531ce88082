// Serves the checkout with a page that imports the package's own files by its name, with no bundler.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serveFiles } from './file-server.js';
import { ROOT } from './paths.js';

/**
 * `script` is the path of a module for the page to run. The other options are those of serveFiles().
 * @param {{ script?: string } & Parameters<typeof serveFiles>[1]} options
 */
export async function servePackage({ script, ...options }) {
  const manifest = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
  const imports = ['', '/geometry', '/2d'].map((entry) => [
    manifest.name + entry,
    manifest.exports[`.${entry}`].default,
  ]);
  const importMap = { imports: Object.fromEntries(imports) };
  const page = `<!doctype html>
    <link rel="icon" href="data:,">
    <script type="importmap">${JSON.stringify(importMap)}</script>
    ${script ? `<script type="module" src="${script}"></script>` : ''}`;
  return serveFiles(ROOT, { ...options, page });
}
