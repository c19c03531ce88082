// The scenes of soft bodies: they draw, and the pointer can pull them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { withPage } from './page.js';
import { openPaused, read, saveScreenshot, startPlainHost, stepBy } from './site.js';

test('each scene of soft bodies shows, and a pull on the trampoline changes its run', (t) =>
  withPage(t, startPlainHost, async (page, url) => {
    await openPaused(page, url, 'flag');
    for (const name of ['flag', 'drape', 'jelly']) {
      await page.selectOption('#scene', name);
      await stepBy(page, 100);
      await saveScreenshot(page, `soft-${name}`);
    }

    // The bodies are still in the air, so the pointer can have hold of nothing but the sheet.
    await page.selectOption('#scene', 'trampoline');
    await stepBy(page, 20);
    const unpulledHash = await read(page, 'hash');
    await page.locator('#reset').click();
    const { x, y, width, height } = await page.locator('#view').boundingBox();
    await page.mouse.move(x + width / 2, y + 0.56 * height);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + 0.4 * height, { steps: 2 });
    await stepBy(page, 20);
    await saveScreenshot(page, 'soft-trampoline');
    assert.notEqual(await read(page, 'hash'), unpulledHash);
    await page.mouse.up();
    assert.equal(await read(page, 'failure'), '');
  }));
