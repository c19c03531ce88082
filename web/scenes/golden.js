// The scenes of the golden trace, and what the trace says of each step.
import { SCENES } from './index.js';

export const GOLDEN_SCENES = SCENES.filter((scene) => scene.goldenSteps);

/**
 * @param {import('./scene.js').Scene} scene
 * @param {number} step counting from 1
 * @param {import('cairn-physics').World} world which has been recording since it was empty
 */
export function traceLine(scene, step, world) {
  return `${scene.name} ${step} ${world.hash()} ${world.getRecordingDigest()}`;
}

/**
 * The lines of one scene, or of all.
 * @param {string} trace the file's text
 * @param {string} [sceneName]
 */
export function traceLines(trace, sceneName) {
  const steps = trace.split(/\r?\n/).filter((line) => line !== '' && !line.startsWith('#'));
  return sceneName ? steps.filter((line) => line.startsWith(`${sceneName} `)) : steps;
}
