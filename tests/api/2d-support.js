// Small scenes for the tests of 2D worlds.
import { init, World } from 'cairn-physics/2d';

await init();

export const SQUARE = { type: 'box', halfExtents: [0.5, 0.5] };
export const DISC = { type: 'circle', radius: 0.5 };
export const NO_GRAVITY = { gravity: [0, 0] };

/** A world that is validated and destroyed when the test ends. */
export function createPlane(t, options) {
  const world = new World(options);
  t.after(() => {
    world.validate();
    world.destroy();
  });
  return world;
}

export function add(world, shape, position, options) {
  return world
    .createBody({ type: 'dynamic', position, ...options })
    .addShape(shape)
    .getBody();
}

export function fix(world, shape, position = [0, 0], options = {}) {
  return add(world, shape, position, { type: 'static', ...options });
}

/** Its top is at y = 0. */
export function addFloor(world, options) {
  return fix(world, { type: 'box', halfExtents: [100, 1], ...options }, [0, -1]);
}
