// Every JavaScript example, copied out of the installed package and run against it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { WebSocket } from 'ws';
import { serveFiles } from '../support/file-server.js';
import { run } from '../support/programs.js';
import { VIEWPORT, visit } from './browser.js';
import { buildWithVite, startViteServer } from './bundlers.js';
import { INSTALLED, lendPackages, MANIFEST, PROJECT, readManifest } from './project.js';

const OPTIONS = { timeout: 300_000 };
const MIDDLE = [VIEWPORT.width / 2, VIEWPORT.height / 2];

/** Gives the copy only the packages that it asks for, which must be the versions that are tested. */
function copyExample(name) {
  const folder = join(PROJECT, name);
  cpSync(join(INSTALLED, 'examples', name), folder, { recursive: true });
  if (!existsSync(join(folder, 'package.json'))) return folder;

  const { dependencies, devDependencies } = readManifest(folder);
  const { [MANIFEST.name]: own, ...others } = { ...dependencies, ...devDependencies };
  assert.equal(own, `^${MANIFEST.version}`);
  for (const [other, range] of Object.entries(others)) assert.equal(range, MANIFEST.devDependencies[other], other);
  lendPackages(folder, Object.keys(others));
  return folder;
}

/** Starts a program that runs until the test ends, and gives the first line that it prints. */
async function startProgram(t, cwd, args, env) {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 2] });
  t.after(() => child.kill());
  for await (const line of createInterface({ input: child.stdout })) return line;
  assert.fail(`${args[0]} ended without a word`);
}

/** Runs in the page. Drawing in software is dear, so frames come only when asked for, each a second after the last. */
function holdFrames() {
  const realNow = performance.now.bind(performance);
  const callbacks = [];
  let skipped = 0;
  performance.now = () => realNow() + skipped;
  globalThis.requestAnimationFrame = (callback) => callbacks.push(callback);
  globalThis.drawFrame = async () => {
    while (callbacks.length === 0) await new Promise((resolve) => setTimeout(resolve, 20));
    skipped += 1000;
    for (const callback of callbacks.splice(0)) callback(performance.now());
    await new Promise((resolve) => setTimeout(resolve, 20));
  };
}

/** Opens an example, whose `<output>` says what is going on in numbers. A frame is the ten steps that `advance` allows. */
async function play(t, server, use) {
  t.after(() => server.close?.());
  const steer = async (page) => {
    const read = async () => (await page.textContent('output')).match(/\d+/g)?.map(Number) ?? [];
    const drawFrame = () => page.evaluate(() => globalThis.drawFrame());
    async function drawUntil(isDone) {
      do await drawFrame();
      while (!isDone(await read()));
      return read();
    }
    await use({ page, read, drawFrame, drawUntil, clickMiddle: () => page.mouse.click(...MIDDLE) });
  };
  await visit(t, server.url, steer, { prepare: holdFrames });
}

async function serveBuilt(name) {
  return serveFiles(await buildWithVite(copyExample(name)), { isolated: false });
}

export function testExamples() {
  test('three: the tower stands until a ball is thrown at it', OPTIONS, async (t) => {
    await play(t, await serveBuilt('three'), async ({ read, drawFrame, drawUntil, clickMiddle }) => {
      for (let i = 0; i < 4; i++) await drawFrame();
      assert.deepEqual(await read(), [192, 192]);
      await clickMiddle();
      await drawUntil(([standing]) => standing < 180);
    });
  });

  test('react-three-fiber: the button adds toys, and those that fall off are removed', OPTIONS, async (t) => {
    // As `npm start` serves it, since only there does StrictMode mount everything twice.
    const server = await startViteServer(copyExample('react-three-fiber'));
    await play(t, server, async ({ page, read, drawUntil }) => {
      assert.deepEqual(await read(), [24]);
      await page.dispatchEvent('button', 'click');
      await drawUntil(([toys]) => toys === 48);
      const [toys] = await drawUntil(([toys]) => toys < 48);
      assert.ok(toys > 24, `the table should hold most of them, but ${toys} are left`);
    });
  });

  test('worker: the pyramid falls asleep on every core, and a blast wakes it', OPTIONS, async (t) => {
    // The example's own configuration must bring the headers.
    await play(t, await startViteServer(copyExample('worker')), async ({ page, drawUntil, clickMiddle }) => {
      await page.waitForSelector('output:has-text("cubes")');
      const coreCount = await page.evaluate('navigator.hardwareConcurrency');
      const cubeCount = (14 * 15 * 29) / 6;
      assert.deepEqual(await drawUntil(([awake]) => awake === 0), [0, cubeCount, Math.min(coreCount, 64)]);
      await clickMiddle();
      await drawUntil(([awake]) => awake === cubeCount);
    });
  });

  test("server: one visitor's ball lands in a bin for all to see, and nonsense is refused", OPTIONS, async (t) => {
    const [url] = (await startProgram(t, copyExample('server'), ['server.js'], { PORT: '0' })).match(/http\S+/);
    await play(t, { url }, async ({ page, drawUntil, clickMiddle }) => {
      await page.waitForSelector('output:has-text("0 balls")');
      await clickMiddle();
      await drawUntil(([balls]) => balls === 1);

      const socket = new WebSocket(url.replace('http', 'ws'));
      t.after(() => socket.terminate());
      for await (const [message] of on(socket, 'message')) {
        // The floor is at 700, and a ball's radius is 10.
        if (JSON.parse(message).balls?.[0][1] === 690) break;
      }
      socket.send('left');
      const [code, reason] = await once(socket, 'close');
      assert.deepEqual([code, String(reason)], [1008, 'Send a number from 0 to 1.']);
    });
  });

  test("netcode: a client's frames have the server's hashes", OPTIONS, async (t) => {
    const cwd = copyExample('netcode');
    const [port] = (await startProgram(t, cwd, ['server.js', '--port', '0'])).match(/\d+/);
    const { stdout } = await run([process.execPath, 'client.js', '--port', port, '--frames', '30'], { cwd });
    assert.match(stdout, /^all 30 frames matched/m);
  });
}
