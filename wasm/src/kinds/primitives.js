// The kinds of geometry that a few numbers describe. Their placement and scale are worked into those numbers.
import * as c from '../../../dist/engine.js';
import { mustBe, refusal } from '../bridge/call.js';
import { f32 } from '../bridge/memory.js';
import { number } from '../bridge/values.js';
import { readQuat, readVec3, writeQuat, writeVec3 } from '../bridge/vectors.js';
import { boundedVector, dot, isPlaced, place, placementOf, rotate, SCALE_TOLERANCE, scaleOf } from './placement.js';
import { times, turn, UNIT_SCALE, unitRotation, writeAlongY, writeCenter, writeRotation } from './placement.js';

/** @import { Quat, Vec3, Vec3Like } from '../bridge/vectors.js' */
/** @import { GeometryKind } from './kind.js' */

/**
 * A sphere, in metres.
 * @typedef {{ type: 'sphere', radius: number, center?: Vec3Like }} SphereOptions
 */
/**
 * A box, by half of each side (m).
 * @typedef {{ type: 'box', halfExtents: Vec3Like, center?: Vec3Like }} BoxOptions
 */
/**
 * A capsule's segment: half its length along Y, or its two ends.
 * @typedef {{ halfHeight: number } | { center1: Vec3Like, center2: Vec3Like }} SegmentOptions
 */
/**
 * All that is within `radius` (m) of a segment.
 * @typedef {{ type: 'capsule', radius: number } & SegmentOptions} CapsuleOptions
 */
/**
 * Along Y. A cone's base is `halfHeight` below its centre, and its apex as far above.
 * @typedef {{ type: 'cylinder' | 'cone', radius: number, halfHeight: number, center?: Vec3Like }} CylinderOptions
 */
/**
 * All that is at or below `offset` (0) along `normal` (+Y). For static bodies only.
 * @typedef {{ type: 'plane', normal?: Vec3Like, offset?: number }} PlaneOptions
 */
/** @typedef {SphereOptions | CapsuleOptions | BoxOptions | CylinderOptions} ConvexOptions */

/**
 * Simple geometry as it is read back, in its body's frame.
 * @typedef {{ type: 'sphere', center: Vec3, radius: number }
 *   | { type: 'capsule', center1: Vec3, center2: Vec3, radius: number }
 *   | { type: 'box', halfExtents: Vec3, center: Vec3, rotation: Quat }
 *   | { type: 'cylinder', center: Vec3, rotation: Quat, radius: number, halfHeight: number }
 *   | { type: 'cone', center: Vec3, rotation: Quat, radius: number, halfHeight: number }
 *   | { type: 'plane', normal: Vec3, offset: number }} Primitive
 */

const UP = { x: 0, y: 1, z: 0 };
const HALF_TURN_ABOUT_X = { x: 1, y: 0, z: 0, w: 0 };

/** @type {GeometryKind} */
const sphere = {
  code: c.CAIRN_SHAPE_SPHERE,
  options: ['radius', 'center'],
  write(address, options) {
    const radius = scaledRadius('sphere', options.radius, scaleOf(options));
    f32[(address + c.SPHERE.radius) >> 2] = radius;
    writeCenter(address + c.SPHERE.center, options);
    if (options.rotation !== undefined) unitRotation(options.rotation);
  },
  read: (address) => ({
    type: 'sphere',
    center: readVec3(address + c.SPHERE.center),
    radius: f32[(address + c.SPHERE.radius) >> 2],
  }),
};

/** @type {GeometryKind} */
const capsule = {
  code: c.CAIRN_SHAPE_CAPSULE,
  options: ['radius', 'halfHeight', 'center1', 'center2'],
  write(address, options) {
    const placement = isPlaced(options) ? placementOf(options) : null;
    const radius = scaledRadius('capsule', options.radius, placement?.scale ?? UNIT_SCALE);
    f32[(address + c.CAPSULE.radius) >> 2] = radius;
    if (placement === null && options.center1 === undefined && options.center2 === undefined) {
      const y = halfHeightOf(options);
      writeAlongY(address + c.CAPSULE.center1, 0 - y);
      writeAlongY(address + c.CAPSULE.center2, y);
    } else {
      writeSegment(address, options, placement ?? placementOf(options));
    }
  },
  read: (address) => ({
    type: 'capsule',
    center1: readVec3(address + c.CAPSULE.center1),
    center2: readVec3(address + c.CAPSULE.center2),
    radius: f32[(address + c.CAPSULE.radius) >> 2],
  }),
};

/** @type {GeometryKind} */
const box = {
  code: c.CAIRN_SHAPE_BOX,
  options: ['halfExtents', 'center'],
  write(address, options) {
    const scale = scaleOf(options);
    const extents = writeVec3(address + c.BOX.halfExtents, options.halfExtents, 'halfExtents') >> 2;
    if (scale !== UNIT_SCALE) {
      f32[extents] *= Math.abs(scale.x);
      f32[extents + 1] *= Math.abs(scale.y);
      f32[extents + 2] *= Math.abs(scale.z);
    }
    writeCenter(address + c.BOX.center, options);
    writeRotation(address + c.BOX.rotation, options);
  },
  read: (address) => ({
    type: 'box',
    halfExtents: readVec3(address + c.BOX.halfExtents),
    center: readVec3(address + c.BOX.center),
    rotation: readQuat(address + c.BOX.rotation),
  }),
};

/**
 * @param {'cylinder' | 'cone'} type
 * @param {number} code
 * @returns {GeometryKind}
 */
function revolvedKind(type, code) {
  return {
    code,
    options: ['radius', 'halfHeight', 'center'],
    write(address, options) {
      const { x, y, z } = scaleOf(options);
      if (!haveOneSize(x, z)) {
        throw refusal(`scale must be the same size along X and Z for a ${type}, got (${x}, ${y}, ${z})`);
      }
      const { radius, halfHeight } = options;
      f32[(address + c.CYLINDER.radius) >> 2] = number(radius, 'radius') * Math.abs(x);
      f32[(address + c.CYLINDER.halfHeight) >> 2] = number(halfHeight, 'halfHeight') * Math.abs(y);
      writeCenter(address + c.CYLINDER.center, options);
      if (y > 0) writeRotation(address + c.CYLINDER.rotation, options);
      else writeQuat(address + c.CYLINDER.rotation, turn(placementOf(options).rotation, HALF_TURN_ABOUT_X), 'rotation');
    },
    read: (address) => ({
      type,
      center: readVec3(address + c.CYLINDER.center),
      rotation: readQuat(address + c.CYLINDER.rotation),
      radius: f32[(address + c.CYLINDER.radius) >> 2],
      halfHeight: f32[(address + c.CYLINDER.halfHeight) >> 2],
    }),
  };
}

export const CONVEX_KINDS = {
  sphere,
  capsule,
  box,
  cylinder: revolvedKind('cylinder', c.CAIRN_SHAPE_CYLINDER),
  cone: revolvedKind('cone', c.CAIRN_SHAPE_CONE),
};

/** @type {GeometryKind} */
export const PLANE_KIND = {
  code: c.CAIRN_SHAPE_PLANE,
  options: ['normal', 'offset'],
  write(address, options) {
    const { normal = UP, offset = 0 } = options;
    let plane = { normal: boundedVector(normal, 'normal'), offset: number(offset, 'offset') };
    if (isPlaced(options)) plane = placePlane(plane, placementOf(options));
    writeVec3(address + c.PLANE.normal, plane.normal, 'normal');
    f32[(address + c.PLANE.offset) >> 2] = plane.offset;
  },
  read: (address) => ({
    type: 'plane',
    normal: readVec3(address + c.PLANE.normal),
    offset: f32[(address + c.PLANE.offset) >> 2],
  }),
};

/**
 * @param {{ normal: Vec3, offset: number }} plane
 * @param {import('./placement.js').FullPlacement} placement
 */
function placePlane({ normal, offset }, placement) {
  if (dot(normal, normal) === 0) throw refusal('normal must not be zero');
  const { rotation, scale } = placement;
  const point = place(times(unit(normal), offset), placement);
  const placed = rotate(rotation, unit({ x: normal.x / scale.x, y: normal.y / scale.y, z: normal.z / scale.z }));
  return { normal: placed, offset: dot(placed, point) };
}

/** @param {Vec3} vector */
function unit(vector) {
  return times(vector, 1 / Math.sqrt(dot(vector, vector)));
}

/**
 * @param {number} a
 * @param {number} b
 */
function haveOneSize(a, b) {
  return Math.abs(Math.abs(b) - Math.abs(a)) <= SCALE_TOLERANCE * Math.abs(a);
}

/**
 * @param {string} type
 * @param {unknown} radius
 * @param {Vec3} scale
 */
export function scaledRadius(type, radius, scale) {
  if (scale === UNIT_SCALE) return number(radius, 'radius');
  const { x, y, z } = scale;
  if (haveOneSize(x, y) && haveOneSize(x, z)) return number(radius, 'radius') * Math.abs(x);
  throw refusal(`scale must be the same size on every axis for a ${type}, got (${x}, ${y}, ${z})`);
}

/**
 * @param {number} address Of a capsule.
 * @param {Parameters<typeof segmentOf>[0]} options
 * @param {import('./placement.js').FullPlacement} placement
 */
function writeSegment(address, options, placement) {
  const [center1, center2] = segmentOf(options);
  writeVec3(address + c.CAPSULE.center1, place(center1, placement), 'center1');
  writeVec3(address + c.CAPSULE.center2, place(center2, placement), 'center2');
}

/** @param {{ halfHeight?: number }} options */
function halfHeightOf({ halfHeight }) {
  const y = number(halfHeight, 'halfHeight');
  if (y >= 0 && y <= c.CAIRN_MAX_LENGTH) return y;
  throw mustBe('halfHeight', `from 0 to ${c.CAIRN_MAX_LENGTH}`, y);
}

/**
 * The ends of a capsule's segment, before it is placed.
 * @param {{ halfHeight?: number, center1: Vec3Like, center2: Vec3Like }} options
 */
function segmentOf({ halfHeight, center1, center2 }) {
  if (center1 !== undefined || center2 !== undefined) {
    if (halfHeight !== undefined) throw refusal('give halfHeight, or center1 and center2, but not both');
    return [boundedVector(center1, 'center1'), boundedVector(center2, 'center2')];
  }
  const y = halfHeightOf({ halfHeight });
  return [
    { x: 0, y: -y, z: 0 },
    { x: 0, y, z: 0 },
  ];
}
