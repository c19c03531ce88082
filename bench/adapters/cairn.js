// Cairn in wasm, through its public wrapper and at its default settings.
import { createHull, init, World } from 'cairn-physics';
import { DENSITY, FRICTION, GRAVITY, TIME_STEP } from '../scenes.js';

/** @typedef {import('../scenes.js').Scene} Scene */

/**
 * @param {import('../scenes.js').Shape} shape
 * @returns {import('cairn-physics').ShapeOptions}
 */
function toShapeOptions(shape) {
  if (shape.type === 'mesh') throw new Error('Cairn has no meshes');
  const geometry = shape.type === 'hull' ? { type: shape.type, hull: createHull(shape.points) } : shape;
  return { ...geometry, friction: FRICTION, density: DENSITY };
}

function createWorld() {
  return new World({ gravity: [0, GRAVITY, 0], enableSleep: false });
}

/**
 * @param {World} world
 * @param {Scene} scene
 * @returns {import('../measure.js').Simulation}
 */
function createSimulation(world, scene) {
  if (scene.joints.length > 0) throw new Error('Cairn has no joints');
  const shapes = scene.shapes.map(toShapeOptions);
  /** @type {import('cairn-physics').Body[]} */
  const bodies = [];
  /** @type {import('cairn-physics').Snapshot | undefined} */
  let snapshot;

  return {
    populate() {
      for (const { shape, dynamic, position, rotation } of scene.bodies) {
        const body = world.createBody({ type: dynamic ? 'dynamic' : 'static', position, rotation });
        body.addShape(shapes[shape]);
        bodies.push(body);
      }
    },
    step: () => world.step(TIME_STEP),
    readPoses: (poses) => world.readPoses(bodies, poses),
    castRay(rays, offset) {
      const length = rays[offset + 6];
      const origin = [rays[offset], rays[offset + 1], rays[offset + 2]];
      const translation = [rays[offset + 3] * length, rays[offset + 4] * length, rays[offset + 5] * length];
      const hit = world.castRay(origin, translation);
      return hit ? hit.fraction * length : undefined;
    },
    snapshot() {
      snapshot = world.snapshot(snapshot);
    },
    restore: () => snapshot && world.restore(snapshot),
    readProfile: () => ({ ...world.getProfile() }),
    destroy: () => world.destroy(),
  };
}

/** @type {import('../measure.js').Adapter} */
export async function load(_moduleUrl, workers) {
  const started = await init({ workers });
  if (started.workers !== workers) throw new Error(`only ${started.workers} of ${workers} workers started`);
  return (scene) => createSimulation(createWorld(), scene);
}

/**
 * Runs a scene and returns its recording, which is how native builds get it.
 * @param {Scene} scene
 */
export async function record(scene) {
  await init();
  const world = createWorld();
  world.startRecording();
  const simulation = createSimulation(world, scene);
  simulation.populate();
  for (let i = 0; i < scene.steps; i++) simulation.step();
  const bytes = world.stopRecording();
  simulation.destroy();
  return bytes;
}
