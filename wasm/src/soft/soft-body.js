// Cloth, ropes and closed soft bodies. The object holds only a handle: all else is in the world.
import * as c from '../../../dist/engine.js';
import { Body } from '../body.js';
import { finish, mustBe, withBlock } from '../bridge/call.js';
import { copyBytes, f32, f64, i32, scratch, u8 } from '../bridge/memory.js';
import { optionTable } from '../bridge/options.js';
import { flag, integer } from '../bridge/values.js';
import { position, readAabb, readPosition, readVec3, requireRoom, resultOf, vec3 } from '../bridge/vectors.js';
import { HANDLE, Handle, handle, ownerOf, writeHandle } from '../handle.js';
import { readSoftSettings, SETTING_FIELDS, withSettings } from './settings.js';

/** @import { Aabb, Numbers, Vec3, Vec3Like } from '../bridge/vectors.js' */
/** @import { World } from '../world.js' */
/** @import { SoftBodyChanges } from './settings.js' */

/**
 * @typedef {object} SoftBodyInfo
 * @property {'cloth' | 'rope' | 'closed'} type As it was created.
 * @property {number} vertexCount As it was given.
 * @property {number} particleCount Fewer, by the vertices that were welded.
 * @property {number} triangleCount 0 for a rope.
 * @property {number} countX Of a grid, and otherwise 0.
 * @property {number} countZ Likewise.
 * @property {number} pinCount That hold it now.
 * @property {number} restVolume m^3, of a closed body.
 * @property {Aabb} bounds Of its particles, with their thickness.
 */
/**
 * @typedef {object} SoftPin
 * @property {Vec3} point In the world, or in the body's frame.
 * @property {Body | null} body That it is pinned to, or null for the world.
 * @property {Vec3} force N with which it held the soft body as the last step ended.
 */

const TYPES = /** @type {const} */ (['cloth', 'rope', 'closed']);
const CHANGES = optionTable(SETTING_FIELDS);
const INFO = c.SOFT_BODY_INFO;
const ZERO = [0, 0, 0];

/** @param {number} id */
const infoOf = (id) => resultOf(INFO, c.cairn_soft_body_get_info, id);

/** @param {number} id */
function defOf(id) {
  const def = scratch(c.SOFT_BODY_DEF.sizeof);
  c.cairn_init_soft_body_def(def, c.SOFT_BODY_DEF.sizeof, c.CAIRN_SOFT_CLOTH);
  finish(c.cairn_soft_body_get_def(id, def));
  return def;
}

/** @param {number | undefined} vertex */
const vertexOrAll = (vertex) => (vertex === undefined ? c.CAIRN_ALL_VERTICES : oneVertex(vertex));

/** @param {number} vertex */
function oneVertex(vertex) {
  if (integer(vertex, 'vertex') < 0) throw mustBe('vertex', 'at least 0', vertex);
  return vertex;
}

/**
 * Reads three numbers for each vertex.
 * @param {number} id
 * @param {Numbers | undefined} out
 * @param {(id: number, values: number, capacity: number) => number} fill
 * @param {number[]} [shift] To add to each.
 * @returns {any}
 */
function readVertices(id, out, fill, shift) {
  const count = i32[(infoOf(id) + INFO.vertexCount) >> 2];
  const values = out ?? new Float32Array(3 * count);
  requireRoom(values, 3 * count);
  withBlock(count * c.VEC3.sizeof, (address) => {
    finish(fill(id, address, count));
    const read = f32.subarray(address >> 2, (address >> 2) + 3 * count);
    if (!shift && !Array.isArray(values)) values.set(read);
    else for (let i = 0; i < read.length; i++) values[i] = read[i] + (shift ?? ZERO)[i % 3];
  });
  return values;
}

/** Particles that step with the rigid bodies. Calls name them by the caller's own vertex indices. */
export class SoftBody extends Handle {
  /** Whether it can still be used. This never throws. */
  isValid() {
    return c.cairn_soft_body_is_valid(handle(this, 'isValid')) !== 0;
  }

  /** Removes it, and wakes the bodies that were near it or pinned to it. */
  destroy() {
    finish(c.cairn_destroy_soft_body(handle(this, 'destroy')));
    ownerOf(this).softBodies.remove(this);
  }

  /**
   * The world that holds it.
   * @returns {World}
   */
  getWorld() {
    infoOf(handle(this, 'getWorld'));
    return ownerOf(this).world;
  }

  /**
   * Its counts, and where it is now.
   * @returns {SoftBodyInfo}
   */
  getInfo() {
    const info = infoOf(handle(this, 'getInfo'));
    return {
      type: TYPES[i32[(info + INFO.type) >> 2]],
      vertexCount: i32[(info + INFO.vertexCount) >> 2],
      particleCount: i32[(info + INFO.particleCount) >> 2],
      triangleCount: i32[(info + INFO.triangleCount) >> 2],
      countX: i32[(info + INFO.countX) >> 2],
      countZ: i32[(info + INFO.countZ) >> 2],
      pinCount: i32[(info + INFO.pinCount) >> 2],
      restVolume: f32[(info + INFO.restVolume) >> 2],
      bounds: readAabb(info + INFO.bounds),
    };
  }

  /** All that can be changed about it. */
  getSettings() {
    return readSoftSettings(defOf(handle(this, 'getSettings')));
  }

  /**
   * Changes the settings that are given, and wakes it.
   * @param {SoftBodyChanges} options
   */
  setSettings(options) {
    this.#change('setSettings', options);
  }

  /** Its own wind (m/s), which is added to the world's. */
  getWind() {
    return readVec3(defOf(handle(this, 'getWind')) + c.SOFT_BODY_DEF.wind);
  }

  /**
   * Sets its own wind (m/s), which is added to the world's.
   * @param {Vec3Like} wind m/s
   */
  setWind(wind) {
    this.#change('setWind', { wind: wind ?? null });
  }

  /**
   * Three numbers for each vertex, ready for a vertex buffer.
   * @template {Numbers} [T=Float32Array]
   * @param {T} [out]
   * @param {Vec3Like} [origin] To measure from, which keeps a Float32Array precise far from the world's.
   * @returns {T}
   */
  getPositions(out, origin = ZERO) {
    const id = handle(this, 'getPositions');
    let from = position(origin, 'origin');
    let shift;
    if (out !== undefined && !(out instanceof Float32Array)) {
      // The engine gives floats, which are exact from its own origin.
      const own = infoOf(id) + INFO.origin;
      shift = ZERO.map((_, axis) => f64[(own >> 3) + axis] - f64[(from >> 3) + axis]);
      if (shift.every(Number.isFinite)) from = own;
    }
    return readVertices(id, out, (_, ...list) => c.cairn_soft_body_get_positions(id, from, ...list), shift);
  }

  /**
   * Of unit length, and smooth across welds. A rope gives its tangents.
   * @template {Numbers} [T=Float32Array]
   * @param {T} [out]
   * @returns {T}
   */
  getNormals(out) {
    return readVertices(handle(this, 'getNormals'), out, c.cairn_soft_body_get_normals);
  }

  /**
   * Three numbers (m/s) for each vertex.
   * @template {Numbers} [T=Float32Array]
   * @param {T} [out]
   * @returns {T}
   */
  getVelocities(out) {
    return readVertices(handle(this, 'getVelocities'), out, c.cairn_soft_body_get_velocities);
  }

  /** Three for each triangle. */
  getIndices() {
    const id = handle(this, 'getIndices');
    const count = 3 * i32[(infoOf(id) + INFO.triangleCount) >> 2];
    const size = count * Uint32Array.BYTES_PER_ELEMENT;
    return withBlock(size, (address) => {
      finish(c.cairn_soft_body_get_indices(id, address, count));
      return new Uint32Array(copyBytes(address, size).buffer);
    });
  }

  /** m^3 that a closed body now encloses; 0 for any other. */
  getVolume() {
    return finish(c.cairn_soft_body_get_volume(handle(this, 'getVolume')));
  }

  /**
   * Holds a vertex at a world point. A free one is put there at once, and a pinned one moves there in the next step.
   * @param {number} vertex
   * @param {Vec3Like} point
   */
  pin(vertex, point) {
    finish(c.cairn_soft_body_pin(handle(this, 'pin'), oneVertex(vertex), position(point, 'point')));
  }

  /**
   * Holds a vertex at a point of a body, and pulls on that body if it is dynamic.
   * @param {number} vertex
   * @param {Body} body
   * @param {Vec3Like} [localPoint] In the body's frame; where the vertex is now.
   */
  pinToBody(vertex, body, localPoint) {
    const count = i32[(infoOf(handle(this, 'pinToBody')) + INFO.vertexCount) >> 2];
    if (!(body instanceof Body)) throw mustBe('body', 'a Body', body);
    if (localPoint === undefined) {
      const canFind = oneVertex(vertex) < count && body.isValid(); // if not, the engine says why
      const positions = this.getPositions(new Float64Array(3 * count));
      localPoint = canFind ? body.getLocalPoint(positions.subarray(3 * vertex, 3 * vertex + 3)) : ZERO;
    }
    const id = handle(this, 'pinToBody');
    const holder = writeHandle(scratch(HANDLE.sizeof), body);
    finish(c.cairn_soft_body_pin_to_body(id, oneVertex(vertex), holder, vec3(localPoint, 'localPoint')));
  }

  /**
   * Releases a vertex, or all of them.
   * @param {number} [vertex] Every vertex by default.
   */
  unpin(vertex) {
    finish(c.cairn_soft_body_unpin(handle(this, 'unpin'), vertexOrAll(vertex)));
  }

  /**
   * What holds a vertex, or null if nothing does.
   * @param {number} vertex
   * @returns {SoftPin | null}
   */
  getPin(vertex) {
    const pin = resultOf(c.SOFT_PIN, c.cairn_soft_body_get_pin, handle(this, 'getPin'), oneVertex(vertex));
    if (u8[pin + c.SOFT_PIN.isPinned] === 0) return null;
    const holder = pin + c.SOFT_PIN.bodyId;
    return {
      point: readPosition(pin + c.SOFT_PIN.point),
      body: i32[(holder + HANDLE.world) >> 2] === 0 ? null : ownerOf(this).bodies.find(holder),
      force: readVec3(pin + c.SOFT_PIN.force),
    };
  }

  /**
   * Applies an impulse (N s) to one vertex, or spreads it by mass over all, and wakes the soft body.
   * @param {Vec3Like} impulse N s
   * @param {number} [vertex] Of one vertex; without it, the impulse is spread over all of them by mass.
   */
  applyImpulse(impulse, vertex) {
    finish(
      c.cairn_soft_body_apply_impulse(handle(this, 'applyImpulse'), vertexOrAll(vertex), vec3(impulse, 'impulse')),
    );
  }

  /** Whether steps move it. */
  isAwake() {
    return finish(c.cairn_soft_body_is_awake(handle(this, 'isAwake'))) !== 0;
  }

  /**
   * Wakes it, or puts it to sleep at once.
   * @param {boolean} awake
   */
  setAwake(awake) {
    finish(c.cairn_soft_body_set_awake(handle(this, 'setAwake'), flag(awake, 'awake')));
  }

  /**
   * @param {string} call
   * @param {SoftBodyChanges} changes
   */
  #change(call, changes) {
    const id = handle(this, call);
    const def = defOf(id);
    withSettings(ownerOf(this), def, CHANGES, changes, () => finish(c.cairn_soft_body_set_def(id, def)));
  }
}
