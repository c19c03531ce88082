// The engine's lists of events and contacts, as plain objects.
import * as c from '../../dist/engine.js';
import { requireArray } from './bridge/arrays.js';
import { finish } from './bridge/call.js';
import { f32, i32, refreshViews, scratch, u8 } from './bridge/memory.js';
import { readList, readWideId } from './bridge/values.js';
import { readPosition, readTransform, readVec3, requireWritable } from './bridge/vectors.js';
import { handle, HANDLE, ownerOf } from './handle.js';

/** @import { Body } from './body.js' */
/** @import { Transform, Vec3 } from './bridge/vectors.js' */
/** @import { AnyJoint } from './joints/create.js' */
/** @import { Shape } from './shape.js' */
/** @import { SoftBody } from './soft/soft-body.js' */
/** @import { WorldState } from './world-state.js' */

/** @typedef {{ shapeA: Shape, shapeB: Shape, bodyA: Body, bodyB: Body }} ContactEndEvent Any of them may be gone. */
/**
 * The `userMaterialId` of each surface where they touch.
 * @typedef {{ userMaterialIdA: number | bigint, userMaterialIdB: number | bigint }} MaterialIds
 */
/**
 * Where two shapes touch in several places, the point and the normal are those of the place that pushed hardest.
 * @typedef {object} Touch
 * @property {Vec3} point The centre of the contact, as the step began.
 * @property {Vec3} normal From A to B.
 * @property {number} normalImpulse N s, over the step and over all the places.
 */
/** @typedef {ContactEndEvent & Touch & MaterialIds} ContactBeginEvent */
/** @typedef {ContactBeginEvent} ContactPersistEvent */
/**
 * A touch, and the speed (m/s) at which it closed.
 * @typedef {ContactBeginEvent & { approachSpeed: number }} HitEvent
 */
/** @typedef {{ sensor: Shape, sensorBody: Body, visitor: Shape, visitorBody: Body }} SensorEvent Any may be gone. */
/**
 * A body that was awake in the step, and where that left it.
 * @typedef {{ body: Body, transform: Transform, fellAsleep: boolean }} MoveEvent
 */
/**
 * A joint's force or torque, as the mean over the step, was above its threshold.
 * @typedef {object} JointEvent
 * @property {AnyJoint} joint No longer valid if it has broken.
 * @property {Body} bodyA The body that has frame A.
 * @property {Body} bodyB The body that has frame B.
 * @property {number | bigint} userId The joint's, which a broken one can no longer give.
 * @property {Vec3} force N, on B.
 * @property {Vec3} torque N m, on B.
 * @property {boolean} hasBroken It was breakable, and the step has destroyed it.
 */

/**
 * The step left something where it was, with no velocity, as it could not go on.
 * @typedef {object} RunawayEvent
 * @property {Body | null} body A character's own, or a vehicle's chassis. Null for a soft body.
 * @property {SoftBody | null} softBody Null for any other.
 * @property {'overflow' | 'outOfRange'} cause Its motion stopped being finite, or would have passed 1e9 m.
 */

/**
 * @typedef {object} ContactPoint
 * @property {Vec3} point Midway between the two surfaces.
 * @property {number} separation m, negative in overlap.
 * @property {number} normalImpulse N s, over the last step that solved the contact.
 * @property {Vec3} anchorA To the point from A's centre of mass, along the world's axes.
 * @property {Vec3} anchorB Likewise from B's.
 */
/**
 * One place where two shapes touch. A mesh, a height field or a compound can touch a shape in several.
 * @typedef {object} ContactData
 * @property {Shape} shapeA One of the two that touch.
 * @property {Shape} shapeB The other.
 * @property {Body} bodyA That has shape A.
 * @property {Body} bodyB That has shape B.
 * @property {Vec3} normal From A to B.
 * @property {number} friction As mixed from the two surfaces, for the last step that solved the contact.
 * @property {number} restitution Likewise.
 * @property {number | bigint} userMaterialIdA Of A's surface there.
 * @property {number | bigint} userMaterialIdB Of B's surface there.
 * @property {number} childIndexA Within a compound, or -1.
 * @property {number} childIndexB Likewise of B.
 * @property {number} triangleIndex Of A, at the deepest point, or -1.
 * @property {ContactPoint[]} points Where they touch.
 */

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
 * @returns {ContactBeginEvent}
 */
function readTouch(owner, address) {
  return Object.assign(readPair(owner, address, c.CONTACT_EVENT), {
    point: readPosition(address + c.CONTACT_EVENT.point),
    normal: readVec3(address + c.CONTACT_EVENT.normal),
    normalImpulse: f32[(address + c.CONTACT_EVENT.normalImpulse) >> 2],
    userMaterialIdA: readWideId(address + c.CONTACT_EVENT.userMaterialIdA),
    userMaterialIdB: readWideId(address + c.CONTACT_EVENT.userMaterialIdB),
  });
}

/**
 * @param {WorldState} owner
 * @param {number} address
 * @returns {SensorEvent}
 */
function readVisit({ bodies, shapes }, address) {
  return {
    sensor: shapes.find(address + c.SENSOR_EVENT.sensorShapeId),
    sensorBody: bodies.find(address + c.SENSOR_EVENT.sensorBodyId),
    visitor: shapes.find(address + c.SENSOR_EVENT.visitorShapeId),
    visitorBody: bodies.find(address + c.SENSOR_EVENT.visitorBodyId),
  };
}

/** @type {EventList<ContactBeginEvent>} */
export const BEGIN_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_contact_begin_events(result, world),
  read: readTouch,
};

/** @type {EventList<ContactPersistEvent>} */
export const PERSIST_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_contact_persist_events(result, world),
  read: readTouch,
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
    const approachSpeed = f32[(address + c.CONTACT_EVENT.approachSpeed) >> 2];
    return Object.assign(readTouch(owner, address), { approachSpeed });
  },
};

/** @type {EventList<SensorEvent>} */
export const SENSOR_BEGIN_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_sensor_begin_events(result, world),
  read: readVisit,
};

/** @type {EventList<SensorEvent>} */
export const SENSOR_END_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_sensor_end_events(result, world),
  read: readVisit,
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

/** @type {EventList<JointEvent>} */
export const JOINT_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_joint_events(result, world),
  read: ({ bodies, joints }, address) => ({
    joint: joints.find(address + c.JOINT_EVENT.jointId),
    bodyA: bodies.find(address + c.JOINT_EVENT.bodyIdA),
    bodyB: bodies.find(address + c.JOINT_EVENT.bodyIdB),
    userId: readWideId(address + c.JOINT_EVENT.userData),
    force: readVec3(address + c.JOINT_EVENT.force),
    torque: readVec3(address + c.JOINT_EVENT.torque),
    hasBroken: u8[address + c.JOINT_EVENT.hasBroken] !== 0,
  }),
};

/** @type {EventList<RunawayEvent>} */
export const RUNAWAY_EVENTS = {
  fetch: (result, world) => c.cairn_world_get_runaway_events(result, world),
  read({ bodies, softBodies }, address) {
    const isSoft = i32[(address + c.RUNAWAY_EVENT.softBodyId + HANDLE.serial) >> 2] !== 0;
    return {
      body: isSoft ? null : bodies.find(address + c.RUNAWAY_EVENT.bodyId),
      softBody: isSoft ? softBodies.find(address + c.RUNAWAY_EVENT.softBodyId) : null,
      cause: i32[(address + c.RUNAWAY_EVENT.cause) >> 2] === c.CAIRN_RUNAWAY_OVERFLOW ? 'overflow' : 'outOfRange',
    };
  },
};

/**
 * Tells the table of the joints that the last step destroyed.
 * @param {WorldState} owner
 */
export function removeBrokenJoints(owner) {
  if (c.cairn_world_joint_event_count(owner.id) === 0) return;
  const { joints } = owner;
  forEachEvent(owner, JOINT_EVENTS, (address) => {
    if (u8[address + c.JOINT_EVENT.hasBroken]) joints.remove(joints.find(address + c.JOINT_EVENT.jointId));
  });
}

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
  requireArray(out, 'out');
  requireWritable(out);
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
 * @param {Body | Shape} object
 * @param {(object: number, contacts: number, capacity: number) => number} getContactData
 */
export function readContacts(object, getContactData) {
  return readList(
    (contacts, capacity) => getContactData(handle(object, 'getContactData'), contacts, capacity),
    c.CONTACT_DATA.sizeof,
    (address) => readContactData(ownerOf(object), address),
  );
}

/**
 * @param {WorldState} owner
 * @param {number} address
 * @returns {ContactData}
 */
function readContactData({ bodies, shapes }, address) {
  const length = i32[(address + c.CONTACT_DATA.pointCount) >> 2];
  const points = address + c.CONTACT_DATA.points;
  return {
    shapeA: shapes.find(address + c.CONTACT_DATA.shapeIdA),
    shapeB: shapes.find(address + c.CONTACT_DATA.shapeIdB),
    bodyA: bodies.find(address + c.CONTACT_DATA.bodyIdA),
    bodyB: bodies.find(address + c.CONTACT_DATA.bodyIdB),
    normal: readVec3(address + c.CONTACT_DATA.normal),
    friction: f32[(address + c.CONTACT_DATA.friction) >> 2],
    restitution: f32[(address + c.CONTACT_DATA.restitution) >> 2],
    userMaterialIdA: readWideId(address + c.CONTACT_DATA.userMaterialIdA),
    userMaterialIdB: readWideId(address + c.CONTACT_DATA.userMaterialIdB),
    childIndexA: i32[(address + c.CONTACT_DATA.childIndexA) >> 2],
    childIndexB: i32[(address + c.CONTACT_DATA.childIndexB) >> 2],
    triangleIndex: i32[(address + c.CONTACT_DATA.triangleIndex) >> 2],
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
    anchorA: readVec3(address + c.CONTACT_POINT.anchorA),
    anchorB: readVec3(address + c.CONTACT_POINT.anchorB),
  };
}
