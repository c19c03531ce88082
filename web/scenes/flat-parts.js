// What 2D scenes are put together from. The playground shows them through the solids that stand for their shapes.
import { World } from 'cairn-physics/2d';

/** @import { Body, BodyOptions, ShapeOptions, WorldOptions } from 'cairn-physics/2d' */

/**
 * Makes a scene's empty world a 2D one, and returns its 2D face.
 * @param {import('cairn-physics').World} world
 * @param {WorldOptions} [options]
 */
export function flatten(world, options) {
  const blank = new World({ ...options, name: world.getName() });
  world.load(blank.save());
  blank.destroy();
  return World.from(world);
}

/**
 * @param {World} world
 * @param {ShapeOptions} shape
 * @param {number} color
 * @param {BodyOptions} [options]
 * @returns {Body} a dynamic one, by default
 */
export function addFlat(world, shape, color, options) {
  const body = world.createBody({ type: 'dynamic', ...options });
  body.addShape({ ...shape, customColor: color });
  return body;
}

/** @type {(halfX: number, halfY: number) => ShapeOptions} */
export const slab = (halfX, halfY) => ({ type: 'box', halfExtents: [halfX, halfY] });

/**
 * A scene's `follow`, for the body of this name.
 * @param {string} name
 */
export function following(name) {
  return (/** @type {import('cairn-physics').World} */ world) => {
    const body = world.getBodies().find((each) => each.getName() === name);
    return body && { position: body.getPosition() };
  };
}

/** For a shape that is only to be seen. */
export const INTANGIBLE = { filter: { maskBits: 0 } };
