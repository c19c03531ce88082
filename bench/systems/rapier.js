// The cloth trial in Rapier, at its default settings.
import { createSimulation, createWorld, toObject } from '../adapters/rapier.js';
import { toPoints } from '../scenes/vectors.js';
import { CLOTH_MASS } from './trials.js';

/** @type {any} */
let Rapier;

/** @param {string} moduleUrl */
export async function start(moduleUrl) {
  Rapier = (await import(moduleUrl)).default;
  await Rapier.init();
}

/**
 * @param {import('./trials.js').Hang} trial
 * @returns {import('./trials.js').Entrant}
 */
export function cloth({ scene, starts, side, spacing }) {
  const world = createWorld(Rapier);
  createSimulation(Rapier, world, scene).populate();
  // Its particles are numbered along the second direction first.
  const strides = [toObject([0, 0, spacing]), toObject([spacing, 0, 0])];
  const description = Rapier.SoftBodyDesc.cloth(toObject(starts[0]), ...strides, side, side)
    .setMass(CLOTH_MASS)
    .setPinnedParticles([...starts.keys()].slice(0, side))
    .setCanSleep(false);
  const sheet = world.createSoftBody(description);
  return { step: () => world.step(), readPositions: () => toPoints(sheet.particlePositions()) };
}
