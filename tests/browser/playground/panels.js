// The clock, the settings, the switches and the console.
import assert from 'node:assert/strict';
import { Player } from 'cairn-physics';
import { SWITCHES } from '../../../web/src/switches.js';
import { assertShowsGoldenHash, read, readNumber, saveScreenshot, stepBy } from '../site.js';
import { assertViewChanges, command, download, flip, inspect, pickScene, picture } from './actions.js';
import { pointOfView, press, scrubTo, shareOfView, start } from './actions.js';

async function checkPlayAndPause(page) {
  await stepBy(page, 20);
  const play = async () => {
    await press(page, 'Play');
    await page.locator('#step-count', { hasNotText: /^2\d$/ }).waitFor();
    await press(page, 'Pause');
  };
  await assertViewChanges(page, play, 'playing');

  const step = await readNumber(page, 'step-count');
  const paused = await picture(page);
  await page.waitForTimeout(200);
  assert.ok(paused.equals(await picture(page)), 'the picture changed during a pause');

  await press(page, 'Step');
  await page.keyboard.press('n');
  assert.equal(await readNumber(page, 'step-count'), step + 2);
  await press(page, 'Reset');
  assert.equal(await readNumber(page, 'step-count'), 0);
}

async function checkWorkers(page) {
  await pickScene(page, 'pile');
  for (const workers of ['2', '1']) {
    await page.selectOption('#workers', workers);
    await flip(page, 'Spatial hash broad phase');
    await stepBy(page, 40);
    assert.equal(await page.inputValue('#workers'), workers);
    await assertShowsGoldenHash(page, 'pile');
  }
  const total = await readNumber(page, 'step-time');
  const stages = (await page.locator('#stages dd').allTextContents()).map(Number);
  assert.ok(total > 0 && Math.abs(stages.reduce((sum, time) => sum + time) - total) < 0.04, `${stages} in ${total}`);
}

async function checkShot(page) {
  await pickScene(page, 'faraway');
  await stepBy(page, 70);
  const bodyCount = await readNumber(page, 'body-count');
  assert.equal(await readNumber(page, 'awake-count'), 0);
  await page.mouse.click(...(await pointOfView(page, 0.5, 0.5)));
  await stepBy(page, 25);
  assert.equal(await readNumber(page, 'body-count'), bodyCount + 1);
  assert.equal(await readNumber(page, 'awake-count'), bodyCount, 'the shot should wake all but the floor');
}

async function checkSettings(page) {
  const gravity = page.getByLabel('Gravity Y');
  const setGravity = async (text) => {
    await gravity.fill(text);
    await gravity.press('Enter');
    await gravity.blur();
  };
  await pickScene(page, 'tumble');
  await stepBy(page, 10);
  await setGravity('-2');
  await page.getByLabel('Sub-steps').fill('2');
  await stepBy(page, 10);
  const hash = await read(page, 'hash');
  const player = new Player((await download(page, 'recording')).bytes);
  player.seekFrame(20);
  assert.deepEqual([player.getWorld().hash(), player.getWorld().getGravity().y], [hash, -2]);

  await scrubTo(page, 5);
  assert.deepEqual([await gravity.inputValue(), await gravity.isDisabled()], ['-10', true]);
  assert.match(await command(page, 'gravity 0 0 0'), /the past cannot be changed/);
  await press(page, 'Reset');
  await setGravity('');
  assert.match(await read(page, 'notice-text'), /^Gravity was not changed: .*finite/);
  assert.equal(await gravity.inputValue(), '-2');
  await press(page, "Restore the scene's settings");
  await stepBy(page, 10);
  await assertShowsGoldenHash(page, 'tumble');
}

async function checkSwitches(page) {
  const scenes = { drawJoints: 'bridge', drawSoftBodies: 'flag' };
  await pickScene(page, 'machinery');
  await stepBy(page, 150);
  await flip(page, 'Shapes'); // which would hide what is inside them
  for (const [name, { label }] of Object.entries(SWITCHES)) {
    if (!name.startsWith('draw')) continue;
    if (scenes[name]) await pickScene(page, scenes[name]);
    await assertViewChanges(page, () => flip(page, label), `switching ${label}`);
    await flip(page, label);
  }
  await flip(page, 'Shapes');
  await assertViewChanges(page, () => flip(page, 'Shadows'), 'switching Shadows');
  await flip(page, 'Shadows');
}

async function checkLentSwitch(page) {
  const isOnIn = async (scene) => {
    await pickScene(page, scene);
    await read(page, 'hash');
    return page.getByLabel('Joints', { exact: true }).isChecked();
  };
  await command(page, 'debug off');
  assert.deepEqual([await isOnIn('tray'), await isOnIn('car'), await isOnIn('tray')], [false, true, false]);
  await flip(page, 'Joints');
  assert.deepEqual([await isOnIn('car'), await isOnIn('tray')], [true, true]);
  await command(page, 'debug off');
}

async function checkStates(page) {
  const asleep = () => shareOfView(page, (red, green, blue) => red > 1.1 * green && blue > 1.4 * green);
  await pickScene(page, 'faraway');
  await press(page, 'Draw');
  await page.getByLabel('Colour by state').check();
  assert.equal(await read(page, 'legend'), 'statickinematicawakeasleepbulletsensor');
  await stepBy(page, 70);
  assert.ok((await asleep()) > 0.01, 'the tower should sleep');
  await saveScreenshot(page, 'states');
  for (const frame of [69, 0, 3]) {
    await scrubTo(page, frame);
    assert.equal((await asleep()) > 0.01, (await readNumber(page, 'awake-count')) === 0, `at frame ${frame}`);
  }
  await page.getByLabel('Colour by state').uncheck();
}

async function checkConsole(page) {
  await pickScene(page, 'conveyors');
  const answers = [
    ['step 3', /^Paused at frame 3\.$/],
    ['info', /^world +conveyors\n[^]*gravity +0 -10 0\nstep +3,/],
    ['material cardboard', /friction +0.7,[^]*density +150 kg/],
    ['gravity 0 -1.62 0', /^Gravity is 0 -1.62 0 m/],
    ['DEBUG on', /^Drawing: shapes, model, state, contacts, joints\.$/],
    ['debug state', /^Drawing: shapes, model, contacts, joints\.$/],
    ['debug off', /^Drawing: shapes, model\.$/],
    ['pause', /^Playing\.$/],
    ['pause on', /^Paused/],
    ['help', /info[^]*gravity[^]*debug[^]*pause[^]*step[^]*material[^]*history/],
    ['history', /step 3\n\d+ {2}info/],
    ['gravity 0 1', /^Error: expected “gravity \[X Y Z\]”, got 2 arguments/],
    ['gravity 0 -9,8 0', /^Error: expected a number .* got “-9,8”/],
    ['gravity 0 1e99 0', /^Error: gravity/],
    ['step 1.5', /^Error: expected a whole number from 1 to 600/],
    ['pause maybe', /^Error: expected on or off/],
    ['debug on off', /^Error: .* The switches are shapes, /],
    ['material <b>felt</b>', /^Error: .*“<b>felt<\/b>”. The presets are concrete/],
    ['constructor', /^Error: there is no command “constructor”/],
  ];
  for (const [line, answer] of answers) assert.match(await command(page, line), answer);
  assert.equal(await inspect(page, (world) => world.getGravity().y), Math.fround(-1.62));
  assert.equal(await page.locator('b').count(), 0);
}

export async function testPanels(t, page, url) {
  await start(page, url, 'tumble');
  assert.equal(await page.evaluate(() => crossOriginIsolated), true);
  await t.test('plays, pauses, steps and resets', () => checkPlayAndPause(page));
  await t.test('changes its workers and broad phase in mid-run without changing a hash', () => checkWorkers(page));
  await t.test('shoots on a click', () => checkShot(page));
  await t.test('records a change of settings, keeps it through a reset, and undoes it', () => checkSettings(page));
  await t.test('draws what each switch asks for', () => checkSwitches(page));
  await t.test('draws joints in their scenes, and elsewhere on request', () => checkLentSwitch(page));
  await t.test('colours bodies by their state, in the past too', () => checkStates(page));
  await t.test('answers commands, and says what is wrong with bad ones', () => checkConsole(page));
}
