// Runs the golden scenes in wasm. This file is loaded by browsers as well as by Node.
import { World } from 'cairn-physics';
import { GOLDEN_SCENES, traceLine } from '../../web/scenes/golden.js';
import { startScene } from '../../web/scenes/scene.js';

export { GOLDEN_SCENES };

/**
 * Returns the scene's lines of the trace, its recording, and how many loops the workers shared.
 * `afterStep(world, step)` is for looking on.
 */
export function runScene(scene, { workers = 1, afterStep, stepLimit = Infinity } = {}) {
  const world = new World({ workers });
  try {
    if (world.getWorkerCount() !== workers) throw new Error(`${world.getWorkerCount()} workers, not ${workers}`);
    world.startRecording();
    const stepScene = startScene(scene, world);
    const lines = [];
    let sharedLoops = 0;
    for (let step = 1; step <= Math.min(scene.goldenSteps, stepLimit); step++) {
      stepScene();
      lines.push(traceLine(scene, step, world));
      sharedLoops += world.getCounters().taskCount;
      afterStep?.(world, step);
    }
    return { lines, sharedLoops, recording: world.stopRecording() };
  } finally {
    world.destroy();
  }
}

export function runAllScenes(workers = 1) {
  const runs = GOLDEN_SCENES.map((scene) => runScene(scene, { workers }));
  return {
    lines: runs.flatMap((run) => run.lines),
    sharedLoops: runs.reduce((sum, run) => sum + run.sharedLoops, 0),
  };
}
