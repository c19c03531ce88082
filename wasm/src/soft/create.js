// What `world.createCloth()`, `createRope()` and `createSoftBody()` take.
import * as c from '../../../dist/engine.js';
import { limitMesh, limitPoints, numbers, points, requireAtMost, writeSpan } from '../bridge/arrays.js';
import { begin, finish, mustBe, refusal } from '../bridge/call.js';
import { scratch } from '../bridge/memory.js';
import { optionTable, requireOptions } from '../bridge/options.js';
import { withTemporaries } from '../bridge/temporaries.js';
import { integer, number, writeFloat } from '../bridge/values.js';
import { position, readPosition, writePosition, writeQuat, writeVec3 } from '../bridge/vectors.js';
import { SETTING_FIELDS, withSettings } from './settings.js';

/** @import { Points } from '../bridge/arrays.js' */
/** @import { OptionTable } from '../bridge/options.js' */
/** @import { Temporaries } from '../bridge/temporaries.js' */
/** @import { QuatLike, Vec3Like } from '../bridge/vectors.js' */
/** @import { WorldState } from '../world-state.js' */
/** @import { SoftBodyChanges } from './settings.js' */

/**
 * @typedef {object} SoftPlacement
 * @property {Vec3Like} [origin] Where the point (0, 0, 0) of its vertices goes.
 * @property {QuatLike} [rotation] About that point.
 * @property {Vec3Like} [linearVelocity] m/s; zero.
 * @property {any} [userData] Any value, which is neither saved nor rolled back.
 */
/**
 * @typedef {object} SoftMesh
 * @property {Points} vertices A flat array, or a list of vectors.
 * @property {ArrayLike<number> | null} [indices] Three for each triangle, anticlockwise from its front. Without them,
 *   every three vertices are one.
 * @property {number} [weldTolerance] m, within which vertices become one particle; 0.00001.
 */
/**
 * Flat in XZ. Vertex `z * countX + x` is at (x, 0, z) times `spacing` from the origin.
 * @typedef {object} ClothGrid
 * @property {number} [countX] 10
 * @property {number} [countZ] 10
 * @property {number} [spacing] m; 0.1.
 */
/** @typedef {SoftBodyChanges & SoftPlacement} SoftCommonOptions */
/** @typedef {SoftCommonOptions & (ClothGrid | SoftMesh)} ClothOptions */
/** @typedef {SoftCommonOptions & SoftMesh} SoftBodyOptions */
/**
 * Through `points` from the origin, or straight from `start` to `end` in the world with `count` vertices, or 20.
 * @typedef {SoftCommonOptions & ({ points: Points } | { start: Vec3Like, end: Vec3Like, count?: number })} RopeOptions
 */

const WELD_TOLERANCE = 1e-5; // m

/** @type {Parameters<typeof optionTable>[0]} */
const COMMON_FIELDS = {
  ...SETTING_FIELDS,
  origin: [c.SOFT_BODY_DEF.origin, writePosition],
  rotation: [c.SOFT_BODY_DEF.rotation, writeQuat],
  linearVelocity: [c.SOFT_BODY_DEF.linearVelocity, writeVec3],
  userData: null,
};
const MESH_FIELDS = { ...COMMON_FIELDS, vertices: null, indices: null, weldTolerance: null };
const CLOSED_OPTIONS = optionTable(MESH_FIELDS);
const CLOTH_OPTIONS = optionTable({ ...MESH_FIELDS, countX: null, countZ: null, spacing: null });
const ROPE_OPTIONS = optionTable({ ...COMMON_FIELDS, points: null, start: null, end: null, count: null });

/**
 * @param {WorldState} owner
 * @param {number} type
 * @param {OptionTable} table
 * @param {SoftCommonOptions} options
 * @param {(id: number, def: number, held: Temporaries) => void} make
 */
function create(owner, type, table, options, make) {
  const def = scratch(c.SOFT_BODY_DEF.sizeof);
  c.cairn_init_soft_body_def(def, c.SOFT_BODY_DEF.sizeof, type);
  return withSettings(owner, def, table, options, () => {
    const id = scratch(c.SOFT_BODY_ID.sizeof);
    withTemporaries((held) => finish(make(id, def, held)));
    const softBody = owner.softBodies.add(id);
    softBody.userData = options.userData;
    return softBody;
  });
}

/**
 * Refuses the options that belong to another way of giving the same thing.
 * @param {any} options
 * @param {string[]} names
 * @param {string} reason
 */
function requireAbsent(options, names, reason) {
  const given = names.find((name) => options[name] !== undefined);
  if (given) throw refusal(`${given} must be left out ${reason}`);
}

/**
 * @param {SoftMesh} options
 * @param {Temporaries} held
 */
function softMesh({ vertices, indices = null, weldTolerance = WELD_TOLERANCE }, held) {
  limitMesh(vertices, indices, c.CAIRN_MAX_SOFT_TRIANGLES, c.CAIRN_MAX_SOFT_VERTICES);
  const corners = indices === null ? { address: 0, count: 0 } : numbers(held, Uint32Array, indices, 'indices');
  const places = points(held, vertices, 'vertices');
  const mesh = scratch(c.SOFT_MESH.sizeof);
  writeSpan(mesh + c.SOFT_MESH.vertices, mesh + c.SOFT_MESH.vertexCount, places);
  writeSpan(mesh + c.SOFT_MESH.indices, mesh + c.SOFT_MESH.indexCount, corners);
  writeFloat(mesh + c.SOFT_MESH.weldTolerance, weldTolerance, 'weldTolerance');
  return mesh;
}

/**
 * @param {WorldState} owner
 * @param {any} options ClothOptions.
 */
export function createCloth(owner, options) {
  begin('createCloth');
  return create(owner, c.CAIRN_SOFT_CLOTH, CLOTH_OPTIONS, options, (id, def, held) => {
    if (options.vertices !== undefined) {
      requireAbsent(options, ['countX', 'countZ', 'spacing'], 'beside vertices');
      return c.cairn_create_mesh_cloth(id, owner.id, def, softMesh(options, held));
    }
    requireAbsent(options, ['indices', 'weldTolerance'], 'without vertices');
    const { countX = 10, countZ = 10, spacing = 0.1 } = options;
    const counts = /** @type {const} */ ([integer(countX, 'countX'), integer(countZ, 'countZ')]);
    return c.cairn_create_cloth(id, owner.id, def, ...counts, number(spacing, 'spacing'));
  });
}

/**
 * The points of a straight rope, from its start, which becomes the definition's origin.
 * @param {any} options
 * @param {number} def
 */
function straightRope(options, def) {
  requireAbsent(options, ['origin', 'rotation'], 'without points');
  const { count = 20 } = options;
  if (integer(count, 'count') < 2) throw mustBe('count', `from 2 to ${c.CAIRN_MAX_SOFT_VERTICES}`, count);
  requireAtMost(count, c.CAIRN_MAX_SOFT_VERTICES, 'a rope', 'points');
  const start = readPosition(writePosition(def + c.SOFT_BODY_DEF.origin, options.start, 'start'));
  const end = readPosition(position(options.end, 'end'));
  const span = [end.x - start.x, end.y - start.y, end.z - start.z];
  if (!span.every(Number.isFinite)) throw refusal('start and end must be finite');
  return Float32Array.from({ length: 3 * count }, (_, i) => (span[i % 3] * Math.floor(i / 3)) / (count - 1));
}

/**
 * @param {WorldState} owner
 * @param {any} options RopeOptions.
 */
export function createRope(owner, options) {
  begin('createRope');
  requireOptions(options, 'options');
  if (options.points !== undefined) requireAbsent(options, ['start', 'end', 'count'], 'beside points');
  limitPoints(options.points, c.CAIRN_MAX_SOFT_VERTICES, 'points');
  return create(owner, c.CAIRN_SOFT_ROPE, ROPE_OPTIONS, options, (id, def, held) => {
    const { address, count } = points(held, options.points ?? straightRope(options, def), 'points');
    if (count < 2) throw mustBe('points', 'at least two points', options.points);
    c.cairn_create_rope(id, owner.id, def, address, count);
  });
}

/**
 * @param {WorldState} owner
 * @param {SoftBodyOptions} options
 */
export function createSoftBody(owner, options) {
  begin('createSoftBody');
  return create(owner, c.CAIRN_SOFT_CLOSED, CLOSED_OPTIONS, options, (id, def, held) =>
    c.cairn_create_soft_body(id, owner.id, def, softMesh(options, held)),
  );
}
