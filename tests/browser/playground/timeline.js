// The timeline and its files, as a visitor uses them. tests/playground/timeline.test.js covers the timeline at length.
import assert from 'node:assert/strict';
import { Player, World } from 'cairn-physics';
import { AWKWARD_NAME } from '../../playground/models.js';
import { assertShowsGoldenHash, read, readNumber, saveScreenshot, stepBy } from '../site.js';
import { command, download, drop, flip, pick, pickScene, press, scrubTo } from './actions.js';

async function checkScrubbing(page) {
  await pickScene(page, 'rockfall');
  await stepBy(page, 150);
  await scrubTo(page, 111);
  await page.keyboard.press('b');
  assert.deepEqual([await read(page, 'mode'), await read(page, 'step-count')], ['Replay', '110']);
  await assertShowsGoldenHash(page, 'rockfall');

  await page.mouse.click(300, 380);
  assert.match(await read(page, 'notice-text'), /This is a replay/);
  await saveScreenshot(page, 'timeline');
  await stepBy(page, 60);
  assert.deepEqual([await read(page, 'mode'), await read(page, 'step-count')], ['Live', '170']);
  await assertShowsGoldenHash(page, 'rockfall');
}

async function checkRoundTrips(page) {
  const lastHash = await read(page, 'hash');
  await scrubTo(page, 130);
  const save = await download(page, 'save');
  const recording = await download(page, 'recording');
  assert.deepEqual([save.name, recording.name], ['rockfall-130.save', 'rockfall-0-170.cairn']);
  const player = new Player(recording.bytes);
  player.seekFrame(170);
  assert.deepEqual([player.getWorld().hash(), player.getDivergence()], [lastHash, null]);

  await pick(page, save);
  assert.deepEqual([await read(page, 'mode'), await read(page, 'step-count')], ['Live', '130']);
  await assertShowsGoldenHash(page, 'rockfall');
  await drop(page, recording);
  await scrubTo(page, 170);
  assert.equal(await read(page, 'hash'), lastHash);
  return { save: save.bytes, recording: recording.bytes };
}

async function checkBranching(page) {
  await pickScene(page, 'rockfall');
  await stepBy(page, 100);
  await scrubTo(page, 80);
  await press(page, 'Branch');
  assert.match(await read(page, 'notice-text'), /frame 80.*script/);
  const bodyCount = await readNumber(page, 'body-count');
  await page.mouse.click(550, 300);
  await stepBy(page, 5);
  assert.deepEqual([await readNumber(page, 'body-count'), await read(page, 'last-frame')], [bodyCount + 1, '85']);
}

async function checkRefusals(page, { save, recording }) {
  const damage = (bytes, at) => Uint8Array.from(bytes).with(at, bytes[at] ^ 1);
  const state = () => Promise.all(['hash', 'last-frame', 'description'].map((id) => read(page, id)));
  const before = await state();
  const files = [
    ['empty', [], /is empty/],
    [AWKWARD_NAME, Buffer.from('%PDF-1.7 and so on'), /nor a Cairn save or recording/],
    ['stub', save.subarray(0, 6), /cut short/],
    ['half.save', save.subarray(0, save.length / 2), /cut short/],
    ['flipped.save', damage(save, 500), /damaged/],
    ['flipped.cairn', damage(recording, 60), /damaged/],
  ];
  for (const [name, bytes, reason] of files) {
    await drop(page, { name, bytes });
    const notice = await read(page, 'notice-text');
    assert.ok(notice.startsWith(`“${name}” was not opened`), notice);
    assert.match(notice, reason);
    assert.deepEqual(await state(), before);
  }
  await saveScreenshot(page, 'file-refused');

  await drop(page, { name: 'crashed.cairn', bytes: recording.subarray(0, -30) });
  assert.match(await read(page, 'notice-text'), /cut short.*169 whole frames/);
  await scrubTo(page, 169);
  await assertShowsGoldenHash(page, 'rockfall');
}

async function checkForeignWorld(page) {
  const world = new World({ name: AWKWARD_NAME });
  world.startRecording();
  world.createBody({ position: [900, 0, 0] }).addShape({ type: 'plane' });
  for (let i = 0; i < 6; i++) {
    const body = world.createBody({
      type: 'dynamic',
      position: [900 + i, 1 + i, 0],
      name: i === 2 ? AWKWARD_NAME : '',
    });
    body.addShape({ type: 'box', halfExtents: [0.5, 0.5, 0.5] });
  }
  for (let i = 0; i < 5; i++) world.step(1 / 60);

  await pick(page, { name: `${AWKWARD_NAME}.cairn`, bytes: world.stopRecording() });
  await flip(page, 'Names');
  assert.equal(await read(page, 'labels'), AWKWARD_NAME);
  assert.equal(await read(page, 'title'), `${AWKWARD_NAME}.cairn`);
  assert.ok((await command(page, 'info')).includes(AWKWARD_NAME));
  assert.equal(await page.locator('b, i').count(), 0);
  await press(page, 'Play');
  await page.locator('#frame', { hasText: '5' }).waitFor();
  assert.deepEqual([await read(page, 'hash'), await read(page, 'pause')], [world.hash(), 'Play']);
  await saveScreenshot(page, 'file-opened');
  world.destroy();
}

export async function testTimeline(t, page) {
  await press(page, 'World');
  await page.selectOption('#workers', '2');
  let files;
  await t.test('scrubs back, and plays on into the present with its script', () => checkScrubbing(page));
  await t.test('downloads files, and opens them again', async () => (files = await checkRoundTrips(page)));
  await t.test('branches, so that a shot can change the past', () => checkBranching(page));
  await t.test('says what is wrong with a file, and loses nothing', () => checkRefusals(page, files));
  await t.test('finds the bodies of an unknown world, and shows names as text', () => checkForeignWorld(page));
}
