// Moving a capsule through the world by queries alone, with no body: what a character controller is made from.
import * as c from '../../dist/engine.js';
import { requireArray } from './bridge/arrays.js';
import { begin, enter, finish, mustBe, partOf, withBlock, within } from './bridge/call.js';
import { f32, i32, scratch, u8 } from './bridge/memory.js';
import { requireOptions, writeOptions } from './bridge/options.js';
import { Temporaries } from './bridge/temporaries.js';
import { writeFlag, writeFloat } from './bridge/values.js';
import { position, readVec3, vec3, writeVec3 } from './bridge/vectors.js';
import { handle, ownerOf } from './handle.js';
import { kindTable } from './kinds/kind.js';
import { CONVEX_KINDS } from './kinds/primitives.js';
import { IGNORED_SETTINGS, pose, queryFilter, readAnswers, readSurfacePoint } from './query.js';

/** @import { Vec3, Vec3Like, Vec3Out } from './bridge/vectors.js' */
/** @import { Handle } from './handle.js' */
/** @import { Placement } from './kinds/placement.js' */
/** @import { SegmentOptions } from './kinds/primitives.js' */
/** @import { Pose, QueryOptions, SurfacePoint } from './query.js' */
/** @import { WorldState } from './world-state.js' */

/** @typedef {{ type?: 'capsule', radius: number } & SegmentOptions & Placement} Mover Relative to its origin. */

/**
 * A limit on a mover's translation, whose dot product with `normal` must be at least `offset`.
 * @typedef {object} PlaneLimit
 * @property {Vec3Like} normal Of unit length, facing the mover.
 * @property {number} offset m, the depth, which is negative for a gap.
 * @property {number} [pushLimit] m, the most that it may push; no limit, and less makes it soft.
 * @property {number} [push] m, how far solvePlanes() had it push.
 * @property {boolean} [clipVelocity] Whether clipVector() heeds it; true.
 */
/** @typedef {SurfacePoint & Required<PlaneLimit>} CollisionPlane */

const PLANE = c.COLLISION_PLANE;
const MOVER = kindTable(CONVEX_KINDS, IGNORED_SETTINGS).capsule;

/** @param {Mover} mover */
function capsule(mover) {
  requireOptions(mover, 'mover');
  if (mover.type !== undefined && mover.type !== 'capsule') throw mustBe('type', "'capsule' for a mover", mover.type);
  const address = writeOptions(scratch(c.CAPSULE.sizeof), MOVER.table, mover, 'mover');
  MOVER.kind.write(address, mover, new Temporaries());
  return address;
}

/**
 * @param {WorldState} owner
 * @param {number} address
 * @returns {CollisionPlane}
 */
function readPlane(owner, address) {
  return {
    ...readSurfacePoint(owner, address, PLANE, PLANE.plane + c.PLANE.normal),
    offset: f32[(address + PLANE.plane + c.PLANE.offset) >> 2],
    pushLimit: f32[(address + PLANE.pushLimit) >> 2],
    push: f32[(address + PLANE.push) >> 2],
    clipVelocity: u8[address + PLANE.clipVelocity] !== 0,
  };
}

/**
 * @param {WorldState} owner
 * @param {Vec3Like} origin
 * @param {Mover} mover
 * @param {QueryOptions} [options]
 */
export function collideMover(owner, origin, mover, options) {
  begin('collideMover');
  const question = /** @type {const} */ ([position(origin, 'origin'), capsule(mover), queryFilter(owner, options)]);
  return readAnswers(owner, PLANE, readPlane, (...list) => c.cairn_world_collide_mover(owner.id, ...question, ...list));
}

/**
 * @param {WorldState} owner
 * @param {Vec3Like} origin
 * @param {Mover} mover
 * @param {Vec3Like} translation
 * @param {QueryOptions} [options]
 */
export function castMover(owner, origin, mover, translation, options) {
  begin('castMover');
  const from = position(origin, 'origin');
  const along = vec3(translation, 'translation');
  return finish(c.cairn_world_cast_mover(owner.id, from, capsule(mover), along, queryFilter(owner, options)));
}

/**
 * @param {Handle} body
 * @param {Pose} bodyPose
 * @param {Vec3Like} origin
 * @param {Mover} mover
 * @param {QueryOptions} [options]
 */
export function collideMoverWithBody(body, bodyPose, origin, mover, options) {
  const owner = ownerOf(body);
  const target = /** @type {const} */ ([handle(body, 'collideMover'), pose(bodyPose, 'bodyPose')]);
  const question = /** @type {const} */ ([position(origin, 'origin'), capsule(mover), queryFilter(owner, options)]);
  return readAnswers(owner, PLANE, readPlane, (...list) => c.cairn_body_collide_mover(...target, ...question, ...list));
}

/**
 * @param {Handle} body
 * @param {Pose} bodyPose
 * @param {Vec3Like} origin
 * @param {Mover} mover
 * @param {Vec3Like} translation
 * @param {QueryOptions} [options]
 */
export function castMoverAtBody(body, bodyPose, origin, mover, translation, options) {
  const fraction = c.cairn_body_cast_mover(
    handle(body, 'castMover'),
    pose(bodyPose, 'bodyPose'),
    position(origin, 'origin'),
    capsule(mover),
    vec3(translation, 'translation'),
    queryFilter(ownerOf(body), options),
  );
  return finish(fraction);
}

/**
 * @param {number} address
 * @param {PlaneLimit} plane
 */
function writePlane(address, plane) {
  requireOptions(plane, 'a plane');
  const { normal, offset, pushLimit = Infinity, push = 0, clipVelocity = true } = plane;
  writeVec3(address + PLANE.plane + c.PLANE.normal, normal, 'normal');
  writeFloat(address + PLANE.plane + c.PLANE.offset, offset, 'offset');
  writeFloat(address + PLANE.pushLimit, pushLimit === Infinity ? c.CAIRN_MAX_LENGTH : pushLimit, 'pushLimit');
  writeFloat(address + PLANE.push, push, 'push');
  writeFlag(address + PLANE.clipVelocity, clipVelocity, 'clipVelocity');
}

/**
 * @template T
 * @param {readonly PlaneLimit[]} planes
 * @param {(address: number, count: number) => T} use
 */
function withPlanes(planes, use) {
  requireArray(planes, 'planes');
  const count = planes.length;
  return withBlock(count * PLANE.sizeof, (address) => {
    u8.fill(0, address, address + count * PLANE.sizeof);
    for (let i = 0; i < count; i++)
      within(`planes[${i}]`, () => writePlane(address + i * PLANE.sizeof, partOf(planes, i, 'planes')));
    return use(address, count);
  });
}

/**
 * The translation nearest to `target` that the planes allow. Sets each plane's `push`.
 * @param {Vec3Like} target
 * @param {readonly PlaneLimit[]} planes
 * @returns {{ translation: Vec3, iterationCount: number }}
 */
export function solvePlanes(target, planes) {
  enter('solvePlanes');
  return withPlanes(planes, (address, count) => {
    const solution = scratch(c.PLANE_SOLUTION.sizeof);
    finish(c.cairn_solve_planes(solution, vec3(target, 'target'), address, count));
    for (let i = 0; i < count; i++) planes[i].push = f32[(address + i * PLANE.sizeof + PLANE.push) >> 2];
    return {
      translation: readVec3(solution + c.PLANE_SOLUTION.translation),
      iterationCount: i32[(solution + c.PLANE_SOLUTION.iterationCount) >> 2],
    };
  });
}

/**
 * Takes from a vector, such as a velocity, whatever leads into the planes that pushed and have `clipVelocity`.
 * @template {Vec3Out} [T=Vec3]
 * @param {Vec3Like} vector
 * @param {readonly PlaneLimit[]} planes
 * @param {T} [out]
 * @returns {T}
 */
export function clipVector(vector, planes, out) {
  enter('clipVector');
  return withPlanes(planes, (address, count) => {
    const clipped = scratch(c.VEC3.sizeof);
    finish(c.cairn_clip_vector(clipped, vec3(vector, 'vector'), address, count));
    return readVec3(clipped, out);
  });
}
