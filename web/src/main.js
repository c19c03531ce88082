// Starts the engine and the playground, connects the page to it, and runs the frame loop.
import { init } from 'cairn-physics';
import { connectConsole } from './console/panel.js';
import { connectOpening } from './opening.js';
import { runFrames, showFailures, workersToOffer } from './page.js';
import { connectDrawing } from './panels/drawing.js';
import { connectScenes, sceneOfAddress } from './panels/scenes.js';
import { connectSource } from './panels/source.js';
import { connectStats } from './panels/stats.js';
import { connectTabs } from './panels/tabs.js';
import { connectWorld } from './panels/world.js';
import { Playground } from './playground.js';
import { connectPointer } from './pointer.js';
import { connectShortcuts } from './shortcuts.js';
import { connectTimeline } from './timeline/controls.js';
import { connectTouch } from './touch.js';

async function start() {
  connectTabs();
  const { workers: available } = await init({ workers: workersToOffer() });
  // Half of the cores are left to the browser, and may be only the others' second threads.
  const inUse = Math.min(available, Math.ceil(navigator.hardwareConcurrency / 2));

  const playground = new Playground(sceneOfAddress(), inUse);
  playground.pause(new URLSearchParams(location.search).has('paused'));
  connectScenes(playground);
  connectStats(playground);
  connectWorld(playground, available);
  connectDrawing(playground);
  connectSource(playground);
  connectConsole(playground);
  connectTimeline(playground);
  connectOpening(playground);
  connectPointer(playground);
  connectTouch(playground);
  connectShortcuts(playground);
  playground.dispatchEvent(new Event('open')); // nothing was listening for the first scene
  runFrames(playground);
}

showFailures();
start();
