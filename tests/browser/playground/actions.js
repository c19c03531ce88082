// Ways to work the playground's main page, and to see what it did.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { World } from 'cairn-physics';
import { nextFrame, openPaused, read } from '../site.js';

/** Opens a scene paused, and turns off the shadows, which are what is slowest without a GPU. */
export async function start(page, url, sceneName) {
  await openPaused(page, url, sceneName);
  await flip(page, 'Shadows');
}

export function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
}

export async function pickScene(page, name) {
  await page.locator(`#scenes [href="?scene=${name}"]`).evaluate((link) => link.click());
}

/** Clicks a switch, whether or not its panel shows. */
export function flip(page, label) {
  return page.getByLabel(label, { exact: true }).evaluate((input) => input.click());
}

/** Runs a console command, whether or not the console shows, and gives its answer. */
export function command(page, line) {
  return page.locator('#command').evaluate((input, text) => {
    input.value = text;
    input.form.requestSubmit();
    return document.querySelector('#log :last-child').textContent;
  }, line);
}

/** The pixel at these shares of the view's width and height. */
export async function pointOfView(page, across, down) {
  const { x, y, width, height } = await page.locator('#view').boundingBox();
  return [x + across * width, y + down * height];
}

/** Of the part of the view that no text covers. */
export async function picture(page) {
  await nextFrame(page);
  const { x, y, width, height } = await page.locator('#view').boundingBox();
  return page.screenshot({ clip: { x: x + 4, y: y + 0.2 * height, width: width - 8, height: 0.62 * height } });
}

export async function assertViewChanges(page, action, what) {
  const before = await picture(page);
  await action();
  assert.ok(!before.equals(await picture(page)), `${what} left the picture as it was`);
}

/** The fraction of the view for which `isWanted(red, green, blue)` holds. */
export async function shareOfView(page, isWanted) {
  const pixels = await page.evaluate(
    async (png) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width / 2, image.height / 2).getContext('2d');
      context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
      return [...context.getImageData(0, 0, context.canvas.width, context.canvas.height).data];
    },
    (await picture(page)).toString('base64'),
  );
  return pixels.filter((_, i) => i % 4 === 0 && isWanted(...pixels.slice(i, i + 3))).length / (pixels.length / 4);
}

export async function download(page, kind) {
  const click = () => page.locator(`#download-${kind}`).dispatchEvent('click'); // the pointer may be busy
  const [file] = await Promise.all([page.waitForEvent('download'), click()]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

/** Reads the world that the page shows, by way of a save. */
export async function inspect(page, look) {
  const world = World.load((await download(page, 'save')).bytes);
  try {
    return look(world);
  } finally {
    world.destroy();
  }
}

export function positionOfWalker(page) {
  return inspect(page, (world) => world.getCharacters()[0].getPosition());
}

export async function scrubTo(page, frame) {
  await page.locator('#scrubber').fill(`${frame}`);
  await page.locator('#frame', { hasText: new RegExp(`^${frame}$`) }).waitFor();
}

/** Waits until the page names the file, as opened or as refused. */
async function fileTaken(page, name) {
  await page.locator('#title, #notice').filter({ hasText: name }).first().waitFor({ state: 'attached' });
  return read(page, 'notice-text');
}

/** Picks files, of which the first is the main one, and gives the notice. */
export async function pick(page, ...files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open…')]);
  const mimeType = 'application/octet-stream';
  await chooser.setFiles(files.map(({ name, bytes }) => ({ name, mimeType, buffer: Buffer.from(bytes) })));
  return fileTaken(page, files[0].name);
}

/** Likewise, by a drop. */
export async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle(
    (contents) => {
      const transfer = new DataTransfer();
      for (const [name, text] of contents) {
        transfer.items.add(new File([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))], name));
      }
      return transfer;
    },
    files.map(({ name, bytes }) => [name, Buffer.from(bytes).toString('base64')]),
  );
  await page.dispatchEvent('#view', 'dragenter', { dataTransfer });
  assert.ok(await page.locator('#drop').isVisible());
  await page.dispatchEvent('#drop', 'drop', { dataTransfer });
  assert.ok(await page.locator('#drop').isHidden());
  await dataTransfer.dispose();
  return fileTaken(page, files[0].name);
}

/** Gives a function that sets the fingers on the screen. */
export async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...points) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
}
