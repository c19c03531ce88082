// Serves a folder on loopback, with no bundler between the files and the browser.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { text } from 'node:stream/consumers';

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/**
 * @param {string} folder
 * @param {object} options
 * @param {boolean} options.isolated whether pages are cross-origin isolated, which threads need
 * @param {string} [options.policy] a content security policy for every response
 * @param {string} [options.page] the markup at `/`, in place of the folder's index.html
 * @param {(body: string) => void} [options.onReport] is given what a page posts to `/report`
 */
export async function serveFiles(folder, { isolated, policy, page, onReport }) {
  const headers = { ...(isolated && ISOLATION_HEADERS), ...(policy && { 'Content-Security-Policy': policy }) };

  /** @param {string} path with no `..` left in it, since URL has resolved them and nothing is decoded afterwards */
  async function load(path) {
    if (path === '/' && page) return page;
    return readFile(join(folder, path, path.endsWith('/') ? 'index.html' : '')).catch(() => undefined);
  }

  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://127.0.0.1');
    if (onReport && request.method === 'POST' && request.url === '/report') {
      const report = await text(request);
      response.end();
      return onReport(report);
    }
    const body = await load(pathname);
    const type = CONTENT_TYPES[extname(pathname)] ?? 'text/html';
    response.writeHead(body ? 200 : 404, { 'Content-Type': type, ...headers });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
