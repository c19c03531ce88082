// Looking on while a golden scene runs.
import assert from 'node:assert/strict';
import { GOLDEN_SCENES, runScene } from './run-scenes.js';

export function length({ x, y, z }) {
  return Math.hypot(x, y, z);
}

/** Runs a scene, calling `look(world, step)` after each step. */
export function watch(name, look, workers = 1) {
  const scene = GOLDEN_SCENES.find((candidate) => candidate.name === name);
  return runScene(scene, { afterStep: look, workers });
}

/** The bodies for which each condition held after any step. */
export function findBodies(name, conditions) {
  const found = Object.fromEntries(Object.keys(conditions).map((key) => [key, new Set()]));
  watch(name, (world, step) => {
    for (const body of world.getBodies()) {
      for (const [key, holds] of Object.entries(conditions)) {
        if (holds(body, step)) found[key].add(body);
      }
    }
  });
  return found;
}

export function assertAtLeast(actual, least, what) {
  assert.ok(actual >= least, `${what}: ${actual}, expected at least ${least}`);
}

export function isTouching(body) {
  return body.getContactData().length > 0;
}
