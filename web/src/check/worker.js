// One run of the check, off the page's thread. It is sent a request, and answers with reports.
import { init } from 'cairn-physics';
import traceUrl from '../../../tests/golden/trace.txt?url';
import { GOLDEN_SCENES, traceLines } from '../../scenes/golden.js';
import { messageOf } from '../page.js';
import { compareScene } from './compare.js';

/**
 * @typedef {import('./compare.js').Progress} Progress
 * @typedef {{ type: 'progress' | 'result', scene: string, progress: Progress }
 *   | { type: 'sceneFailure', scene: string, message: string }
 *   | { type: 'failure', message: string }
 *   | { type: 'end' }} Report
 */

const REPORT_INTERVAL_MS = 50;

/** @param {Report} report */
function send(report) {
  postMessage(report);
}

async function fetchTrace() {
  const response = await fetch(traceUrl);
  if (!response.ok) throw new Error(`The golden trace could not be fetched: the server answered ${response.status}.`);
  const trace = await response.text();
  // Some hosts answer for a missing file with a page, which must not pass for a fault of the browser's.
  if (!GOLDEN_SCENES.some(({ name }) => traceLines(trace, name).length > 0)) {
    throw new Error('The server sent something other than the golden trace.');
  }
  return trace;
}

/**
 * @param {import('../../scenes/scene.js').Scene} scene
 * @param {string} trace
 * @param {number} workers
 */
function checkScene(scene, trace, workers) {
  let progress;
  let reportTime = 0;
  try {
    for (progress of compareScene(scene, traceLines(trace, scene.name), workers)) {
      if (performance.now() < reportTime) continue;
      reportTime = performance.now() + REPORT_INTERVAL_MS;
      send({ type: 'progress', scene: scene.name, progress });
    }
    if (progress) send({ type: 'result', scene: scene.name, progress });
  } catch (error) {
    send({ type: 'sceneFailure', scene: scene.name, message: messageOf(error) });
  }
}

addEventListener('message', async (/** @type {MessageEvent<{ workers: number }>} */ { data }) => {
  try {
    const [{ workers }, trace] = await Promise.all([init({ workers: data.workers }), fetchTrace()]);
    for (const scene of GOLDEN_SCENES) checkScene(scene, trace, workers);
    send({ type: 'end' });
  } catch (error) {
    send({ type: 'failure', message: messageOf(error) });
  }
});
