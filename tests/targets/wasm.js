// WebAssembly targets. Each host runs the scenes' own JavaScript, so its arithmetic is under test along with the engine's.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { withPage } from '../browser/page.js';
import { assertMatchesTrace } from '../golden/trace.js';
import { findFirefox, MISSING_FIREFOX, withFirefox } from '../support/firefox.js';
import { servePackage } from '../support/package-server.js';
import { ROOT } from '../support/paths.js';
import { run, skipOrFail } from '../support/programs.js';
import { TARGETS_BUILD } from './builds.js';

const HOSTED = join(ROOT, 'tests', 'targets', 'hosted');
const BUNDLE = join(TARGETS_BUILD, 'bundle');
const JOB_TIMEOUT_MS = 900_000;

/** The scene that is sure to be large enough for workers to share. */
const CROWDED_SCENE = 'pile';

let bundling;

/** Bundles the scripts of the hosts that cannot resolve the package's name. */
function bundle() {
  const entry = { worker: join(HOSTED, 'worker.js'), jsc: join(HOSTED, 'jsc.js') };
  const build = { outDir: BUNDLE, emptyOutDir: true, minify: false, lib: { entry, formats: ['es'] } };
  bundling ??= import('vite').then((vite) => vite.build({ root: ROOT, configFile: false, logLevel: 'error', build }));
  return bundling;
}

function checkReport({ scenes, workerCounts }, text) {
  const { error, runs } = JSON.parse(text);
  assert.ifError(error);
  for (const [i, workers] of workerCounts.entries()) {
    for (const [j, name] of scenes.entries()) {
      const { lines, sharedLoops } = runs[i][j];
      assertMatchesTrace(lines, name, `The run on ${workers} workers`);
      if (workers > 1 && name === CROWDED_SCENE) assert.ok(sharedLoops > 0, 'no loop was shared between workers');
    }
  }
}

async function checkInNode(t, job) {
  const command = [process.execPath, join(HOSTED, 'node.js'), JSON.stringify(job)];
  checkReport(job, (await run(command, { timeout: JOB_TIMEOUT_MS })).stdout);
}

async function checkInJsc(t, job) {
  await bundle();
  const command = ['jsc', '-m', join(BUNDLE, 'jsc.js'), '--', JSON.stringify(job)];
  checkReport(job, (await run(command, { timeout: JOB_TIMEOUT_MS })).stdout);
}

/** A page that does the job. Only one that needs threads is cross-origin isolated. */
function jobPage(job) {
  let onReport;
  const report = new Promise((resolve) => (onReport = resolve));
  const isolated = job.workerCounts.some((workers) => workers > 1);
  return {
    query: `?${new URLSearchParams({ job: JSON.stringify(job) })}`,
    serve: () => servePackage({ isolated, script: '/tests/targets/hosted/page.js', onReport }),
    report,
  };
}

async function checkInChromium(t, job) {
  const { query, serve, report } = jobPage(job);
  await withPage(t, serve, async (page, url) => {
    await page.goto(url + query, { waitUntil: 'commit' });
    checkReport(job, await report);
  });
}

async function checkInChromiumWorker(t, job) {
  await bundle();
  await checkInChromium(t, { ...job, inWorker: true });
}

async function checkInFirefox(t, job) {
  if (!findFirefox()) return skipOrFail(t, MISSING_FIREFOX);
  const { query, serve, report } = jobPage(job);
  const server = await serve();
  t.after(() => server.close());
  checkReport(job, await withFirefox(t, server.url + query, report));
}

/** The single-thread build, and then the threaded one at each of `threadedCounts`. */
function target(name, about, checkIn, threadedCounts, needs) {
  async function check(t, scenes) {
    const options = { timeout: JOB_TIMEOUT_MS };
    await t.test('single-thread build', options, (t) => checkIn(t, { scenes, workerCounts: [1] }));
    if (threadedCounts.length === 0) return;
    await t.test(`threaded build, workers: ${threadedCounts.join(', ')}`, options, (t) =>
      checkIn(t, { scenes, workerCounts: threadedCounts }),
    );
  }
  return { name, about, needs, check };
}

export const WASM_TARGETS = [
  target('node', 'wasm in Node', checkInNode, [1, 2, 5]),
  target('chromium', "wasm on Chromium's main thread", checkInChromium, [5]),
  target('chromium-worker', 'wasm inside a worker in Chromium', checkInChromiumWorker, [2]),
  target('firefox', 'wasm in Firefox', checkInFirefox, [2]),
  target('jsc', "wasm in JavaScriptCore, Safari's engine", checkInJsc, [], ['jsc']),
];
