// Runs a scene and holds each of its steps to the golden trace.
import { World } from 'cairn-physics';
import { traceLine } from '../../scenes/golden.js';
import { startScene } from '../../scenes/scene.js';

/**
 * How far a scene has got. A line is empty where the scene or the trace has ended before the other.
 * @typedef {object} Progress
 * @property {number} step
 * @property {string} golden the trace's line for that step
 * @property {string} actual this run's
 * @property {number} workers that the world stepped on
 */

/**
 * Yields after each step, and stops after the first that differs.
 * @param {import('../../scenes/scene.js').Scene} scene
 * @param {string[]} lines the scene's, from the trace
 * @param {number} workers
 * @returns {Generator<Progress>}
 */
export function* compareScene(scene, lines, workers) {
  const world = new World({ workers });
  try {
    world.startRecording();
    const stepScene = startScene(scene, world);
    const stepCount = scene.goldenSteps ?? 0;
    for (let step = 1; step <= Math.max(stepCount, lines.length); step++) {
      stepScene();
      const golden = lines[step - 1] ?? '';
      const actual = step <= stepCount ? traceLine(scene, step, world) : '';
      yield { step, golden, actual, workers: world.getWorkerCount() };
      if (actual !== golden) return;
    }
  } finally {
    world.destroy();
  }
}
