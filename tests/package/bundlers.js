// Each way of getting the game to a browser, with no more configuration than docs/install.md asks for.
//
// Each builds once, and gives a function that starts a server with some response headers.
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { ISOLATION_HEADERS, serveFiles } from '../support/file-server.js';
import { ENTRIES, INSTALLED, MANIFEST, PROJECT } from './project.js';

const GAME = join(PROJECT, 'tests/package/game');

function serving(folder, page) {
  return ({ isolated, policy }) => serveFiles(folder, { isolated, policy, page });
}

function pageOf(script, head = '') {
  return `<!doctype html>${head}<script type="module" src="${script}"></script>`;
}

/** @param {string} root */
export async function startViteServer(root, settings) {
  const server = await vite.createServer({
    root,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null, ...settings },
  });
  await server.listen();
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** Gives the folder of the site. */
export async function buildWithVite(root) {
  const warnings = [];
  const customLogger = { ...vite.createLogger('error'), warn: (text) => warnings.push(text) };
  await vite.build({ root, customLogger, logLevel: 'warn', build: { reportCompressedSize: false } });
  assert.doesNotMatch(warnings.join('\n'), /externalized|resolve/, 'nothing of Node reaches the bundle');
  return join(root, 'dist');
}

export const BUNDLERS = {
  async 'Vite dev'() {
    const settings = { headers: ISOLATION_HEADERS, fs: { allow: [PROJECT] } };
    return () => startViteServer(GAME, settings);
  },

  async 'Vite build'() {
    return serving(await buildWithVite(GAME));
  },

  async webpack() {
    const path = join(PROJECT, 'webpack-site');
    const stats = await promisify(webpack)({
      mode: 'production',
      context: GAME,
      entry: './page.js',
      output: { path },
      performance: false,
      // Terser takes longer than all the other tests together, and the other two bundlers minify.
      optimization: { minimize: false },
    });
    assert.deepEqual([...stats.compilation.errors, ...stats.compilation.warnings], []);
    return serving(path, '<!doctype html><script src="main.js"></script>');
  },

  async esbuild() {
    const site = join(PROJECT, 'esbuild-site');
    const { warnings } = await esbuild.build({
      entryPoints: [join(GAME, 'page.js'), join(GAME, 'worker.js')],
      outdir: join(site, 'js'),
      bundle: true,
      format: 'esm',
      splitting: true,
      minify: true,
    });
    assert.deepEqual(warnings, []);
    // Only the file-based entry needs these, and esbuild does not follow `new URL()`.
    for (const file of ['single.wasm', 'threads.wasm', 'threads.web.js']) {
      cpSync(join(INSTALLED, 'dist', file), join(site, file));
    }
    return serving(site, pageOf('js/page.js'));
  },

  async 'an import map'() {
    // Under another name, as a site that keeps a copy of the folder would have it.
    cpSync(join(INSTALLED, 'dist'), join(PROJECT, 'vendor/cairn'), { recursive: true });
    const imports = { three: '/node_modules/three/build/three.module.js' };
    for (const entry of ENTRIES) {
      const file = MANIFEST.exports[entry.replace(MANIFEST.name, '.')].default;
      imports[entry] = posix.join('/vendor/cairn', posix.relative('dist', file));
    }
    const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
    writeFileSync(join(PROJECT, 'index.html'), pageOf('tests/package/game/page.js', map));
    return serving(PROJECT);
  },
};
