// The playground's servers, and ways to work its pages. Screenshots are left in build/screenshots.
import assert from 'node:assert/strict';
import { basename, join } from 'node:path';
import { build, createServer } from 'vite';
import { readTrace } from '../golden/trace.js';
import { serveFiles } from '../support/file-server.js';
import { BUILD, ROOT } from '../support/paths.js';

/** Test files run at the same time, so each has a folder of its own. */
const FOLDER = join(BUILD, 'sites', basename(process.argv[1], '.test.js'));
const VITE_OPTIONS = {
  configFile: join(ROOT, 'web', 'vite.config.js'),
  cacheDir: join(FOLDER, 'cache'),
  logLevel: 'error',
};

const SUB_PATH = 'games/cairn/';

export const PHONE = { width: 390, height: 760 };

/** What `npm start` runs. */
export async function startDevServer() {
  const server = await createServer({
    ...VITE_OPTIONS,
    server: { host: '127.0.0.1', port: 0, hmr: false, watch: null },
  });
  await server.listen();
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

let building;

/** The production build, under a sub-path, on a host that sends no special headers, unless it is asked to. */
export async function startPlainHost({ isolated = false } = {}) {
  const root = join(FOLDER, 'built');
  await (building ??= build({ ...VITE_OPTIONS, build: { outDir: join(root, SUB_PATH), reportCompressedSize: false } }));
  const { url, close } = await serveFiles(root, { isolated });
  return { url: url + SUB_PATH, close };
}

export async function assertFitsWidth(page) {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.equal(overflow, 0, 'the page scrolls sideways');
}

export function nextFrame(page) {
  return page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
}

export async function read(page, id) {
  await nextFrame(page);
  return page.locator(`#${id}`).textContent();
}

export async function readNumber(page, id) {
  return Number(await read(page, id));
}

export async function saveScreenshot(page, name) {
  await nextFrame(page);
  await page.screenshot({ path: join(BUILD, 'screenshots', `${name}.png`) });
}

/** Presses Step many times within one frame, since drawing is what is slow without a GPU. */
export function stepBy(page, count) {
  return page.locator('#step').evaluate((button, times) => {
    for (let i = 0; i < times; i++) button.click();
  }, count);
}

export async function openPaused(page, url, sceneName) {
  await page.goto(`${url}?scene=${sceneName}&paused`);
  await page.locator('#hash:not(:empty), #failure:not([hidden])').first().waitFor({ state: 'attached' });
  assert.equal(await read(page, 'failure'), '');
}

export async function assertShowsGoldenHash(page, sceneName) {
  const step = await readNumber(page, 'step-count');
  const [, , hash] = readTrace(sceneName)[step - 1].split(' ');
  assert.equal(await read(page, 'hash'), hash);
}
