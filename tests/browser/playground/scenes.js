// Every scene, its link and its source.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GROUPS } from '../../../web/scenes/groups.js';
import { SCENES } from '../../../web/scenes/index.js';
import { ROOT } from '../../support/paths.js';
import { assertShowsGoldenHash, read, readNumber, stepBy } from '../site.js';
import { pickScene, press, shareOfView, start } from './actions.js';
import { checkMemory, watchWasmMemory } from './memory.js';

const STEP_COUNT = 20;

async function checkEveryScene(page) {
  assert.equal(await page.locator('#scenes a').count(), SCENES.length);
  for (const name of Object.values(GROUPS).flatMap(Object.keys)) {
    const { title, goldenSteps } = SCENES.find((scene) => scene.name === name);
    await pickScene(page, name);
    await stepBy(page, STEP_COUNT);
    assert.deepEqual([await read(page, 'title'), await readNumber(page, 'step-count')], [title, STEP_COUNT]);
    if (goldenSteps) await assertShowsGoldenHash(page, name);
  }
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
