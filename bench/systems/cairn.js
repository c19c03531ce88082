// The trials in Cairn, at its default settings unless a trial names one.
import { createSimulation, createWorld } from '../adapters/cairn.js';
import { TIME_STEP } from '../scenes/content.js';
import { toPoints } from '../scenes/vectors.js';
import { CHARACTER, CLOTH_MASS, THROTTLE } from './trials.js';

/** @import { Drive, Entrant, Hang, Trial, Walk } from './trials.js' */

export { load as start } from '../adapters/cairn.js';

/** @param {Trial} trial */
function setStage({ scene }) {
  const world = createWorld();
  createSimulation(world, scene).populate();
  return world;
}

/** @param {{ getPosition(): import('cairn-physics').Vec3 }[]} things */
function positionsOf(things) {
  return things.map((thing) => thing.getPosition()).map(({ x, y, z }) => [x, y, z]);
}

/**
 * @param {Walk} trial
 * @returns {Entrant}
 */
export function characters(trial) {
  const world = setStage(trial);
  const walkers = trial.starts.map((position) => world.createCharacter({ ...CHARACTER, position }));
  const velocity = { x: 0, y: 0, z: 0 };
  return {
    step(step) {
      let next = 2 * step * walkers.length;
      for (const walker of walkers) {
        velocity.x = trial.velocities[next++];
        velocity.z = trial.velocities[next++];
        walker.move(velocity);
      }
      world.step(TIME_STEP);
    },
    readPositions: () => positionsOf(walkers),
  };
}

/**
 * @param {Drive} trial
 * @returns {Entrant}
 */
export function cars(trial) {
  const world = setStage(trial);
  const vehicles = trial.starts.map((position) => world.createVehicle({ preset: 'car', position }));
  return {
    step() {
      for (let i = 0; i < vehicles.length; i++) vehicles[i].setInput({ throttle: THROTTLE, steer: trial.steers[i] });
      world.step(TIME_STEP);
    },
    readPositions: () => positionsOf(vehicles.map(({ chassis }) => chassis)),
  };
}

/**
 * @param {Hang} trial
 * @returns {Entrant}
 */
export function cloth(trial) {
  const { side, spacing, starts, subSteps } = trial;
  const world = setStage(trial);
  const sheet = world.createCloth({
    countX: side,
    countZ: side,
    spacing,
    mass: CLOTH_MASS,
    origin: starts[0],
    subSteps,
  });
  for (let i = 0; i < side; i++) sheet.pin(i, starts[i]);
  return { step: () => world.step(TIME_STEP), readPositions: () => toPoints(sheet.getPositions()) };
}
