// Both wasm builds against the golden trace, in Chromium. The page loads the package's own files, with no bundler.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertGoldenRun } from '../golden/trace.js';
import { serveFiles } from '../support/file-server.js';
import { ROOT } from '../support/paths.js';
import { withPage } from './page.js';

const manifest = JSON.parse(await readFile(join(ROOT, 'package.json'), 'utf8'));
const importMap = { imports: { [manifest.name]: manifest.exports['.'].default } };
const markup = `<!doctype html>
  <link rel="icon" href="data:,">
  <script type="importmap">${JSON.stringify(importMap)}</script>`;

const BUILDS = [
  { name: 'single-thread', isolated: false, workerCounts: [1] },
  { name: 'threaded', isolated: true, workerCounts: [1, 2, 5] },
];

for (const { name, isolated, workerCounts } of BUILDS) {
  test(`the ${name} wasm build matches the golden trace in Chromium`, (t) =>
    withPage(
      t,
      () => serveFiles(ROOT, { isolated, page: markup }),
      async (page, url) => {
        await page.goto(url);
        await page.evaluate(async (workers) => (await import('cairn-physics')).init({ workers }), workerCounts.at(-1));
        for (const workers of workerCounts) {
          await t.test(`workers: ${workers}`, async () => {
            const outcome = await page.evaluate(
              async ({ script, count }) => (await import(script)).runAllScenes(count),
              { script: '/tests/golden/run-scenes.js', count: workers },
            );
            assertGoldenRun(outcome, workers);
          });
        }
      },
    ));
}
