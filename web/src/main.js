// Starts the engine and the playground, and runs the frame loop.
import { init } from 'cairn-physics';
import { connectControls, findScene } from './controls.js';
import { runFrames, showFailures, workersToOffer } from './page.js';
import { Playground } from './playground.js';

async function start() {
  const cores = navigator.hardwareConcurrency;
  const { workers: available } = await init({ workers: workersToOffer() });
  // Half of the cores are left to the browser, and may be only the others' second threads.
  const inUse = Math.min(available, Math.ceil(cores / 2));

  const settings = new URLSearchParams(location.search);
  const scene = findScene(settings.get('scene'));
  const playground = new Playground(scene, inUse);
  playground.pause(settings.has('paused'));
  connectControls(playground, scene.name, { available, inUse });
  runFrames(playground);
}

showFailures();
start();
