// 2D geometry on its way in and out. The engine turns it into the solids that stand for it.
import * as c from '../../../dist/engine.js';
import { numbers, writeSpan } from '../bridge/arrays.js';
import { finish, mustBe, refusal, withBlock } from '../bridge/call.js';
import { f32, f64, i32, scratch, u8 } from '../bridge/memory.js';
import { checkOptions, optionTable, requireOptions, writeOptions } from '../bridge/options.js';
import { withTemporaries } from '../bridge/temporaries.js';
import { choice, nameOf, number, writeFlag, writeFloat } from '../bridge/values.js';
import { readGeometry } from '../geometry.js';
import { handle } from '../handle.js';
import { SHAPE_FIELDS } from '../shape-options.js';
import { toCoordinates, toVec2 } from './measures.js';

/** @import { Temporaries } from '../bridge/temporaries.js' */
/** @import { PoseLike, Vec2, Vec2Like } from './measures.js' */

/** @typedef {ArrayLike<number> | readonly Vec2Like[]} Points A flat array, or a list of vectors. */
/**
 * Any kind is turned by `angle` and then moved by `position`.
 * @typedef {({ type: 'circle', radius: number }
 *   | { type: 'box', halfExtents: Vec2Like }
 *   | { type: 'polygon', points: Points }
 *   | { type: 'capsule', radius: number, halfHeight?: number, center1?: Vec2Like, center2?: Vec2Like }
 *   | { type: 'segment', point1: Vec2Like, point2: Vec2Like }
 *   | { type: 'chain', points: Points, isLoop?: boolean, doubleSided?: boolean }
 *   ) & { position?: Vec2Like, angle?: number }} GeometryOptions
 */
/**
 * Geometry as it is read back, in its body's frame and the world's units.
 * @typedef {{ type: 'circle', radius: number, position: Vec2 }
 *   | { type: 'box', halfExtents: Vec2, position: Vec2, angle: number }
 *   | { type: 'polygon', points: Vec2[] }
 *   | { type: 'capsule', radius: number, center1: Vec2, center2: Vec2 }
 *   | { type: 'segment', point1: Vec2, point2: Vec2 }
 *   | { type: 'chain', points: Vec2[], isLoop: boolean, doubleSided: boolean }} Geometry
 */
/**
 * @typedef {object} Approach
 * @property {Vec2} pointA The closest point on A.
 * @property {Vec2} pointB The closest point on B.
 * @property {Vec2} normal from A to B; zero in overlap
 */

/**
 * @param {number} address
 * @param {unknown} value
 * @param {string} name
 */
function writeVec2(address, value, name) {
  const { x, y } = toVec2(value, name);
  f32[address >> 2] = x;
  f32[(address >> 2) + 1] = y;
}

/** @type {(address: number) => Vec2} */
const readVec2 = (address) => ({ x: f32[address >> 2], y: f32[(address >> 2) + 1] });
/** @type {(address: number) => Vec2} */
const readPosition = (address) => ({ x: f64[address >> 3], y: f64[(address >> 3) + 1] });

/** @type {Record<string, [offset: number, write: (address: number, value: any, name: string) => void, read: (address: number) => unknown]>} */
const FIELDS = {
  position: [c.GEOMETRY_2D.position, writeVec2, readVec2],
  angle: [c.GEOMETRY_2D.angle, writeFloat, (address) => f32[address >> 2]],
  radius: [c.GEOMETRY_2D.radius, writeFloat, (address) => f32[address >> 2]],
  halfExtents: [c.GEOMETRY_2D.halfExtents, writeVec2, readVec2],
  center1: [c.GEOMETRY_2D.point1, writeVec2, readVec2],
  center2: [c.GEOMETRY_2D.point2, writeVec2, readVec2],
  point1: [c.GEOMETRY_2D.point1, writeVec2, readVec2],
  point2: [c.GEOMETRY_2D.point2, writeVec2, readVec2],
  isLoop: [c.GEOMETRY_2D.isLoop, writeFlag, (address) => u8[address] !== 0],
  doubleSided: [c.GEOMETRY_2D.doubleSided, writeFlag, (address) => u8[address] !== 0],
};

/** What addShape() takes besides geometry. A query passes over these, so that one object can serve both. */
export const SETTING_NAMES = Object.keys(SHAPE_FIELDS).filter((name) => name !== 'materials');

/**
 * @param {number} code
 * @param {string[]} needed
 * @param {string[]} [others] that it is read back with
 * @param {string[]} [special] options that are not simply a field
 */
function kind(code, needed, others = [], special = []) {
  const passed = ['type', ...special, ...SETTING_NAMES].map((name) => [name, null]);
  const written = [...needed, ...others, 'position', 'angle'].map((name) => [name, FIELDS[name]]);
  const table = optionTable(Object.fromEntries([...passed, ...written]));
  return { code, needed, read: [...needed, ...others], table };
}

const KINDS = {
  circle: kind(c.CAIRN_2D_CIRCLE, ['radius'], ['position']),
  box: kind(c.CAIRN_2D_BOX, ['halfExtents'], ['position', 'angle']),
  polygon: kind(c.CAIRN_2D_POLYGON, [], [], ['points']),
  capsule: kind(c.CAIRN_2D_CAPSULE, ['radius', 'center1', 'center2'], [], ['halfHeight']),
  segment: kind(c.CAIRN_2D_SEGMENT, ['point1', 'point2']),
  chain: kind(c.CAIRN_2D_CHAIN, [], ['isLoop', 'doubleSided'], ['points']),
};

const POSE_NAMES = optionTable({ position: null, angle: null });
const SWEEP_NAMES = optionTable({ start: null, end: null });

const CODES = Object.fromEntries(Object.entries(KINDS).map(([type, { code }]) => [type, code]));

/** @param {any} options */
function withCapsuleEnds(options) {
  const { halfHeight, center1, center2 } = options;
  if (center1 !== undefined || center2 !== undefined) {
    if (halfHeight !== undefined) throw refusal('give halfHeight, or center1 and center2, but not both');
    return options;
  }
  if (!(number(halfHeight, 'halfHeight') >= 0 && halfHeight < Infinity))
    throw mustBe('halfHeight', 'finite and at least 0', halfHeight);
  return { ...options, center1: [0, 0 - halfHeight], center2: [0, halfHeight] };
}

/**
 * @param {any} given
 * @param {string} name
 * @param {Temporaries} temporaries
 */
function writeGeometry(given, name, temporaries) {
  requireOptions(given, name);
  const { code, needed, table } = choice(KINDS, given.type, 'type');
  const options = code === c.CAIRN_2D_CAPSULE ? withCapsuleEnds(given) : given;
  const address = scratch(c.GEOMETRY_2D.sizeof);
  u8.fill(0, address, address + c.GEOMETRY_2D.sizeof);
  i32[(address + c.GEOMETRY_2D.type) >> 2] = code;
  writeOptions(address, table, options, name);
  for (const field of needed) FIELDS[field][1](address + FIELDS[field][0], options[field], field);
  if (table.has('points')) {
    const coordinates = numbers(
      temporaries,
      Float32Array,
      toCoordinates(options.points, 'points', c.CAIRN_MAX_POINTS_2D),
      'points',
    );
    writeSpan(address + c.GEOMETRY_2D.points, address + c.GEOMETRY_2D.count, {
      ...coordinates,
      count: coordinates.count / 2,
    });
  }
  return address;
}

/**
 * Lends `use` the main entry point's form of some 2D geometry.
 * @template T
 * @param {number} world
 * @param {unknown} options
 * @param {string} name
 * @param {(solid: any) => T} use
 */
export function withSolid(world, options, name, use) {
  return withTemporaries((temporaries) => {
    const address = scratch(c.GEOMETRY.sizeof);
    finish(c.cairn_js_take_geometry_2d(address, world, writeGeometry(options, name, temporaries)));
    const solid = readGeometry(address);
    if (solid.type === 'hull') {
      c.cairn_destroy_hull(i32[(address + c.GEOMETRY.hull) >> 2]);
      temporaries.afterwards(() => solid.hull.dispose());
    } else if (solid.type === 'mesh') {
      c.cairn_destroy_mesh(i32[(address + c.GEOMETRY.mesh + c.MESH_INSTANCE.mesh) >> 2]);
      temporaries.afterwards(() => solid.mesh.dispose());
    }
    return use(solid);
  });
}

/**
 * @param {import('../shape.js').Shape} shape
 * @param {string} call
 * @returns {Geometry}
 */
export function geometryOf(shape, call) {
  const address = scratch(c.GEOMETRY_2D.sizeof);
  finish(c.cairn_shape_get_geometry_2d(address, handle(shape, call), 0, 0));
  const type = /** @type {keyof typeof KINDS} */ (nameOf(CODES, i32[(address + c.GEOMETRY_2D.type) >> 2]));
  /** @type {any} */
  const geometry = { type };
  for (const name of KINDS[type].read) geometry[name] = FIELDS[name][2](address + FIELDS[name][0]);
  const length = i32[(address + c.GEOMETRY_2D.count) >> 2];
  if (length > 0) {
    geometry.points = withBlock(length * c.VEC2.sizeof, (points) => {
      finish(c.cairn_shape_get_geometry_2d(address, handle(shape, call), points, length));
      return Array.from({ length }, (_, index) => readVec2(points + index * c.VEC2.sizeof));
    });
  }
  return geometry;
}

/**
 * @param {number} address
 * @param {any} pose
 * @param {string} name
 */
function writePose(address, pose, name) {
  checkOptions(POSE_NAMES, pose, name);
  const { x, y } = toVec2(pose.position, `${name}.position`);
  f64[(address + c.TRANSFORM_2D.p) >> 3] = x;
  f64[((address + c.TRANSFORM_2D.p) >> 3) + 1] = y;
  writeFloat(address + c.TRANSFORM_2D.angle, pose.angle ?? 0, `${name}.angle`);
  return address;
}

/**
 * @param {number} address
 * @returns {Approach}
 */
function readApproach(address) {
  return {
    pointA: readPosition(address + c.APPROACH_2D.pointA),
    pointB: readPosition(address + c.APPROACH_2D.pointB),
    normal: readVec2(address + c.APPROACH_2D.normal),
  };
}

/**
 * @param {number} world
 * @param {GeometryOptions} a
 * @param {PoseLike} poseA
 * @param {GeometryOptions} b
 * @param {PoseLike} poseB
 */
export function closestPoints(world, a, poseA, b, poseB) {
  return withTemporaries((temporaries) => {
    const result = scratch(c.APPROACH_2D.sizeof);
    const first = /** @type {const} */ ([
      writeGeometry(a, 'a', temporaries),
      writePose(scratch(c.TRANSFORM_2D.sizeof), poseA, 'poseA'),
    ]);
    const second = /** @type {const} */ ([
      writeGeometry(b, 'b', temporaries),
      writePose(scratch(c.TRANSFORM_2D.sizeof), poseB, 'poseB'),
    ]);
    finish(c.cairn_world_closest_points_2d(result, world, ...first, ...second));
    return {
      /** 0 in overlap. */
      distance: f32[(result + c.APPROACH_2D.distance) >> 2],
      ...readApproach(result),
    };
  });
}

/** @typedef {{ start: PoseLike, end?: PoseLike }} Sweep With no end, it stays still. */

/**
 * @param {number} geometry
 * @param {Sweep} sweep
 * @param {string} name
 */
function writeSweep(geometry, sweep, name) {
  checkOptions(SWEEP_NAMES, sweep, name);
  const address = scratch(c.SWEEP_2D.sizeof);
  i32[(address + c.SWEEP_2D.geometry) >> 2] = geometry;
  writePose(address + c.SWEEP_2D.start, sweep.start, `${name}.start`);
  writePose(address + c.SWEEP_2D.end, sweep.end ?? sweep.start, `${name}.end`);
  return address;
}

/**
 * @param {number} world
 * @param {GeometryOptions} a
 * @param {Sweep} sweepA
 * @param {GeometryOptions} b
 * @param {Sweep} sweepB
 */
export function timeOfImpact(world, a, sweepA, b, sweepB) {
  return withTemporaries((temporaries) => {
    const result = scratch(c.APPROACH_2D.sizeof);
    const first = writeSweep(writeGeometry(a, 'a', temporaries), sweepA, 'sweepA');
    const second = writeSweep(writeGeometry(b, 'b', temporaries), sweepB, 'sweepB');
    finish(c.cairn_world_time_of_impact_2d(result, world, first, second));
    if (u8[result + c.APPROACH_2D.hit] === 0) return null;
    return {
      /** Of the sweeps, from 0 to 1. */
      fraction: f32[(result + c.APPROACH_2D.fraction) >> 2],
      ...readApproach(result),
    };
  });
}
