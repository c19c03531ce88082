// The engine's lists of events and contacts, as plain objects.
import * as c from '../../dist/engine.js';
import { finish, mustBe } from './bridge/call.js';
import { f32, i32, refreshViews, scratch, u8 } from './bridge/memory.js';
import { readPosition, readTransform, readVec3 } from './bridge/vectors.js';

/** @import { Body } from './body.js' */
/** @import { Transform, Vec3 } from './bridge/vectors.js' */
/** @import { Shape } from './shape.js' */
/** @import { WorldState } from './world-state.js' */

/** @typedef {{ shapeA: Shape, shapeB: Shape, bodyA: Body, bodyB: Body }} ContactEndEvent Any of them may be gone. */
/** @typedef {ContactEndEvent & { point: Vec3, normal: Vec3 }} ContactBeginEvent The normal points from A to B. */
/** @typedef {ContactBeginEvent & { approachSpeed: number }} HitEvent */
/** @typedef {{ body: Body, transform: Transform, fellAsleep: boolean }} MoveEvent */

/**
 * @typedef {object} ContactPoint
 * @property {Vec3} point Midway between the two surfaces.
 * @property {number} separation m, negative in overlap.
 * @property {number} normalImpulse N s, over the last step that solved the contact.
 */
/** @typedef {{ shapeA: Shape, shapeB: Shape, normal: Vec3, points: ContactPoint[] }} ContactData */

/**
 * @template Event
 * @typedef {object} EventList
 * @property {(result: number, world: number) => void} fetch
 * @property {(owner: WorldState, address: number) => Event} read
 */

/**
 * @param {WorldState} owner
 * @param {number} address
 * @param {typeof c.CONTACT_END_EVENT} struct
 * @returns {ContactEndEvent}
 */
function readPair({ bodies, shapes }, address, struct) {
  return {
    shapeA: shapes.find(address + struct.shapeIdA),
    shapeB: shapes.find(address + struct.shapeIdB),
    bodyA: bodies.find(address + struct.bodyIdA),
    bodyB: bodies.find(address + struct.bodyIdB),
  };
}

/**
 * @param {WorldState} owner
 * @param {number} address
 * @param {typeof c.CONTACT_BEGIN_EVENT} struct
 * @returns {ContactBeginEvent}
 */
function readTouch(owner, address, struct) {
  const point = readPosition(address + struct.point);
  const normal = readVec3(address + struct.normal);
  return Object.assign(readPair(owner, address, struct), { point, normal });
}

/** @type {EventList<ContactBeginEvent>} */
export const BEGIN_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_contact_begin_events(result, world),
  read: (owner, address) => readTouch(owner, address, c.CONTACT_BEGIN_EVENT),
};

/** @type {EventList<ContactEndEvent>} */
export const END_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_contact_end_events(result, world),
  read: (owner, address) => readPair(owner, address, c.CONTACT_END_EVENT),
};

/** @type {EventList<HitEvent>} */
export const HIT_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_contact_hit_events(result, world),
  read(owner, address) {
    const approachSpeed = f32[(address + c.CONTACT_HIT_EVENT.approachSpeed) >> 2];
    return Object.assign(readTouch(owner, address, c.CONTACT_HIT_EVENT), { approachSpeed });
  },
};

/** @type {EventList<MoveEvent>} */
export const BODY_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_body_events(result, world),
  read: (owner, address) => ({
    body: owner.bodies.find(address + c.BODY_EVENT.bodyId),
    transform: readTransform(address + c.BODY_EVENT.transform),
    fellAsleep: fellAsleep(address),
  }),
};

/** @param {number} address Of a body event. */
export function fellAsleep(address) {
  return u8[address + c.BODY_EVENT.fellAsleep] !== 0;
}

/**
 * Visits the address of each event. A refusal visits none, and waits for the caller's finish().
 * @param {WorldState} owner
 * @param {EventList<unknown>} list
 * @param {(address: number) => void} visit Must not step the world.
 */
export function forEachEvent(owner, list, visit) {
  const array = scratch(c.EVENT_ARRAY.sizeof);
  list.fetch(array, owner.id);
  refreshViews();
  const data = i32[(array + c.EVENT_ARRAY.data) >> 2];
  const count = i32[(array + c.EVENT_ARRAY.count) >> 2];
  const stride = i32[(array + c.EVENT_ARRAY.stride) >> 2];
  for (let i = 0; i < count; i++) visit(data + i * stride);
}

/**
 * @template Event
 * @param {WorldState} owner
 * @param {EventList<Event>} list
 */
export function readEvents(owner, list) {
  /** @type {Event[]} */
  const events = [];
  forEachEvent(owner, list, (address) => events.push(list.read(owner, address)));
  return finish(events);
}

/**
 * @param {WorldState} owner
 * @param {Body[]} out
 */
export function readMovedBodies(owner, out) {
  if (!Array.isArray(out)) throw mustBe('out', 'an array', out);
  let count = 0;
  forEachEvent(owner, BODY_EVENTS, (address) => {
    const body = owner.bodies.find(address + c.BODY_EVENT.bodyId);
    if (body.isValid()) out[count++] = body;
  });
  finish();
  out.length = count;
  return out;
}

/**
 * @param {WorldState} owner
 * @param {number} address
 * @returns {ContactData}
 */
export function readContactData({ shapes }, address) {
  const length = i32[(address + c.CONTACT_DATA.pointCount) >> 2];
  const points = address + c.CONTACT_DATA.points;
  return {
    shapeA: shapes.find(address + c.CONTACT_DATA.shapeIdA),
    shapeB: shapes.find(address + c.CONTACT_DATA.shapeIdB),
    normal: readVec3(address + c.CONTACT_DATA.normal),
    points: Array.from({ length }, (_, index) => readContactPoint(points + index * c.CONTACT_POINT.sizeof)),
  };
}

/**
 * @param {number} address
 * @returns {ContactPoint}
 */
function readContactPoint(address) {
  return {
    point: readPosition(address + c.CONTACT_POINT.point),
    separation: f32[(address + c.CONTACT_POINT.separation) >> 2],
    normalImpulse: f32[(address + c.CONTACT_POINT.normalImpulse) >> 2],
  };
}
