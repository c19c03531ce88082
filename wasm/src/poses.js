// The poses of many bodies in one call into the engine, with no garbage.
import * as c from '../../dist/engine.js';
import { allocate, begin, finish, mustBe, refusal } from './bridge/call.js';
import { f64 } from './bridge/memory.js';
import { requireRoom } from './bridge/vectors.js';
import { Body } from './body.js';
import { requireArray } from './bridge/arrays.js';
import { ownerOf, writeBriefHandles } from './handle.js';

/** @import { Numbers } from './bridge/vectors.js' */
/** @import { WorldState } from './world-state.js' */

/**
 * @template {Numbers} T
 * @param {WorldState} owner
 * @param {readonly Body[]} bodies
 * @param {boolean} interpolates
 * @param {T} [out]
 */
export function readPoses(owner, bodies, interpolates, out) {
  begin(interpolates ? 'readInterpolatedPoses' : 'readPoses');
  const length = countOf(bodies) * c.CAIRN_JS_POSE_LENGTH;
  const poses = out === undefined ? /** @type {T} */ (new Float64Array(length)) : out;
  return readBatch(owner, bodies, interpolates, c.cairn_js_read_poses, poses, length);
}

/**
 * @template {Numbers} T
 * @param {WorldState} owner
 * @param {readonly Body[]} bodies
 * @param {boolean} interpolates
 * @param {T} [out]
 */
export function readMatrices(owner, bodies, interpolates, out) {
  begin(interpolates ? 'readInterpolatedMatrices' : 'readMatrices');
  const length = countOf(bodies) * c.CAIRN_JS_MATRIX_LENGTH;
  const matrices = out === undefined ? /** @type {T} */ (new Float32Array(length)) : out;
  return readBatch(owner, bodies, interpolates, c.cairn_js_read_matrices, matrices, length);
}

/** @param {readonly Body[]} bodies */
function countOf(bodies) {
  requireArray(bodies, 'bodies', 'an array of bodies');
  return bodies.length;
}

/**
 * @template {Numbers} T
 * @param {WorldState} owner
 * @param {readonly Body[]} bodies
 * @param {boolean} interpolates
 * @param {typeof c.cairn_js_read_poses} read
 * @param {T} out
 * @param {number} length
 */
function readBatch(owner, bodies, interpolates, read, out, length) {
  requireRoom(out, length);
  const numberBytes = length * Float64Array.BYTES_PER_ELEMENT;
  const numbers = allocate(numberBytes + bodies.length * c.JS_BRIEF_HANDLE.sizeof);
  try {
    const handles = numbers + numberBytes;
    const ownCount = writeBriefHandles(handles, bodies, owner.bodies);
    const readCount = finish(read(owner.id, handles, ownCount, Number(interpolates), numbers));
    if (readCount < bodies.length) throw unreadable(owner, bodies[readCount], `bodies[${readCount}]`);
    copyNumbers(f64, numbers >> 3, out, length);
    return out;
  } finally {
    c.free(numbers);
  }
}

/**
 * @param {WorldState} owner
 * @param {unknown} body
 * @param {string} name
 */
function unreadable(owner, body, name) {
  if (!(body instanceof Body)) return mustBe(name, 'a body', body);
  const fault =
    ownerOf(body) === owner ? 'was destroyed, or discarded by a restore or a load' : 'belongs to another world';
  return refusal(`${name} ${fault}`, 'stale-handle');
}

/**
 * A loop, since `out.set()` would need a new view on every call.
 * @param {Float64Array} source
 * @param {number} start
 * @param {Numbers} out
 * @param {number} length
 */
function copyNumbers(source, start, out, length) {
  for (let i = 0; i < length; i++) out[i] = source[start + i];
}
