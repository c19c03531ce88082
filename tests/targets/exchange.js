// Saves and recordings pass between a real browser and a native build. The golden trace says what must come of them.
import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { withPage } from '../browser/page.js';
import { readTrace } from '../golden/trace.js';
import { servePackage } from '../support/package-server.js';
import { run } from '../support/programs.js';
import { assertSameBytes, resumeNatively } from '../support/resume.js';
import { BUILDS, programOf, TARGETS_BUILD } from './builds.js';

/** `inBrowser(name, ...args)` calls a function of hosted/exchange.js. */
async function checkSaves(t, inBrowser) {
  const golden = readTrace('faraway').map((line) => line.split(' ')[2]);
  const { thrown, impact } = await inBrowser('saveThrowAndImpact');
  const stepsLeft = golden.length - impact.step;
  assert.ok(impact.step > thrown.step && stepsLeft >= 120);

  await t.test('a world saved in Chromium mid-impact goes on natively, bit for bit', async () => {
    const { hashes, end } = await inBrowser('resume', impact.bytes, stepsLeft);
    assert.equal(hashes.at(-1), golden.at(-1));
    assertSameBytes(await resumeNatively(impact.bytes, stepsLeft), end);
  });
  await t.test('a world saved natively mid-impact goes on in Chromium, bit for bit', async () => {
    const nativeImpact = await resumeNatively(thrown.bytes, impact.step - thrown.step);
    assertSameBytes(nativeImpact, impact.bytes);
    assert.deepEqual((await inBrowser('resume', nativeImpact, stepsLeft)).hashes, golden.slice(impact.step));
  });
}

async function checkRecording(inBrowser) {
  const { recording, sharedLoops } = await inBrowser('record', 'pile', 2);
  assert.ok(sharedLoops > 0, 'no loop was shared between workers');
  const file = join(TARGETS_BUILD, 'from-chromium.cairn');
  await mkdir(TARGETS_BUILD, { recursive: true });
  await writeFile(file, recording);
  const { stdout } = await run([await programOf(BUILDS.release), 'verify', file, '--workers', '1']);
  assert.match(stdout, new RegExp(`\\b${readTrace('pile').length} frames match`));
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
