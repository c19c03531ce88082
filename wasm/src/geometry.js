// The kinds of geometry: the options that describe each, how it becomes a shape, and how it is read back.
//
// A new kind is one more entry in GEOMETRY_KINDS. Placement and scale are worked into the geometry with IEEE
// arithmetic and square roots alone, so every JavaScript engine gives the same bits.
import * as c from '../../dist/engine.js';
import { mustBe, refusal } from './bridge/call.js';
import { f32, i32, scratch } from './bridge/memory.js';
import { addressOf } from './bridge/resource.js';
import { hexDigits, number } from './bridge/values.js';
import { quat, readQuat, readVec3, vec3, writeQuat, writeVec3 } from './bridge/vectors.js';
import { Hull, readFaces, readVertices } from './hull.js';

/** @import { Quat, QuatLike, Vec3, Vec3Like } from './bridge/vectors.js' */

/**
 * Where geometry lies on its body. It is scaled along its own axes, then turned, then moved.
 * @typedef {object} Placement
 * @property {Vec3Like} [position]
 * @property {QuatLike} [rotation]
 * @property {Vec3Like} [scale] A sphere or a capsule takes only the same size on every axis.
 */
/** @typedef {{ type: 'sphere', radius: number, center?: Vec3Like }} SphereOptions */
/** @typedef {{ type: 'box', halfExtents: Vec3Like, center?: Vec3Like }} BoxOptions */
/** @typedef {{ halfHeight: number } | { center1: Vec3Like, center2: Vec3Like }} SegmentOptions */
/** @typedef {{ type: 'capsule', radius: number } & SegmentOptions} CapsuleOptions */
/** @typedef {{ type: 'hull', hull: Hull }} HullOptions */
/** @typedef {(SphereOptions | CapsuleOptions | BoxOptions | HullOptions) & Placement} GeometryOptions */
/** @typedef {GeometryOptions['type']} ShapeType */

/**
 * @typedef {{ type: 'sphere', center: Vec3, radius: number }
 *   | { type: 'capsule', center1: Vec3, center2: Vec3, radius: number }
 *   | { type: 'box', halfExtents: Vec3, center: Vec3, rotation: Quat }} Primitive
 */
/** @typedef {Primitive | HullOptions} Geometry In the body's frame, and in a form that addShape() takes. */
/** @typedef {Primitive | { type: 'hull', hash: string, vertices: Float32Array, faces: number[][] }} DebugGeometry */

/**
 * @typedef {object} GeometryKind
 * @property {number} code
 * @property {string[]} options Besides the type and the placement.
 * @property {(result: number, body: number, def: number, options: any) => void} createShape
 * @property {(geometry: number) => Geometry} read
 * @property {(geometry: number) => DebugGeometry} [readPlain] For a kind whose `read` gives more than plain data.
 */

export const PLACEMENT_OPTIONS = ['position', 'rotation', 'scale'];

const ORIGIN = [0, 0, 0];
const IDENTITY = [0, 0, 0, 1];
const UNIT_SCALE = { x: 1, y: 1, z: 1 };
const ROUNDNESS_TOLERANCE = 1e-6; // relative: a scale taken from a matrix is uniform only to rounding

/** @type {Record<ShapeType, GeometryKind>} */
export const GEOMETRY_KINDS = {
  sphere: {
    code: c.CAIRN_SHAPE_SPHERE,
    options: ['radius', 'center'],
    createShape(result, body, def, options) {
      const sphere = scratch(c.SPHERE.sizeof);
      const radius = scaledRadius(options, scaleOf(options));
      f32[(sphere + c.SPHERE.radius) >> 2] = radius;
      writeCenter(sphere + c.SPHERE.center, options);
      if (options.rotation !== undefined) unitRotation(options.rotation);
      c.cairn_create_sphere_shape(result, body, def, sphere);
    },
    read: (geometry) => ({
      type: 'sphere',
      center: readVec3(geometry + c.GEOMETRY.sphere + c.SPHERE.center),
      radius: f32[(geometry + c.GEOMETRY.sphere + c.SPHERE.radius) >> 2],
    }),
  },

  capsule: {
    code: c.CAIRN_SHAPE_CAPSULE,
    options: ['radius', 'halfHeight', 'center1', 'center2'],
    createShape(result, body, def, options) {
      const capsule = scratch(c.CAPSULE.sizeof);
      const scale = scaleOf(options);
      const radius = scaledRadius(options, scale);
      f32[(capsule + c.CAPSULE.radius) >> 2] = radius;
      const [center1, center2] = segmentOf(options);
      writeVec3(capsule + c.CAPSULE.center1, place(center1, scale, options), 'center1');
      writeVec3(capsule + c.CAPSULE.center2, place(center2, scale, options), 'center2');
      c.cairn_create_capsule_shape(result, body, def, capsule);
    },
    read: (geometry) => ({
      type: 'capsule',
      center1: readVec3(geometry + c.GEOMETRY.capsule + c.CAPSULE.center1),
      center2: readVec3(geometry + c.GEOMETRY.capsule + c.CAPSULE.center2),
      radius: f32[(geometry + c.GEOMETRY.capsule + c.CAPSULE.radius) >> 2],
    }),
  },

  box: {
    code: c.CAIRN_SHAPE_BOX,
    options: ['halfExtents', 'center'],
    createShape(result, body, def, options) {
      const box = scratch(c.BOX.sizeof);
      const scale = scaleOf(options);
      const extents = writeVec3(box + c.BOX.halfExtents, options.halfExtents, 'halfExtents') >> 2;
      f32[extents] *= Math.abs(scale.x);
      f32[extents + 1] *= Math.abs(scale.y);
      f32[extents + 2] *= Math.abs(scale.z);
      writeCenter(box + c.BOX.center, options);
      writeRotation(box + c.BOX.rotation, options);
      c.cairn_create_box_shape(result, body, def, box);
    },
    read: (geometry) => ({
      type: 'box',
      halfExtents: readVec3(geometry + c.GEOMETRY.box + c.BOX.halfExtents),
      center: readVec3(geometry + c.GEOMETRY.box + c.BOX.center),
      rotation: readQuat(geometry + c.GEOMETRY.box + c.BOX.rotation),
    }),
  },

  hull: {
    code: c.CAIRN_SHAPE_HULL,
    options: ['hull'],
    createShape(result, body, def, options) {
      if (!(options.hull instanceof Hull)) throw mustBe('hull', 'a hull from createHull()', options.hull);
      const hull = addressOf(options.hull, 'hull');
      if (options.position === undefined && options.rotation === undefined && options.scale === undefined) {
        c.cairn_create_hull_shape(result, body, def, hull);
        return;
      }
      const frame = scratch(c.FRAME.sizeof);
      writeCenter(frame + c.FRAME.p, options);
      writeRotation(frame + c.FRAME.q, options);
      c.cairn_create_transformed_hull_shape(result, body, def, hull, frame, vec3(scaleOf(options), 'scale'));
    },
    read: (geometry) => ({ type: 'hull', hull: new Hull(c.cairn_retain_hull(hullOf(geometry))) }),
    readPlain(geometry) {
      const hull = hullOf(geometry);
      const hash = hexDigits(c.cairn_hull_get_hash(hull));
      return { type: 'hull', hash, vertices: readVertices(hull), faces: readFaces(hull) };
    },
  },
};

const TYPES_BY_CODE = Object.fromEntries(Object.entries(GEOMETRY_KINDS).map(([type, kind]) => [kind.code, type]));

/** @param {number} code */
export function shapeTypeOf(code) {
  return /** @type {ShapeType} */ (TYPES_BY_CODE[code]);
}

/** @param {number} geometry */
function kindOf(geometry) {
  return GEOMETRY_KINDS[shapeTypeOf(i32[(geometry + c.GEOMETRY.type) >> 2])];
}

/** @param {number} geometry */
export function readGeometry(geometry) {
  return kindOf(geometry).read(geometry);
}

/** @param {number} geometry */
export function readDebugGeometry(geometry) {
  const { read, readPlain = read } = kindOf(geometry);
  return /** @type {DebugGeometry} */ (readPlain(geometry));
}

/** @param {number} geometry */
function hullOf(geometry) {
  return i32[(geometry + c.GEOMETRY.hull) >> 2];
}

/**
 * @param {number} address
 * @param {Placement & { center?: Vec3Like }} options
 */
function writeCenter(address, { center, position }) {
  if (position === undefined) writeVec3(address, center === undefined ? ORIGIN : center, 'center');
  else if (center === undefined) writeVec3(address, boundedVector(position, 'position'), 'position');
  else throw refusal('center and position mean the same; give one of them');
}

/**
 * @param {number} address
 * @param {Placement} options
 */
function writeRotation(address, { rotation = IDENTITY }) {
  writeQuat(address, rotation, 'rotation');
}

/**
 * Checks a vector that reaches the engine changed or under another name, so that a refusal names the user's option.
 * @param {Vec3Like} value
 * @param {string} name
 */
function boundedVector(value, name) {
  const { x, y, z } = readVec3(vec3(value, name));
  if (Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= c.CAIRN_MAX_LENGTH) return { x, y, z };
  throw refusal(`${name} must be finite and within ${c.CAIRN_MAX_LENGTH} on each axis, got (${x}, ${y}, ${z})`);
}

/** @param {Placement} options */
function scaleOf({ scale }) {
  if (scale === undefined) return UNIT_SCALE;
  const { x, y, z } = boundedVector(scale, 'scale');
  if (x * y * z === 0) throw refusal(`scale must not be 0 on any axis, got (${x}, ${y}, ${z})`);
  return { x, y, z };
}

/**
 * @param {SphereOptions | CapsuleOptions} options
 * @param {Vec3} scale
 */
function scaledRadius({ type, radius }, { x, y, z }) {
  const factor = Math.abs(x);
  const unevenness = Math.max(Math.abs(Math.abs(y) - factor), Math.abs(Math.abs(z) - factor));
  if (unevenness > ROUNDNESS_TOLERANCE * factor) {
    throw refusal(`scale must be the same size on every axis for a ${type}, got (${x}, ${y}, ${z})`);
  }
  return number(radius, 'radius') * factor;
}

/** @param {QuatLike} rotation */
function unitRotation(rotation) {
  const { x, y, z, w } = readQuat(quat(rotation, 'rotation'));
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  if (!(length > 0 && length < Infinity)) {
    throw refusal(`rotation must be finite and not zero, got (${x}, ${y}, ${z}, ${w})`);
  }
  return { x: x / length, y: y / length, z: z / length, w: w / length };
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
  const y = number(halfHeight, 'halfHeight');
  if (!(y >= 0 && y <= c.CAIRN_MAX_LENGTH)) throw mustBe('halfHeight', `from 0 to ${c.CAIRN_MAX_LENGTH}`, y);
  return [
    { x: 0, y: -y, z: 0 },
    { x: 0, y, z: 0 },
  ];
}

/**
 * Takes a point of the geometry into its body's frame.
 * @param {Vec3} point
 * @param {Vec3} scale
 * @param {Placement} options
 * @returns {Vec3}
 */
function place(point, scale, { position, rotation }) {
  let placed = { x: point.x * scale.x, y: point.y * scale.y, z: point.z * scale.z };
  if (rotation !== undefined) {
    const turned = scratch(c.VEC3.sizeof);
    c.cairn_rotate_vector(turned, quat(unitRotation(rotation), 'rotation'), vec3(placed, 'center'));
    placed = readVec3(turned);
  }
  if (position === undefined) return placed;
  const offset = boundedVector(position, 'position');
  return { x: placed.x + offset.x, y: placed.y + offset.y, z: placed.z + offset.z };
}
