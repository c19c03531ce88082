// The rollback page. tests/playground/match.test.js covers the peers and their network at length.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withPage } from './page.js';
import { assertFitsWidth, PHONE, read, readNumber, saveScreenshot } from './site.js';
import { startDevServer, startPlainHost, stepBy } from './site.js';

async function openPaused(page, url) {
  await page.goto(`${url}rollback.html?paused`);
  await page.locator('#headline:not(:empty), #failure:not([hidden])').first().waitFor();
  assert.equal(await read(page, 'failure'), '');
}

async function assertPeersAgree(page) {
  assert.match(await read(page, 'headline'), /confirmed, all equal/);
  assert.match(await read(page, 'hash-0'), /^[0-9a-f]{16}$/);
  assert.equal(await read(page, 'hash-0'), await read(page, 'hash-1'));
}

async function checkBots(page) {
  await stepBy(page, 200);
  assert.ok((await readNumber(page, 'rollbacks-0')) > 0 && (await readNumber(page, 'rollbacks-1')) > 0);
  await assertPeersAgree(page);
}

async function checkNetwork(page) {
  await page.locator('#loss').fill('0');
  await page.locator('#delay').fill('260');
  await stepBy(page, 40);
  assert.equal(await read(page, 'predicted-0'), '16 frames'); // 260 ms is 15.6 frames

  await page.locator('#loss').fill('100');
  await stepBy(page, 40);
  assert.match(await read(page, 'driver-0'), /Waiting/);
  await page.locator('#loss').fill('0');
  await stepBy(page, 40);
  assert.equal(await read(page, 'driver-0'), 'Bot');
  await assertPeersAgree(page);
}

async function checkKeyboard(page) {
  await page.getByRole('button', { name: 'Restart' }).click();
  await page.keyboard.down('ArrowLeft');
  await stepBy(page, 40);
  assert.deepEqual([await read(page, 'driver-0'), await read(page, 'driver-1')], ['Bot', 'You']);
  assert.equal(await readNumber(page, 'rollbacks-0'), 1, 'a held key is guessed wrongly only at first');
  await page.keyboard.up('ArrowLeft');
  await page.keyboard.down('w');
  await stepBy(page, 40);
  assert.equal(await read(page, 'driver-0'), 'You');
  assert.equal(await readNumber(page, 'rollbacks-0'), 2);
  await assertPeersAgree(page);
}

async function checkDesync(page) {
  const frame = await readNumber(page, 'frame-1');
  await page.getByRole('button', { name: 'Cause a desync' }).click();
  await stepBy(page, 40);
  assert.equal(await read(page, 'headline'), `Desync at frame ${frame + 1}`);
  assert.notEqual(await read(page, 'hash-0'), await read(page, 'hash-1'));
  await saveScreenshot(page, 'rollback-desync');
}

test('the rollback page, as `npm start` serves it', (t) =>
  withPage(t, startDevServer, async (page, url) => {
    await openPaused(page, url);
    await t.test('corrects and agrees while the bots play', () => checkBots(page));
    await saveScreenshot(page, 'rollback');
    await t.test('predicts as far as the delay, and waits out a dead link', () => checkNetwork(page));
    await t.test("gives a seat to the visitor's keys", () => checkKeyboard(page));
    await t.test('names the frame of a desync', () => checkDesync(page));
  }));

test('the built rollback page plays on a phone that is not isolated, and every page links to the others', (t) =>
  withPage(t, startPlainHost, async (page, url) => {
    await page.setViewportSize(PHONE);
    await openPaused(page, url);
    await checkBots(page);
    await assertFitsWidth(page);
    await saveScreenshot(page, 'rollback-phone');
    await page.getByRole('button', { name: 'Play' }).click();
    await page.locator('#frame-0', { hasNotText: /^200$/ }).waitFor();

    for (const name of ['Browser check', 'Scenes', 'Rollback']) {
      await page.getByRole('link', { name, exact: true }).click();
      await page.locator('nav [aria-current]', { hasText: name }).waitFor({ state: 'attached' });
      assert.equal(await page.locator('nav a').count(), 3);
    }
  }));
