// The colours, shapes and scenery that scenes are put together from.
import { cos, createHull, quatFromAxisAngle, sin } from 'cairn-physics';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').Body} Body
 * @typedef {import('cairn-physics').BodyOptions} BodyOptions
 * @typedef {import('cairn-physics').ShapeOptions} ShapeOptions
 * @typedef {ShapeOptions & import('cairn-physics').QueryGeometry} ConvexShape which a query can take as well
 * @typedef {import('./random.js').Random} Random
 */

export const FULL_TURN = 2 * Math.PI;

export const FLOOR_COLOR = 0x46526b;
export const SCENERY_COLOR = 0x66748f;
export const MACHINE_COLOR = 0xe8ecf2;
export const BRIGHT_COLORS = [0xf2695c, 0xf5a04c, 0xf4d06f, 0x62c9a5, 0x4fa8dc, 0x9a86e0];
export const STONE_COLORS = [0xe3c9a3, 0xd4ac7e, 0xc48e62, 0xeadfcb, 0xb3765a];

/**
 * The colour a fraction of the way through a list, blending neighbours.
 * @param {number[]} colors
 * @param {number} fraction from 0 to 1
 */
export function gradient(colors, fraction) {
  const place = fraction * (colors.length - 1);
  const index = Math.min(Math.floor(place), colors.length - 2);
  let color = 0;
  for (const shift of [16, 8, 0]) {
    const from = (colors[index] >> shift) & 0xff;
    const to = (colors[index + 1] >> shift) & 0xff;
    color |= Math.round(from + (to - from) * (place - index)) << shift;
  }
  return color;
}

/**
 * @param {number} halfX
 * @param {number} halfY
 * @param {number} halfZ
 * @returns {ConvexShape}
 */
export function box(halfX, halfY, halfZ) {
  return { type: 'box', halfExtents: [halfX, halfY, halfZ] };
}

/**
 * @param {number} radius
 * @returns {ConvexShape}
 */
export function sphere(radius) {
  return { type: 'sphere', radius };
}

/**
 * @param {number} radius
 * @param {number} halfHeight
 * @returns {ConvexShape}
 */
export function capsule(radius, halfHeight) {
  return { type: 'capsule', radius, halfHeight };
}

/**
 * @param {number} radius
 * @param {number} halfHeight
 * @returns {ConvexShape}
 */
export function cylinder(radius, halfHeight) {
  return { type: 'cylinder', radius, halfHeight };
}

/**
 * @param {number} radius
 * @param {number} halfHeight
 * @returns {ConvexShape}
 */
export function cone(radius, halfHeight) {
  return { type: 'cone', radius, halfHeight };
}

/**
 * The hull of points scattered through a cube, many of which fall inside it.
 * @param {Random} random
 * @param {number} reach half the cube's side
 * @returns {ShapeOptions}
 */
export function rock(random, reach, pointCount = 20) {
  return { type: 'hull', hull: createHull(Array.from({ length: pointCount }, () => random.vector(reach))) };
}

/**
 * A prism along Y. Its caps have many coplanar points, which the hull builder must merge into one face.
 * @param {number} radius
 * @param {number} halfHeight
 * @param {number} sides
 * @returns {ShapeOptions}
 */
export function prism(radius, halfHeight, sides) {
  const points = [];
  for (let side = 0; side < sides; side++) {
    const angle = (FULL_TURN * side) / sides;
    points.push(onCircle(radius, angle, -halfHeight), onCircle(radius, angle, halfHeight));
  }
  return { type: 'hull', hull: createHull(points) };
}

/**
 * A box, a ball, a capsule and a rock, each about `size` from its middle to its surface.
 * @param {Random} random
 * @param {number} size
 */
export function assortment(random, size) {
  return [box(size, size, size), sphere(1.1 * size), capsule(0.7 * size, 0.7 * size), rock(random, 1.3 * size, 14)];
}

/**
 * The point that (radius, height, 0) reaches when turned about Y.
 * @param {number} radius
 * @param {number} angle
 * @param {number} height
 */
export function onCircle(radius, angle, height) {
  return [radius * cos(angle), height, -radius * sin(angle)];
}

/** @param {number} angle */
export function turnAboutX(angle) {
  return quatFromAxisAngle([1, 0, 0], angle);
}

/** @param {number} angle */
export function turnAboutY(angle) {
  return quatFromAxisAngle([0, 1, 0], angle);
}

/** @param {number} angle */
export function turnAboutZ(angle) {
  return quatFromAxisAngle([0, 0, 1], angle);
}

/**
 * Adds a body, dynamic unless its options say otherwise, whose shapes share one colour.
 * @param {World} world
 * @param {ShapeOptions | ShapeOptions[]} shapes
 * @param {BodyOptions & { color?: number }} options with no colour, the engine colours the body by its state
 */
export function addBody(world, shapes, { color = 0, ...options }) {
  const body = world.createBody({ type: 'dynamic', ...options });
  for (const shape of [shapes].flat()) body.addShape({ ...shape, customColor: color });
  return body;
}

/**
 * Adds a static body, and returns its first shape.
 * @param {World} world
 * @param {ShapeOptions | ShapeOptions[]} shapes
 * @param {BodyOptions & { color?: number }} [options]
 */
export function addScenery(world, shapes, options) {
  return addBody(world, shapes, { type: 'static', color: SCENERY_COLOR, ...options }).getShapes()[0];
}

/**
 * Changes a shape's colour, and nothing else of its surface.
 * @param {import('cairn-physics').Shape} shape
 * @param {number} color
 */
export function paint(shape, color) {
  const surface = shape.getSurfaceMaterial();
  if (surface.customColor !== color) shape.setSurfaceMaterial({ ...surface, customColor: color });
}

/**
 * Adds a square slab.
 * @param {World} world
 * @param {number} halfWidth
 * @param {number[]} top the middle of its upper face
 */
export function addFloor(world, halfWidth, [x, y, z] = [0, 0, 0]) {
  const position = [x, y - 0.5, z];
  return addBody(world, box(halfWidth, 0.5, halfWidth), { type: 'static', position, color: FLOOR_COLOR });
}

/**
 * The four walls of a square pen, standing on their body's origin.
 * @param {number} halfWidth inside
 * @param {number} height
 * @param {number} thickness
 * @returns {ShapeOptions[]}
 */
export function penWalls(halfWidth, height, thickness) {
  const offset = halfWidth + thickness / 2;
  return [-offset, offset].flatMap((side) => [
    { ...box(thickness / 2, height / 2, halfWidth + thickness), position: [side, height / 2, 0] },
    { ...box(halfWidth, height / 2, thickness / 2), position: [0, height / 2, side] },
  ]);
}

/**
 * Adds a round wall of straight pieces about the origin.
 * @param {World} world
 * @param {number} radius to the middle of each piece
 * @param {number} height
 */
export function addRing(world, radius, height) {
  const pieceCount = 24;
  const halfAngle = Math.PI / pieceCount;
  const piece = box(0.3, height / 2, (radius * sin(halfAngle)) / cos(halfAngle));
  for (let i = 0; i < pieceCount; i++) {
    const angle = 2 * halfAngle * i;
    const position = onCircle(radius, angle, height / 2);
    addBody(world, piece, { type: 'static', position, rotation: turnAboutY(angle), color: SCENERY_COLOR });
  }
}

/**
 * The points of a square lattice centred on the Y axis, layer upon layer.
 * @param {{ side: number, layers: number, spacing: number, bottom: number }} size
 */
export function* lattice({ side, layers, spacing, bottom }) {
  const middle = (side - 1) / 2;
  for (let layer = 0; layer < layers; layer++) {
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        yield { layer, position: [(column - middle) * spacing, bottom + layer * spacing, (row - middle) * spacing] };
      }
    }
  }
}

/** Keeps the newest few bodies given to it, and destroys the rest. */
export class BodyQueue {
  /** @type {Body[]} */
  #bodies = [];
  #capacity;

  /** @param {number} capacity */
  constructor(capacity) {
    this.#capacity = capacity;
  }

  /** @param {Body} body */
  add(body) {
    this.#bodies.push(body);
    if (this.#bodies.length <= this.#capacity) return;
    const [oldest] = this.#bodies.splice(0, 1);
    if (oldest.isValid()) oldest.destroy();
  }
}
