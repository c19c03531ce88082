// The 2D trials in Rapier, at its defaults. It is not installed with the project, so its objects have no types here.
import { FRICTION, TIME_STEP } from '../scenes/content.js';

/** @type {any} */
let Rapier;

/** @param {string} moduleUrl */
export async function start(moduleUrl) {
  Rapier = await import(moduleUrl);
  await Rapier.init();
}

/** @param {import('./trials-2d.js').Shape} shape */
function describeCollider(shape) {
  const { ColliderDesc } = Rapier;
  switch (shape.type) {
    case 'box':
      return ColliderDesc.cuboid(...shape.halfExtents);
    case 'circle':
      return ColliderDesc.ball(shape.radius);
    case 'capsule':
      return ColliderDesc.capsule(shape.halfHeight, shape.radius);
    case 'polygon':
      return ColliderDesc.convexHull(Float32Array.from(shape.points));
  }
}

/**
 * @param {import('./trials-2d.js').Trial} trial
 * @returns {import('./trials.js').Entrant}
 */
export function bodies2d({ walls, bodies }) {
  const world = new Rapier.World({ x: 0, y: -10 });
  world.timestep = TIME_STEP;
  /** @type {(motion: any, body: import('./trials-2d.js').Body) => any} */
  const add = (motion, { shape, position }) => {
    const body = world.createRigidBody(motion.setTranslation(...position));
    world.createCollider(describeCollider(shape).setFriction(FRICTION), body);
    return body;
  };
  for (const wall of walls) add(Rapier.RigidBodyDesc.fixed(), wall);
  const moving = bodies.map((body) => add(Rapier.RigidBodyDesc.dynamic().setCanSleep(false), body));
  return {
    step: () => world.step(),
    readPositions: () => moving.map((body) => body.translation()).map(({ x, y }) => [x, y]),
  };
}
