// What the tarball holds, and what its manifest promises.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { test } from 'node:test';
import * as esbuild from 'esbuild';
import { ROOT } from '../support/paths.js';
import { ENTRIES, INSTALLED, PROJECT, readManifest, runTool, TARBALL } from './project.js';

/** The names of the package's files that leave any code in the bundle of a program. */
async function filesBundledFor(contents) {
  const { metafile } = await esbuild.build({
    stdin: { contents, resolveDir: PROJECT },
    external: ['three'],
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
    logLevel: 'error',
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  const used = Object.keys(inputs).filter((file) => file.includes('cairn-physics') && inputs[file].bytesInOutput > 0);
  return used.map((file) => basename(file)).sort();
}

/** The files that a page links to, from the package's root. */
function linksOf(page) {
  const links = readFileSync(join(INSTALLED, page), 'utf8').matchAll(/\]\((?!\w+:)([^)#\s]+)[^)]*\)/g);
  return Array.from(links, ([, target]) => relative(INSTALLED, join(INSTALLED, dirname(page), target)));
}

export function testContents() {
  test('installing it runs no script and brings in no other package', () => {
    const { packages } = JSON.parse(readFileSync(join(PROJECT, 'package-lock.json'), 'utf8'));
    assert.deepEqual(Object.keys(packages), ['', 'node_modules/cairn-physics']);
    const scripts = Object.keys(readManifest(INSTALLED).scripts);
    assert.deepEqual(
      scripts.filter((name) => /^((pre|post)?install|prepare)$/.test(name)),
      [],
    );
  });

  test('publint has nothing to say', async () => {
    const { stdout } = await runTool('publint', ['run', TARBALL, '--strict']);
    assert.match(stdout, /All good!/);
  });

  test('a bundler drops an import that is not used', async () => {
    assert.deepEqual(await filesBundledFor(ENTRIES.map((entry) => `import '${entry}';`).join('')), []);
  });

  test('a 2D game that starts by the file-based entry bundles no inlined wasm, and nothing for Three.js', async () => {
    const game = "export { init } from 'cairn-physics/files'; export { World } from 'cairn-physics/2d';";
    const expected = ['2d-shared.js', 'files.js', 'shared.js', 'single.web.js', 'threads.web.js'];
    assert.deepEqual(await filesBundledFor(game), expected);
  });

  test('its docs link to no file that it lacks', () => {
    const pages = readdirSync(INSTALLED, { recursive: true }).filter((file) => file.endsWith('.md'));
    const links = pages.flatMap(linksOf);
    assert.ok(links.length > 0);
    assert.deepEqual(
      links.filter((link) => !existsSync(join(INSTALLED, link))),
      [],
    );
  });

  test("the checkout's lock files name no registry", () => {
    for (const file of ['package-lock.json', 'tools/package-lock.json']) {
      assert.doesNotMatch(readFileSync(join(ROOT, file), 'utf8'), /"resolved"/, file);
    }
  });
}
