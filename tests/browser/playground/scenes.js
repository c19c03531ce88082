// Every scene, its link and its source, and the memory that going between them leaves behind.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SCENES } from '../../../web/scenes/index.js';
import { file, PNG, slab } from '../../playground/models.js';
import { ROOT } from '../../support/paths.js';
import { assertShowsGoldenHash, nextFrame, read, readNumber, stepBy } from '../site.js';
import { command, drop, pickScene, press, shareOfView, start } from './actions.js';

const STEP_COUNT = 20;
const SWITCH_COUNT = 50;
/** Bytes. V8 goes on compiling, and that counts as heap. The smallest scene's past alone is more, over 50 switches. */
const HEAP_ALLOWANCE = 500_000;

async function checkEveryScene(page) {
  assert.equal(await page.locator('#scenes a').count(), SCENES.length);
  for (const { name, title, goldenSteps } of SCENES) {
    await pickScene(page, name);
    await stepBy(page, STEP_COUNT);
    assert.deepEqual([await read(page, 'title'), await readNumber(page, 'step-count')], [title, STEP_COUNT]);
    if (goldenSteps) await assertShowsGoldenHash(page, name);
  }
}

/** In the page, before its scripts: keeps the memory of the first wasm instance, which is the engine's. */
function watchWasmMemory() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...values) => {
    const made = await instantiate(...values);
    const exports = Object.values((made.instance ?? made).exports);
    globalThis.wasmMemory ??= exports.find((each) => each instanceof WebAssembly.Memory);
    return made;
  };
}

/** Always in the same scene. */
async function measureMemory(page, session) {
  await pickScene(page, 'tumble');
  await nextFrame(page);
  const [, engine, geometries, textures] = (await command(page, 'info'))
    .replaceAll(',', '')
    .match(/(\d+) bytes\s+graphics +(\d+) geometr\w+ (\d+) texture/)
    .map(Number);
  const wasm = await page.evaluate(() => globalThis.wasmMemory.buffer.byteLength);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
  return { heap: usedSize, buffers: backingStorageSize, exact: { wasm, engine, geometries, textures } };
}

async function checkMemory(t, page) {
  const { json, bin } = slab();
  const openModel = () => drop(page, file('slab.gltf', json), file('slab data.bin', bin), file('red.png', PNG));
  const session = await page.context().newCDPSession(page);
  await openModel();
  const before = await measureMemory(page, session);
  for (let i = 0; i < SWITCH_COUNT; i++) {
    await pickScene(page, SCENES[i % SCENES.length].name);
    await stepBy(page, 2);
    await nextFrame(page);
    if (i % 10 === 0) await openModel();
  }
  const after = await measureMemory(page, session);
  t.diagnostic(`before ${JSON.stringify(before)}, after ${JSON.stringify(after)}`);
  assert.ok(Object.values(before.exact).every((value) => value > 0));
  assert.deepEqual(after.exact, before.exact);
  assert.ok(after.heap + after.buffers < before.heap + before.buffers + HEAP_ALLOWANCE);
}

/** At step 0 neither scene has a loose body of these colours. */
async function checkPartColors(page) {
  await pickScene(page, 'terrain');
  const grass = await shareOfView(page, (red, green, blue) => green > 1.3 * red && green > 1.3 * blue);
  assert.ok(grass > 0.05, `the height fields' grass covers ${grass} of the view`);

  await pickScene(page, 'level');
  const roofs = await shareOfView(page, (red, green, blue) => red > 2 * green && red > 2 * blue);
  assert.ok(roofs > 0.001, `the compound's roofs cover ${roofs} of the view`);
}

async function checkLinks(page, url) {
  const place = async () => [
    page.url(),
    await read(page, 'title'),
    await page.locator('#scenes [aria-current] strong').textContent(),
  ];
  await page.getByRole('link', { name: /^Tray/ }).click();
  await page.getByRole('link', { name: /^Syrup/ }).click();
  await page.goBack();
  assert.deepEqual(await place(), [`${url}?scene=tray`, 'Tray', 'Tray']);
  await page.goForward();
  assert.deepEqual(await place(), [`${url}?scene=syrup`, 'Syrup', 'Syrup']);
}

async function checkSource(page) {
  const listed = async (name) => {
    const text = readFileSync(join(ROOT, 'web/scenes', name), 'utf8');
    await page.locator('#listing', { hasText: text.split('\n')[0] }).waitFor();
    assert.equal(await read(page, 'listing'), text);
  };
  await pickScene(page, 'flag');
  const fetched = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  assert.doesNotMatch(fetched.join(), /highlight|soft-/);
  await press(page, 'Source');
  await listed('soft.js');
  assert.ok((await page.locator('#listing .keyword').count()) > 10);
  await page.selectOption('#source-file', 'parts.js');
  await listed('parts.js');
  await pickScene(page, 'tray');
  await listed('tray.js');
  await press(page, 'World');
}

export async function testScenes(t, page, url) {
  await page.addInitScript(watchWasmMemory);
  await start(page, url, '<b>lost');
  await t.test('says that a scene is unknown, and that it has one worker where it is not isolated', async () => {
    assert.equal(await read(page, 'notice-text'), 'There is no scene called “<b>lost”.');
    assert.equal(await page.evaluate(() => crossOriginIsolated), false);
    assert.ok(await page.locator('#isolation').isVisible());
    assert.deepEqual(await page.locator('#workers option').allTextContents(), ['1']);
  });
  await t.test('runs every scene, and shows the golden hashes', () => checkEveryScene(page));
  await t.test('holds no more memory after 50 switches', (each) => checkMemory(each, page));
  await t.test('colours terrain by material and compounds by child', () => checkPartColors(page));
  await t.test('gives each scene a link, and goes back and forward', () => checkLinks(page, url));
  await t.test("shows a scene's source, once it is asked for", () => checkSource(page));
}
