// The 2D trials in Cairn, at its defaults.
import { FRICTION, TIME_STEP } from '../scenes/content.js';

/** @type {typeof import('cairn-physics/2d')} */
let Cairn;

/** @param {string} moduleUrl */
export async function start(moduleUrl) {
  Cairn = await import(moduleUrl);
  await Cairn.init();
}

/**
 * @param {import('./trials-2d.js').Trial} trial
 * @returns {import('./trials.js').Entrant}
 */
export function bodies2d({ walls, bodies }) {
  const world = new Cairn.World({ gravity: [0, -10], enableSleep: false });
  /** @type {(type: 'static' | 'dynamic', body: import('./trials-2d.js').Body) => import('cairn-physics/2d').Body} */
  const add = (type, { shape, position }) =>
    world
      .createBody({ type, position })
      .addShape({ ...shape, friction: FRICTION })
      .getBody();
  for (const wall of walls) add('static', wall);
  const moving = bodies.map((body) => add('dynamic', body));
  return { step: () => world.step(TIME_STEP), readPositions: () => moving.map((body) => body.getPosition([0, 0])) };
}
