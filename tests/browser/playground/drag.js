// Pulling bodies with the pointer, in a scene of one crate whose world the test can see.
import assert from 'node:assert/strict';
import { assertNear } from '../../api/support.js';
import { read, saveScreenshot, stepBy } from '../site.js';
import { assertViewChanges, pickScene, pointOfView, touchScreen } from './actions.js';

/** The camera looks straight at the crate, whose near face is this far off (m). */
const DEPTH = 9.5;
const HALF_FIELD_OF_VIEW = (21 * Math.PI) / 180;
const NARROWEST_ASPECT = 1.25;
/** Far from the world's origin, as the pointer's ray must allow for. */
const FAR = 1e6;
const LOOSE = { bodies: 2, joints: 0 };
const HELD = { bodies: 3, joints: 1 };

async function replaceTumble(page) {
  await page.evaluate(
    async ({ script, x }) => {
      const { tumble } = await import(script);
      tumble.origin = [x, 0, 0];
      tumble.view = { eye: [0, 0.5, 10], target: [0, 0.5, 0], radius: 5 };
      tumble.build = (world) => {
        world.createBody({ position: [x, -1, 0] }).addShape({ type: 'box', halfExtents: [4, 1, 1] });
        const crate = world.createBody({ type: 'dynamic', position: [x, 0.5, 0] });
        crate.addShape({ type: 'box', halfExtents: [0.5, 0.5, 0.5] });
        Object.assign(globalThis, { world, crate });
      };
    },
    { script: '/scenes/tumble.js', x: FAR },
  );
}

/** Opens the scene afresh, with its own view. Gives the pixel that is so many metres right of and above the crate. */
async function restart(page) {
  await pickScene(page, 'tray');
  await pickScene(page, 'tumble');
  const { x, y, width, height } = await page.locator('#view').boundingBox();
  const pixelsPerMetre = Math.min(height, width / NARROWEST_ASPECT) / (2 * DEPTH * Math.tan(HALF_FIELD_OF_VIEW));
  return (right, up) => [x + width / 2 + right * pixelsPerMetre, y + height / 2 - up * pixelsPerMetre];
}

async function assertCounts(page, expected) {
  assert.equal(await read(page, 'failure'), '');
  const { bodyCount, jointCount } = await page.evaluate(() => globalThis.world.getCounters());
  assert.deepEqual({ bodies: bodyCount, joints: jointCount }, expected);
}

/** Where the middle of the crate's near face is, from where it started. */
async function heldPoint(page) {
  const { x, y, z } = await page.evaluate(() => globalThis.crate.getWorldPoint([0, 0, 0.5]));
  return [x - FAR, y - 0.5, z - 0.5];
}

async function dragMouse(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
}

/** The crate follows the pointer only if the camera has stayed where it was. */
async function checkPull(page) {
  const at = await restart(page);
  await stepBy(page, 60);
  await dragMouse(page, at(0, 0), at(1, 2));
  await stepBy(page, 90);
  await assertCounts(page, HELD);
  assertNear(await heldPoint(page), [1, 2, 0], 0.06);
  await saveScreenshot(page, 'drag');

  await page.evaluate(() => globalThis.crate.setAwake(false));
  await page.mouse.move(...at(-1, 1.5));
  await stepBy(page, 60);
  assertNear(await heldPoint(page), [-1, 1.5, 0], 0.06);

  await page.mouse.up();
  await assertCounts(page, LOOSE);
  await stepBy(page, 90);
  assert.ok((await heldPoint(page))[1] < 0.8, 'the crate should have fallen');
}

async function checkClickAndOrbit(page) {
  const at = await restart(page);
  await page.mouse.click(...at(0, 0));
  await assertCounts(page, { bodies: 3, joints: 0 });

  await restart(page);
  const orbit = async () => {
    await dragMouse(page, at(0, -1), at(1, -1)); // on the floor, which is static
    await assertCounts(page, LOOSE);
    await page.mouse.up();
  };
  await assertViewChanges(page, orbit, 'dragging');
  await assertCounts(page, LOOSE);
}

async function checkLosingTheBody(page) {
  const losses = [
    { lose: () => page.evaluate(() => globalThis.crate.destroy()), left: { bodies: 1, joints: 0 } },
    { lose: () => page.keyboard.press('r'), left: LOOSE },
  ];
  for (const { lose, left } of losses) {
    const at = await restart(page);
    await dragMouse(page, at(0, 0), at(0, 1));
    await assertCounts(page, HELD);
    await lose();
    await page.mouse.move(...at(1, 1));
    await stepBy(page, 2);
    await page.mouse.up();
    await assertCounts(page, left);
  }
}

async function checkTouch(page) {
  const at = await restart(page);
  const touch = await touchScreen(page);
  const lift = async () => {
    await touch('touchStart', at(0, 0));
    await touch('touchMove', at(0, 1));
    await assertCounts(page, HELD);
  };

  await lift();
  await touch('touchCancel');
  await assertCounts(page, LOOSE);

  await lift();
  await stepBy(page, 90);
  assertNear(await heldPoint(page), [0, 1, 0], 0.06);
  await touch('touchStart', at(0, 1), at(2, 1));
  await assertCounts(page, LOOSE);
  await touch('touchEnd');
  await assertCounts(page, LOOSE);
}

/** The bodies are still in the air, so the pointer can have hold of nothing but the sheet. */
async function checkCloth(page) {
  await pickScene(page, 'trampoline');
  await stepBy(page, 20);
  const unpulledHash = await read(page, 'hash');
  const bodyCount = await read(page, 'body-count');
  await page.locator('#reset').click();
  await dragMouse(page, await pointOfView(page, 0.5, 0.55), await pointOfView(page, 0.5, 0.4));
  await stepBy(page, 20);
  assert.notEqual(await read(page, 'hash'), unpulledHash);
  await page.mouse.up();
  assert.equal(await read(page, 'body-count'), bodyCount);
}

/** It needs the development server, which serves the scenes as modules, and leaves one of them changed. */
export async function testDragging(t, page) {
  await replaceTumble(page);
  await t.test('pulls a body after the pointer, asleep or awake, and drops it', () => checkPull(page));
  await t.test('still shoots on a click, and orbits from anything that is not dynamic', () => checkClickAndOrbit(page));
  await t.test('ends a pull with its body, or with a reset', () => checkLosingTheBody(page));
  await t.test('pulls by touch, until it is cancelled or a second finger comes', () => checkTouch(page));
  await t.test('pulls cloth', () => checkCloth(page));
}
