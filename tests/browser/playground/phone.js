// The playground on a narrow touch screen.
import assert from 'node:assert/strict';
import { PHONE, read, saveScreenshot, stepBy } from '../site.js';
import { inspect, positionOfWalker, start, touchScreen } from './actions.js';

async function middleOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
}

async function checkPanels(page) {
  for (const panel of ['stats', 'world', 'draw', 'source', 'console', 'scenes']) {
    await page.tap(`#tabs [value=${panel}]`);
    assert.ok(await page.locator(`#${panel}`).isVisible());
    const rightEdges = await page
      .locator(':is(a, button, input, select, canvas):visible')
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
    assert.ok(Math.max(...rightEdges) <= PHONE.width, `${panel} runs off the screen`);
  }
  await saveScreenshot(page, 'phone-scenes');
  assert.ok(await page.locator('#stick').isHidden());
  await page.getByRole('link', { name: /^Obstacle course/ }).tap();
  assert.ok(await page.locator('#scenes').isHidden());
}

async function checkWalking(page, touch) {
  const [x, y] = await middleOf(page, '#stick');
  await touch('touchStart', [x, y]);
  await stepBy(page, 10);
  const start = await positionOfWalker(page);
  await touch('touchMove', [x + 70, y + 5]);
  await read(page, 'hash');
  await stepBy(page, 30);
  await touch('touchStart', [x + 70, y + 5], await middleOf(page, '#touch-space'));
  await stepBy(page, 15);
  await saveScreenshot(page, 'phone');
  await touch('touchEnd');

  // The camera looks along (6, -5), so its right is (5, 6).
  const end = await positionOfWalker(page);
  assert.ok(end.y > 0.5, `Jump left the runner at a height of ${end.y}`);
  assert.ok(end.z > 1.5 && Math.abs((end.x - start.x) / (end.z - start.z) - 5 / 6) < 0.05, JSON.stringify(end));
}

async function checkDriving(page, touch) {
  const input = async () => {
    await read(page, 'hash');
    await stepBy(page, 5);
    return inspect(page, (world) => world.getVehicles()[0].getInput());
  };
  await page.tap('#tabs [value=scenes]');
  await page.getByRole('link', { name: /^Drive a car/ }).tap();
  assert.deepEqual(await page.locator('#touch button:visible').allTextContents(), ['Handbrake']);
  const [x, y] = await middleOf(page, '#stick');
  await touch('touchStart', [x, y]);
  await touch('touchMove', [x - 36, y - 70]);
  const { throttle, steer } = await input();
  assert.ok(throttle === 1 && steer < -0.3 && steer > -0.7, `${throttle}, ${steer}`);
  await touch('touchCancel');
  assert.deepEqual(await input(), { throttle: 0, brake: 0, steer: 0, handbrake: 0 });
}

export async function testPhone(t, page, url) {
  await start(page, url, 'tumble');
  const touch = await touchScreen(page);
  await t.test('fits each panel on the screen', () => checkPanels(page));
  await t.test('walks by the stick, and jumps by a second finger', () => checkWalking(page, touch));
  await t.test('drives by the stick, until the touch ends', () => checkDriving(page, touch));
}
