// The playground with no pointer.
import assert from 'node:assert/strict';
import { read, readNumber } from '../site.js';
import { assertViewChanges, pickScene } from './actions.js';

async function tabTo(page, target, key = 'Tab') {
  for (let i = 0; i < 100; i++) {
    if (await target.evaluate((each) => each === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  assert.fail(`${key} never reached ${target}`);
}

async function checkLabels(page) {
  for (const panel of ['source', 'console', 'draw', 'world']) {
    await page.locator(`#tabs [value=${panel}]`).press('Enter');
    const unnamed = /^ *- (button|checkbox|combobox|slider|spinbutton|textbox|link|img|application)\b(?! ").*/gm;
    assert.equal((await page.locator('body').ariaSnapshot()).match(unnamed), null);
  }
}

/** In a scene that is steered, which must leave a focused control its keys. */
async function checkKeys(page) {
  const { keyboard } = page;
  await pickScene(page, 'drive-car');
  await keyboard.press('Escape');
  await assertViewChanges(page, () => keyboard.press('j'), 'orbiting');
  const bodyCount = await readNumber(page, 'body-count');
  await keyboard.press('f');
  assert.equal(await readNumber(page, 'body-count'), bodyCount + 1);

  await tabTo(page, page.locator('#step'));
  await keyboard.press('Space');
  assert.equal(await readNumber(page, 'step-count'), 1);
  await tabTo(page, page.getByLabel('Sub-steps'));
  await keyboard.press('ArrowRight');
  await read(page, 'hash');
  assert.equal(await page.getByLabel('Sub-steps').inputValue(), '5');

  await keyboard.type('/step 2\nhelp');
  await keyboard.press('ArrowUp');
  assert.equal(await page.inputValue('#command'), 'step 2');
  await keyboard.press('ArrowDown');
  assert.deepEqual([await page.inputValue('#command'), await read(page, 'step-count')], ['help', '3']);

  await tabTo(page, page.getByRole('link', { name: /^Wall to shatter/ }));
  await keyboard.press('Enter');
  assert.equal(await read(page, 'title'), 'Wall to shatter');
}

export async function testKeyboardAlone(t, page) {
  await t.test('names every control', () => checkLabels(page));
  await t.test('works by the keyboard alone', () => checkKeys(page));
}
