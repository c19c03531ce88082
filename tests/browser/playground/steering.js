// The scenes that a visitor steers: real keys move their subject, and the camera goes with it.
import assert from 'node:assert/strict';
import { read, saveScreenshot, stepBy } from '../site.js';
import { inspect, pickScene } from './actions.js';

async function hold(page, keys, stepCount) {
  for (const key of keys) await page.keyboard.down(key);
  await stepBy(page, stepCount);
  for (const key of keys) await page.keyboard.up(key);
}

/** A pull on the middle of the view takes hold of whatever dynamic body the camera looks at. */
async function pullMiddle(page) {
  const { x, y, width, height } = await page.locator('#view').boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 0.4 * height);
  await stepBy(page, 1);
}

/** The mean red, green and blue at the middle of the view. */
async function colorOfMiddle(page) {
  const { x, y, width, height } = await page.locator('#view').boundingBox();
  const png = await page.screenshot({ clip: { x: x + width / 2 - 4, y: y + height / 2 - 4, width: 8, height: 8 } });
  return page.evaluate(async (text) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]));
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(image, 0, 0, 1, 1);
    return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  }, png.toString('base64'));
}

async function checkRunner(page) {
  await pickScene(page, 'course');
  await hold(page, ['Space'], 1);
  await stepBy(page, 15);
  const start = await inspect(page, (world) => world.getCharacters()[0].getPosition());
  assert.ok(start.y > 0.5, `Space left the runner at a height of ${start.y}`);
  await stepBy(page, 60);
  await read(page, 'hash');
  const color = await colorOfMiddle(page);

  // Left to itself it would run along +X. The camera looks along (6, -5), so its right is (5, 6).
  await hold(page, ['d'], 60);
  const end = await inspect(page, (world) => world.getCharacters()[0].getPosition());
  const [x, z] = [end.x - start.x, end.z - start.z];
  assert.ok(z > 2 && Math.abs(x / z - 5 / 6) < 0.05, `D took the runner by ${x}, ${z}`);
  await saveScreenshot(page, 'steering-course');
  const later = await colorOfMiddle(page);
  assert.ok(
    later.every((value, i) => Math.abs(value - color[i]) < 12),
    `the runner was ${color}, and the middle of the view is now ${later}`,
  );
}

async function checkVehicle(page, preset) {
  await pickScene(page, `drive-${preset}`);
  await hold(page, ['w'], 90);
  await hold(page, ['ArrowUp', 'ArrowRight'], 50);
  await saveScreenshot(page, `steering-${preset}`);
  await page.keyboard.down('Space');
  await pullMiddle(page);
  await inspect(page, (world) => {
    const [vehicle] = world.getVehicles();
    // It starts at x = 40, facing -Z, and left to itself would bear left.
    const { x, z } = vehicle.chassis.getPosition();
    assert.ok(z < -5 && x > 40, `it is at ${x}, ${z}`);
    assert.ok(vehicle.getState().speed > 4 && vehicle.chassis.getWorldVector([0, 0, 1]).x > 0.1);
    assert.deepEqual(vehicle.getInput(), { throttle: 0, brake: 0, steer: 0, handbrake: 1 });
    assert.equal(vehicle.chassis.getJoints().length, 1, 'it is not in the middle of the view');
  });
  await page.mouse.up();
  await page.keyboard.up('Space');
}

export async function testSteering(t, page) {
  await t.test('steers the runner by keys, under a camera that follows', () => checkRunner(page));
  for (const preset of ['car', 'truck', 'tank', 'motorcycle']) {
    await t.test(`steers the ${preset} likewise`, () => checkVehicle(page, preset));
  }
}
