// Saves and recordings pass between a real browser and a native build. The golden trace says what must come of them.
import assert from 'node:assert/strict';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withPage } from '../browser/page.js';
import { readTrace } from '../golden/trace.js';
import { servePackage } from '../support/package-server.js';
import { run } from '../support/programs.js';
import { BUILDS, programOf, TARGETS_BUILD } from './builds.js';

const FOLDER = join(TARGETS_BUILD, 'exchange');

async function writeInFolder(name, bytes) {
  await mkdir(FOLDER, { recursive: true });
  await writeFile(join(FOLDER, name), bytes);
  return join(FOLDER, name);
}

async function resumeNatively(bytes, stepCount) {
  const program = await programOf(BUILDS.release, 'resume', join('engine', 'examples', 'resume'));
  const end = join(FOLDER, 'end.save');
  const { stdout } = await run([program, await writeInFolder('start.save', bytes), `${stepCount}`, end]);
  return { hash: stdout.trim(), end: new Uint8Array(await readFile(end)) };
}

function assertSameBytes(actual, expected) {
  assert.equal(Buffer.compare(actual, expected), 0, 'the saves differ');
}

/** `inBrowser(name, ...args)` calls a function of hosted/exchange.js. */
async function checkSaves(t, inBrowser) {
  const golden = readTrace('faraway').map((line) => line.split(' ')[2]);
  const { thrown, impact } = await inBrowser('saveThrowAndImpact');
  const stepsLeft = golden.length - impact.step;
  assert.ok(impact.step > thrown.step && stepsLeft >= 120);

  await t.test('a world saved in Chromium mid-impact goes on natively, bit for bit', async () => {
    const { hash, end } = await resumeNatively(impact.bytes, stepsLeft);
    assert.equal(hash, golden.at(-1));
    assertSameBytes(end, (await inBrowser('resume', impact.bytes, stepsLeft)).end);
  });
  await t.test('a world saved natively mid-impact goes on in Chromium, bit for bit', async () => {
    const { end: nativeImpact } = await resumeNatively(thrown.bytes, impact.step - thrown.step);
    assertSameBytes(nativeImpact, impact.bytes);
    assert.deepEqual((await inBrowser('resume', nativeImpact, stepsLeft)).hashes, golden.slice(impact.step));
  });
}

async function checkRecording(inBrowser) {
  const { recording, sharedLoops } = await inBrowser('record', 'pile', 2);
  assert.ok(sharedLoops > 0, 'no loop was shared between workers');
  const file = await writeInFolder('pile.cairn', recording);
  const { stdout } = await run([await programOf(BUILDS.release), 'replay', file, '--workers', '1']);
  assert.match(stdout, new RegExp(`\\b${readTrace('pile').length} steps`));
}

function checkExchange(t) {
  const serve = () => servePackage({ isolated: true });
  return withPage(t, serve, async (page, url) => {
    const inBrowser = (...call) =>
      page.evaluate(
        async ([script, name, ...args]) => (await import(script))[name](...args),
        ['/tests/targets/hosted/exchange.js', ...call],
      );
    await page.goto(url);
    await inBrowser('init', { workers: 2 });
    await checkSaves(t, inBrowser);
    await t.test('a recording made in Chromium on two workers verifies natively on one', () =>
      checkRecording(inBrowser),
    );
  });
}

export const EXCHANGE_TARGETS = [
  {
    name: 'exchange',
    about: 'saves and recordings between Chromium and native',
    needs: ['cmake'],
    check: checkExchange,
  },
];
