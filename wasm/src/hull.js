// Convex hulls: immutable geometry that any number of shapes and worlds can share.
import * as c from '../../dist/engine.js';
import { limitPoints, points as pointSpan } from './bridge/arrays.js';
import { begin, enter, finish, mustBe } from './bridge/call.js';
import { INTERNAL, notConstructible } from './bridge/internal.js';
import { i32 } from './bridge/memory.js';
import { checkOptions, optionTable } from './bridge/options.js';
import { addressOf, Resource } from './bridge/resource.js';
import { withTemporaries } from './bridge/temporaries.js';
import { hexDigits, integer, number, readList } from './bridge/values.js';
import { readVec3, resultOf, vec3 } from './bridge/vectors.js';

/** @import { Points } from './bridge/arrays.js' */
/** @import { Vec3, Vec3Like, Vec3Out } from './bridge/vectors.js' */

/** A convex hull. Shapes keep what they need of it, so it may be dropped or disposed of at any time. */
export class Hull extends Resource {
  /**
   * Not for users: see createHull().
   * @param {unknown} key
   * @param {number} address Of a hull whose reference this takes over.
   * @internal
   */
  constructor(key, address) {
    if (key !== INTERNAL) throw notConstructible(new.target);
    super(address, c.cairn_destroy_hull);
  }

  /** How many vertices it kept. */
  getVertexCount() {
    return finish(c.cairn_hull_get_vertex_count(this.#begin('getVertexCount')));
  }

  /**
   * One vertex, numbered from 0.
   * @template {Vec3Out} [T=Vec3]
   * @param {number} index
   * @param {T} [out]
   */
  getVertex(index, out) {
    return readVec3(resultOf(c.VEC3, c.cairn_hull_get_vertex, this.#begin('getVertex'), integer(index, 'index')), out);
  }

  /** Every vertex, three numbers each. */
  getVertices() {
    return readVertices(this.#begin('getVertices'));
  }

  /** How many faces it has, once coplanar ones are merged. */
  getFaceCount() {
    return finish(c.cairn_hull_get_face_count(this.#begin('getFaceCount')));
  }

  /**
   * A face's vertex indices, anticlockwise from outside.
   * @param {number} face
   */
  getFace(face) {
    return readFace(this.#begin('getFace'), integer(face, 'face'));
  }

  /** Every face, as getFace() gives it. */
  getFaces() {
    return readFaces(this.#begin('getFaces'));
  }

  /** m^3 */
  getVolume() {
    return finish(c.cairn_hull_get_volume(this.#begin('getVolume')));
  }

  /**
   * The centre of its volume.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getCentroid(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_hull_get_centroid, this.#begin('getCentroid')), out);
  }

  /** 16 hex digits, equal for equal hulls on every target. */
  getHash() {
    return hexDigits(finish(c.cairn_hull_get_hash(this.#begin('getHash'))));
  }

  /** @param {string} call */
  #begin(call) {
    begin(call);
    return addressOf(this, 'the hull');
  }
}

/** @param {number} hull */
export function readVertices(hull) {
  const count = c.cairn_hull_get_vertex_count(hull);
  const vertices = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    readVec3(resultOf(c.VEC3, c.cairn_hull_get_vertex, hull, i), vertices.subarray(3 * i));
  }
  return vertices;
}

/**
 * @param {number} hull
 * @param {number} face
 */
function readFace(hull, face) {
  return readList(
    (indices, capacity) => c.cairn_hull_get_face(hull, face, indices, capacity),
    Int32Array.BYTES_PER_ELEMENT,
    (address) => i32[address >> 2],
  );
}

/** @param {number} hull */
export function readFaces(hull) {
  return Array.from({ length: c.cairn_hull_get_face_count(hull) }, (_, face) => readFace(hull, face));
}

const HULL_OPTIONS = optionTable({ maxVertices: null });

/**
 * The convex hull of any points, with coplanar faces merged. Refuses points that enclose no volume.
 * @param {Points} points
 * @param {{ maxVertices?: number }} [options] Past `maxVertices` (4 to 128, the default), the vertices that add least
 *   are left out.
 */
export function createHull(points, options = {}) {
  enter('createHull');
  checkOptions(HULL_OPTIONS, options);
  const { maxVertices = c.CAIRN_MAX_HULL_VERTICES } = options;
  integer(maxVertices, 'maxVertices');
  limitPoints(points, c.CAIRN_MAX_HULL_POINTS, 'points');

  return withTemporaries((temporaries) => {
    const { address, count } = pointSpan(temporaries, points, 'points');
    return new Hull(INTERNAL, finish(c.cairn_create_hull(address, count, maxVertices)));
  });
}

/**
 * A box as a hull, from half extents. A `box` shape needs no hull and collides faster.
 * @param {number} halfX
 * @param {number} halfY
 * @param {number} halfZ
 */
export function makeBoxHull(halfX, halfY, halfZ) {
  enter('makeBoxHull');
  const hull = c.cairn_make_box_hull(number(halfX, 'halfX'), number(halfY, 'halfY'), number(halfZ, 'halfZ'));
  return new Hull(INTERNAL, finish(hull));
}

/**
 * A cube as a hull. A shape of type `'box'` needs none, and collides faster.
 * @param {number} halfExtent
 */
export function makeCubeHull(halfExtent) {
  enter('makeCubeHull');
  return new Hull(INTERNAL, finish(c.cairn_make_cube_hull(number(halfExtent, 'halfExtent'))));
}

/**
 * A box as a hull, with its centre away from the origin.
 * @param {number} halfX
 * @param {number} halfY
 * @param {number} halfZ
 * @param {Vec3Like} offset
 */
export function makeOffsetBoxHull(halfX, halfY, halfZ, offset) {
  enter('makeOffsetBoxHull');
  const hull = c.cairn_make_offset_box_hull(
    number(halfX, 'halfX'),
    number(halfY, 'halfY'),
    number(halfZ, 'halfZ'),
    vec3(offset, 'offset'),
  );
  return new Hull(INTERNAL, finish(hull));
}

const DEFAULT_SIDES = 16;
const LARGEST_VARIANT = 2 ** 32 - 1;

/**
 * A prism along Y. A `cylinder` shape needs no hull and rolls better.
 * @param {number} radius
 * @param {number} halfHeight
 * @param {number} [sides] 3 to 64.
 */
export function createCylinder(radius, halfHeight, sides = DEFAULT_SIDES) {
  enter('createCylinder');
  const hull = c.cairn_create_cylinder(
    number(radius, 'radius'),
    number(halfHeight, 'halfHeight'),
    integer(sides, 'sides'),
  );
  return new Hull(INTERNAL, finish(hull));
}

/**
 * A pyramid along Y. A `cone` shape needs no hull and rolls better.
 * @param {number} radius
 * @param {number} halfHeight
 * @param {number} [sides] 3 to 64.
 */
export function createCone(radius, halfHeight, sides = DEFAULT_SIDES) {
  enter('createCone');
  const hull = c.cairn_create_cone(number(radius, 'radius'), number(halfHeight, 'halfHeight'), integer(sides, 'sides'));
  return new Hull(INTERNAL, finish(hull));
}

/**
 * An irregular hull that fits within `radius`.
 * @param {number} radius
 * @param {number} [variant] Each is another rock, the same on every target.
 */
export function createRock(radius, variant = 0) {
  enter('createRock');
  if (number(variant, 'variant') >>> 0 !== variant)
    throw mustBe('variant', `an integer from 0 to ${LARGEST_VARIANT}`, variant);
  return new Hull(INTERNAL, finish(c.cairn_create_rock(number(radius, 'radius'), variant)));
}
