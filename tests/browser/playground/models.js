// Models that a visitor drops. tests/playground/model.test.js covers their files at length.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AWKWARD_NAME, file, PNG, ROOM, slab, toGlb, yard } from '../../playground/models.js';
import { BUILD } from '../../support/paths.js';
import { read, readNumber, saveScreenshot, stepBy } from '../site.js';
import { assertViewChanges, command, drop, flip, pick, pointOfView, positionOfWalker, shareOfView } from './actions.js';

const { json, bin } = slab();

function redShare(page) {
  return shareOfView(page, (red, green, blue) => red > 3 * green && red > 3 * blue);
}

async function checkWalking(page) {
  assert.equal(await pick(page, file('room.obj', ROOM)), '');
  await page.keyboard.down('w');
  await stepBy(page, 100);
  await page.keyboard.up('w');
  const { z } = await positionOfWalker(page);
  assert.ok(Math.abs(z + 4.7) < 0.05, `the wall should stop the character, who is at z = ${z}`);

  const bodyCount = await readNumber(page, 'body-count');
  await page.mouse.click(...(await pointOfView(page, 0.7, 0.6)));
  assert.equal(await readNumber(page, 'body-count'), bodyCount + 1);
  await assertViewChanges(page, () => flip(page, 'Model'), 'switching Model');
  await flip(page, 'Model');
}

async function checkFolder(page) {
  const folder = join(BUILD, 'sites', 'dropped');
  mkdirSync(join(folder, 'textures'), { recursive: true });
  const files = [file('slab.gltf', json), file('slab data.bin', bin), file('textures/red.png', PNG)];
  for (const { name, bytes } of files) writeFileSync(join(folder, name), bytes);

  const session = await page.context().newCDPSession(page);
  const [x, y] = await pointOfView(page, 0.5, 0.5);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x, y, data });
  await page.locator('#title', { hasText: 'dropped/slab.gltf' }).waitFor();
  assert.equal(await read(page, 'notice-text'), '');
  assert.ok((await redShare(page)) > 0.2, 'the slab should have its texture');
}

/** The addresses are the test's own server's, so a request for one would be seen. */
async function checkRefusals(page, url) {
  const state = () => Promise.all(['hash', 'last-frame', 'title'].map((id) => read(page, id)));
  const remote = slab({ bufferUri: `${url}far.bin`, imageUri: `${url}far.png` }).json;
  const requests = [];
  const record = (request) => requests.push(request.url());
  page.on('request', record);
  await stepBy(page, 5);
  const before = await state();
  const cases = [
    [file('remote.gltf', remote), /needs the file “http.*far.bin”/],
    [file('half.glb', toGlb(json, bin).subarray(0, 500)), /cut short/],
    [file('wild.obj', ROOM.replace('7 8', '7 <b>9')), /line 13, a face has “<b>9”/],
  ];
  for (const [bad, cause] of cases) {
    assert.match(await drop(page, bad), cause);
    assert.deepEqual(await state(), before);
  }
  assert.match(await drop(page, file('remote.glb', toGlb(remote, bin))), /far.png” is missing/);
  assert.equal(await redShare(page), 0);
  page.off('request', record);
  assert.deepEqual(requests, []);
}

async function checkNames(page) {
  const name = `${AWKWARD_NAME}.gltf`;
  const notice = await drop(page, file(name, yard()));
  assert.ok(notice.startsWith(`Node “${AWKWARD_NAME}”: `) && /friction/.test(notice), notice);
  await flip(page, 'Names');
  await stepBy(page, 60);
  assert.equal(await read(page, 'title'), name);
  assert.ok((await page.locator('#labels span').allTextContents()).includes(AWKWARD_NAME));
  await saveScreenshot(page, 'model');
  await flip(page, 'Names');

  const obj = file(`${AWKWARD_NAME}.obj`, `mtllib <i>.mtl\nusemtl <b>\n${ROOM}`);
  assert.match(await drop(page, obj, file('<i>.mtl', 'newmtl <b>\nmap_Kd <b>.png')), /“<b>.png” is missing/);
  assert.match(await command(page, 'info'), /^world/);
  assert.equal(await page.locator('b, i').count(), 0);
}

export async function testModels(t, page, url) {
  await t.test('walks and throws in a model', () => checkWalking(page));
  await t.test('opens a dropped folder, with its buffer and texture', () => checkFolder(page));
  await t.test('says what is wrong with a model, loses nothing, and fetches nothing', () => checkRefusals(page, url));
  await t.test("shows the plugin's notes, and every name as text", () => checkNames(page));
}
