// The playground as a visitor uses it. Screenshots are left in build/screenshots.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SCENES } from '../../web/scenes/index.js';
import { withPage } from './page.js';
import { assertShowsGoldenHash, nextFrame, openPaused, read, readNumber, saveScreenshot } from './site.js';
import { startDevServer, startPlainHost, stepBy } from './site.js';

/** The part of the window that no card covers. */
const VIEW = { x: 280, y: 0, width: 570, height: 570 };
const MIDDLE = [VIEW.x + VIEW.width / 2, 310];
const SKY = [VIEW.x + 20, 20];

async function picture(page) {
  await nextFrame(page);
  return page.screenshot({ clip: VIEW });
}

async function assertViewChanges(page, action, what) {
  const before = await picture(page);
  await action();
  assert.ok(!before.equals(await picture(page)), `${what} left the picture as it was`);
}

async function checkPlayAndPause(page) {
  await page.selectOption('#scene', 'tumble');
  await stepBy(page, 20);
  await assertViewChanges(
    page,
    async () => {
      await page.getByRole('button', { name: 'Play' }).click();
      await page.locator('#step-count', { hasNotText: /^2\d$/ }).waitFor();
      await page.getByRole('button', { name: 'Pause' }).click();
    },
    'playing',
  );

  const step = await readNumber(page, 'step-count');
  const paused = await picture(page);
  await page.waitForTimeout(200);
  assert.equal(await readNumber(page, 'step-count'), step);
  assert.ok(paused.equals(await picture(page)), 'the picture changed during a pause');

  await page.getByRole('button', { name: 'Step' }).click();
  await page.keyboard.press('n');
  assert.equal(await readNumber(page, 'step-count'), step + 2);
  await page.getByRole('button', { name: 'Reset' }).click();
  assert.equal(await readNumber(page, 'step-count'), 0);
}

const LARGE_SCENES = ['towers', 'pyramid', 'mixer', 'downpour'];

async function checkEveryScene(page) {
  for (const { name, goldenSteps } of SCENES) {
    await page.selectOption('#scene', name);
    assert.equal(await readNumber(page, 'step-count'), 0);
    const firstHash = await read(page, 'hash');
    await stepBy(page, 160);
    assert.equal(await readNumber(page, 'step-count'), 160);
    assert.notEqual(await read(page, 'hash'), firstHash, `nothing moved in ${name}`);
    if (goldenSteps) await assertShowsGoldenHash(page, name);
    if (LARGE_SCENES.includes(name)) {
      assert.ok((await readNumber(page, 'body-count')) > 1900, `${name} should have thousands of bodies`);
    }
    await saveScreenshot(page, name);
  }
}

/** The fraction of the view for which `isWanted(red, green, blue)` holds. */
async function shareOfView(page, isWanted) {
  const pixels = await page.evaluate(
    async (png) => {
      const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      const context = new OffscreenCanvas(image.width / 5, image.height / 5).getContext('2d');
      context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
      return [...context.getImageData(0, 0, context.canvas.width, context.canvas.height).data];
    },
    (await picture(page)).toString('base64'),
  );
  return pixels.filter((_, i) => i % 4 === 0 && isWanted(...pixels.slice(i, i + 3))).length / (pixels.length / 4);
}

/** At step 0 neither scene has a loose body of these colours. */
async function checkPartColors(page) {
  await page.selectOption('#scene', 'terrain');
  const grass = await shareOfView(page, (red, green, blue) => green > 1.3 * red && green > 1.3 * blue);
  assert.ok(grass > 0.05, `the height fields' grass covers ${grass} of the view`);

  await page.selectOption('#scene', 'level');
  const roofs = await shareOfView(page, (red, green, blue) => red > 2 * green && red > 2 * blue);
  assert.ok(roofs > 0.001, `the compound's roofs cover ${roofs} of the view`);
}

async function checkWorkers(page) {
  await page.selectOption('#scene', 'pile');
  for (const workers of ['2', '1', '2']) {
    await page.selectOption('#workers', workers);
    await stepBy(page, 30);
    assert.equal(await page.inputValue('#workers'), workers);
    await assertShowsGoldenHash(page, 'pile');
  }
  assert.ok((await readNumber(page, 'step-time')) > 0);
}

async function checkPointer(page) {
  await page.selectOption('#scene', 'faraway');
  await stepBy(page, 70);
  const bodyCount = await readNumber(page, 'body-count');
  assert.equal(await readNumber(page, 'awake-count'), 0);

  const drag = async () => {
    await page.mouse.move(...SKY);
    await page.mouse.down();
    await page.mouse.move(SKY[0] + 80, SKY[1]);
    await page.mouse.up();
  };
  await assertViewChanges(page, drag, 'dragging');
  assert.equal(await readNumber(page, 'body-count'), bodyCount);

  await page.mouse.click(...MIDDLE);
  await stepBy(page, 25);
  assert.equal(await readNumber(page, 'body-count'), bodyCount + 1);
  assert.equal(await readNumber(page, 'awake-count'), bodyCount, 'the shot should wake all but the floor');
  await saveScreenshot(page, 'shot');
}

async function checkSwitches(page) {
  await page.selectOption('#scene', 'machinery');
  await stepBy(page, 150);
  for (const name of ['Shadows', 'Shapes', 'Bounds', 'Islands', 'Mass', 'Names', 'Contacts', 'Normals', 'Forces']) {
    const toggle = () => page.getByLabel(name, { exact: true }).click();
    await assertViewChanges(page, toggle, `switching ${name}`);
    if (['Bounds', 'Mass'].includes(name)) await saveScreenshot(page, `draw-${name.toLowerCase()}`);
    if (['Shapes', 'Bounds', 'Mass'].includes(name)) await toggle();
  }
  await saveScreenshot(page, 'draw-contacts');
  await assertShowsGoldenHash(page, 'machinery');
}

/** The development server serves the scenes as modules, so one can be given a body with an awkward name. */
async function checkNamesStayText(page) {
  const name = '<b>Tom</b> &amp; <i>Jerry</i>';
  await page.evaluate(
    async ({ script, bodyName }) => {
      const { tumble } = await import(script);
      tumble.build = (world) => {
        world.createBody({ type: 'dynamic', name: bodyName }).addShape({ type: 'sphere', radius: 1 });
      };
    },
    { script: '/scenes/tumble.js', bodyName: name },
  );
  await page.selectOption('#scene', 'tumble');
  await page.getByLabel('Names').check();
  assert.equal(await read(page, 'labels'), name);
  assert.equal(await page.locator('#labels :is(b, i)').count(), 0);
}

test('the playground, served as `npm start` serves it', (t) =>
  withPage(t, startDevServer, async (page, url) => {
    await openPaused(page, url, 'tumble');
    assert.equal(await page.evaluate(() => crossOriginIsolated), true);
    assert.ok(await page.locator('#isolation').isHidden());

    await t.test('plays, pauses, steps and resets', () => checkPlayAndPause(page));
    await t.test('runs every scene, and shows the golden hashes', () => checkEveryScene(page));
    await t.test('colours terrain by material and compounds by child', () => checkPartColors(page));
    await t.test('changes its worker count in mid-run without changing a hash', () => checkWorkers(page));
    await t.test('orbits on a drag and shoots on a click', () => checkPointer(page));
    await t.test('draws what each switch asks for', () => checkSwitches(page));
    await t.test("shows a body's name as text, never as markup", () => checkNamesStayText(page));
  }));

test('the built playground runs on one worker where it is not isolated', (t) =>
  withPage(t, startPlainHost, async (page, url) => {
    await openPaused(page, url, 'rockfall');
    assert.equal(await page.evaluate(() => crossOriginIsolated), false);
    assert.ok(await page.locator('#isolation').isVisible());
    assert.deepEqual(await page.locator('#workers option').allTextContents(), ['1']);

    await assertViewChanges(page, () => stepBy(page, 300), 'stepping');
    await assertShowsGoldenHash(page, 'rockfall');
    await saveScreenshot(page, 'not-isolated');
    await checkPlayAndPause(page);

    await page.setViewportSize({ width: 390, height: 760 });
    await openPaused(page, url, 'machinery');
    await stepBy(page, 160);
    await saveScreenshot(page, 'phone');
  }));
