// Starts the engine and the playground, and runs the frame loop.
import { init } from 'cairn-physics';
import { connectControls, findScene } from './controls.js';
import { element, showText } from './dom.js';
import { Playground } from './playground.js';

/** Two at least, so that any machine can show that the count changes no hash. */
const MIN_WORKERS_OFFERED = 2;
const MAX_WORKERS_OFFERED = 8;

/** @param {unknown} error */
function showFailure(error) {
  showText('failure', error instanceof Error ? error.message : String(error));
  element('failure', HTMLElement).hidden = false;
}

/** @param {Playground} playground */
function runFrames(playground) {
  let lastTime = performance.now();
  requestAnimationFrame(function onFrame(time) {
    requestAnimationFrame(onFrame);
    const seconds = Math.max(0, time - lastTime) / 1000;
    lastTime = time;
    try {
      playground.runFrame(seconds);
    } catch (error) {
      playground.pause(true);
      throw error;
    }
  });
}

async function start() {
  const cores = navigator.hardwareConcurrency;
  const wanted = Math.min(Math.max(cores, MIN_WORKERS_OFFERED), MAX_WORKERS_OFFERED);
  const { workers: available } = await init({ workers: wanted });
  // Half of the cores are left to the browser, and may be only the others' second threads.
  const inUse = Math.min(available, Math.ceil(cores / 2));

  const settings = new URLSearchParams(location.search);
  const scene = findScene(settings.get('scene'));
  const playground = new Playground(scene, inUse);
  playground.pause(settings.has('paused'));
  connectControls(playground, scene.name, { available, inUse });
  runFrames(playground);
}

addEventListener('error', (event) => showFailure(event.error ?? event.message));
addEventListener('unhandledrejection', (event) => showFailure(event.reason));
start();
