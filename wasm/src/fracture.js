// Breaking bodies, and keeping the tables of objects in step with the bodies that the engine makes and destroys.
import * as c from '../../dist/engine.js';
import { readBuffer } from './bridge/arrays.js';
import { finish, guarded, mustBe } from './bridge/call.js';
import { f32, i32, refreshViews, scratch, u32, u8 } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { integer, readList, readWideId, writeFloat, writeInteger } from './bridge/values.js';
import { readPosition, readVec3, writePosition } from './bridge/vectors.js';
import { forEachEvent } from './events.js';
import { HANDLE, handle, ownerOf, writeHandle } from './handle.js';

/** @import { Body } from './body.js' */
/** @import { Vec3, Vec3Like } from './bridge/vectors.js' */
/** @import { EventList } from './events.js' */
/** @import { Handle } from './handle.js' */
/** @import { WorldState } from './world-state.js' */

/**
 * @typedef {object} BreakPattern
 * @property {number} pieces Exactly how many, from 1 to 1024; 16.
 * @property {number} seed An integer, whose low 32 bits pick the pattern; 0.
 * @property {number} focus From 0, for pieces of even size, to 1, for the finest at the impact; 0.9.
 * @property {number} lifetime s for which the pieces last; Infinity.
 */
/** @typedef {Partial<BreakPattern> & { point?: Vec3Like }} FractureOptions The point is the body's centre by default. */
/**
 * @typedef {object} Strength
 * @property {number} threshold N s: the most that the body's hits in one step may add up to; 1000.
 * @property {number} generations Above 1, the pieces are breakable too, with one fewer; 1.
 */
/** @typedef {BreakPattern & Strength} Breakable */

/**
 * Flat-shaded triangles in the body's frame, each with three vertices of its own.
 * @typedef {object} FractureMesh
 * @property {Float32Array} vertices Three numbers for each.
 * @property {Float32Array} normals Three numbers for each vertex.
 * @property {Uint32Array} indices Three for each triangle.
 * @property {Uint8Array} cut For each triangle, 1 if a break made it, and 0 if it is of the old surface.
 */
/**
 * @typedef {object} FractureEvent
 * @property {Body} body That broke, and is gone.
 * @property {number | bigint} userId Its own, and its pieces'.
 * @property {Vec3} point Of the impact.
 * @property {number} impulse N s, of the blow; 0 on demand.
 * @property {Body[]} pieces The one at the impact first.
 * @property {FractureMesh[]} meshes One for each piece; empty for a piece that is gone.
 * @property {Vec3[]} localPositions Of each piece's origin in the body's frame.
 */
/** @typedef {{ body: Body, userId: number | bigint, hasExpired: boolean }} DebrisEvent If not, it was past the limit. */

/** @type {import('./bridge/values.js').Writer} */
function writeSeed(address, value, name) {
  if (!Number.isSafeInteger(value)) throw mustBe(name, 'an integer', value);
  u32[address >> 2] = /** @type {number} */ (value);
}

const FRACTURE_OPTIONS = optionTable({
  point: [c.FRACTURE_DEF.point, writePosition],
  pieces: [c.FRACTURE_DEF.pieces, writeInteger],
  seed: [c.FRACTURE_DEF.seed, writeSeed],
  focus: [c.FRACTURE_DEF.focus, writeFloat],
  lifetime: [c.FRACTURE_DEF.lifetime, writeFloat],
});

const BREAKABLE_OPTIONS = optionTable({
  threshold: [c.BREAKABLE_DEF.threshold, writeFloat],
  pieces: [c.BREAKABLE_DEF.pieces, writeInteger],
  seed: [c.BREAKABLE_DEF.seed, writeSeed],
  focus: [c.BREAKABLE_DEF.focus, writeFloat],
  lifetime: [c.BREAKABLE_DEF.lifetime, writeFloat],
  generations: [c.BREAKABLE_DEF.generations, writeInteger],
});

/**
 * @param {Handle} object
 * @param {(object: number, triangles: number, capacity: number) => number} getMesh
 * @returns {FractureMesh}
 */
export function readFractureMesh(object, getMesh) {
  const { sizeof, corners, normal, isCut } = c.FRACTURE_TRIANGLE;
  const buffer = readBuffer(getMesh, handle(object, 'getFractureMesh'), sizeof);
  const [floats, bytes] = [new Float32Array(buffer), new Uint8Array(buffer)];
  const mesh = emptyMesh(buffer.byteLength / sizeof);
  for (let i = 0; i < mesh.indices.length; i++) {
    const triangle = Math.floor(i / 3);
    const start = triangle * sizeof;
    for (let axis = 0; axis < 3; axis++) {
      mesh.vertices[3 * i + axis] = floats[((start + corners) >> 2) + 3 * (i % 3) + axis];
      mesh.normals[3 * i + axis] = floats[((start + normal) >> 2) + axis];
    }
    mesh.indices[i] = i;
    mesh.cut[triangle] = bytes[start + isCut];
  }
  return mesh;
}

/** @param {number} triangleCount */
function emptyMesh(triangleCount) {
  return {
    vertices: new Float32Array(9 * triangleCount),
    normals: new Float32Array(9 * triangleCount),
    indices: new Uint32Array(3 * triangleCount),
    cut: new Uint8Array(triangleCount),
  };
}

// Guarded, since the refusal of a step may be waiting to be thrown.
const meshOfPiece = guarded(
  (/** @type {Body} */ piece) => (piece.isValid() ? piece.getFractureMesh() : emptyMesh(0)),
  emptyMesh(0),
);

/**
 * The engine has an event for each piece. The addresses of those of one break, given the first; otherwise none.
 * @param {number} address
 */
function piecesFrom(address) {
  const { index, pieceCount, sizeof } = c.FRACTURE_EVENT;
  const length = i32[(address + index) >> 2] === 0 ? i32[(address + pieceCount) >> 2] : 0;
  return Array.from({ length }, (_, i) => address + i * sizeof);
}

/** @type {EventList<FractureEvent | null>} Null for all but the first piece of a break. */
export const FRACTURE_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_fracture_events(result, world),
  read({ bodies }, address) {
    const events = piecesFrom(address);
    if (events.length === 0) return null;
    const pieces = events.map((event) => bodies.find(event + c.FRACTURE_EVENT.pieceId));
    return {
      body: bodies.find(address + c.FRACTURE_EVENT.bodyId),
      userId: readWideId(address + c.FRACTURE_EVENT.userData),
      point: readPosition(address + c.FRACTURE_EVENT.point),
      impulse: f32[(address + c.FRACTURE_EVENT.impulse) >> 2],
      pieces,
      localPositions: events.map((event) => readVec3(event + c.FRACTURE_EVENT.localPosition)),
      meshes: pieces.map((piece) => meshOfPiece(piece)),
    };
  },
};

/** @type {EventList<DebrisEvent>} */
export const DEBRIS_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_debris_events(result, world),
  read: ({ bodies }, address) => ({
    body: bodies.find(address + c.DEBRIS_EVENT.bodyId),
    userId: readWideId(address + c.DEBRIS_EVENT.userData),
    hasExpired: u8[address + c.DEBRIS_EVENT.hasExpired] !== 0,
  }),
};

/**
 * Gives the pieces of one break and their shapes their objects at once, so that every snapshot has them.
 * @param {WorldState} owner
 * @param {number} address Of an event.
 */
function followBreak({ bodies, shapes }, address) {
  const pieces = piecesFrom(address).map((event) => bodies.add(event + c.FRACTURE_EVENT.pieceId));
  if (pieces.length > 0) bodies.remove(bodies.find(address + c.FRACTURE_EVENT.bodyId));
  for (const piece of pieces.filter((each) => each.isValid())) {
    readList(
      (list, capacity) => c.cairn_body_get_shapes(writeHandle(scratch(HANDLE.sizeof), piece), list, capacity),
      HANDLE.sizeof,
      (shape) => shapes.add(shape),
    );
  }
  return pieces;
}

const followEvents = guarded((/** @type {WorldState} */ owner) => {
  const { bodies } = owner;
  forEachEvent(owner, FRACTURE_EVENTS, (address) => followBreak(owner, address));
  forEachEvent(owner, DEBRIS_EVENTS, (address) => bodies.remove(bodies.find(address + c.DEBRIS_EVENT.bodyId)));
});

/**
 * @param {WorldState} owner
 * @param {number} count
 */
function noteLostBodies({ shapes, joints }, count) {
  shapes.noteLostBodies(count);
  joints.noteLostBodies(count);
}

/**
 * Tells the tables of the bodies that the last step made and destroyed.
 * @param {WorldState} owner
 */
export function followDestruction(owner) {
  const count = c.cairn_world_fracture_event_count(owner.id) + c.cairn_world_debris_event_count(owner.id);
  if (count === 0) return;
  followEvents(owner);
  noteLostBodies(owner, count);
}

/**
 * @param {Body} body
 * @param {FractureOptions} options
 */
export function fracture(body, options) {
  const id = handle(body, 'fracture');
  const def = scratch(c.FRACTURE_DEF.sizeof);
  c.cairn_init_fracture_def(def, c.FRACTURE_DEF.sizeof);
  finish(c.cairn_body_get_world_center(def + c.FRACTURE_DEF.point, id));
  writeOptions(def, FRACTURE_OPTIONS, options);
  const count = finish(c.cairn_body_fracture(id, def, 0, 0));
  refreshViews();

  const owner = ownerOf(body);
  const address = c.cairn_world_fracture_event(owner.id, c.cairn_world_fracture_event_count(owner.id) - count);
  const pieces = followBreak(owner, address);
  noteLostBodies(owner, 1);
  owner.listeners.announce('fracture', address);
  return finish(pieces);
}

function defaultBreakable() {
  const def = scratch(c.BREAKABLE_DEF.sizeof);
  c.cairn_init_breakable_def(def, c.BREAKABLE_DEF.sizeof);
  return def;
}

/**
 * @param {Body} body
 * @param {Partial<Breakable> | null} options
 */
export function setBreakable(body, options) {
  const id = handle(body, 'setBreakable');
  const def = options === null ? 0 : writeOptions(defaultBreakable(), BREAKABLE_OPTIONS, options);
  finish(c.cairn_body_set_breakable(id, def));
}

/**
 * @param {Body} body
 * @returns {Breakable | null}
 */
export function getBreakable(body) {
  const def = defaultBreakable();
  if (!finish(c.cairn_body_get_breakable(handle(body, 'getBreakable'), def))) return null;
  return {
    threshold: f32[(def + c.BREAKABLE_DEF.threshold) >> 2],
    pieces: i32[(def + c.BREAKABLE_DEF.pieces) >> 2],
    seed: u32[(def + c.BREAKABLE_DEF.seed) >> 2],
    focus: f32[(def + c.BREAKABLE_DEF.focus) >> 2],
    lifetime: f32[(def + c.BREAKABLE_DEF.lifetime) >> 2],
    generations: i32[(def + c.BREAKABLE_DEF.generations) >> 2],
  };
}

/**
 * @param {number} world
 * @param {number} limit
 */
export function setDebrisLimit(world, limit) {
  finish(c.cairn_world_set_debris_limit(world, limit === Infinity ? c.CAIRN_MAX_OBJECTS : integer(limit, 'limit')));
}

/** @param {number} world */
export function getDebrisLimit(world) {
  const limit = finish(c.cairn_world_get_debris_limit(world));
  return limit === c.CAIRN_MAX_OBJECTS ? Infinity : limit;
}
