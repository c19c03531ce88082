// Rigid bodies. A getter returns a fresh value, or fills `out` and allocates nothing.
import * as c from '../../dist/engine.js';
import { begin, finish } from './bridge/call.js';
import { scratch } from './bridge/memory.js';
import { optionTable, writeOptions } from './bridge/options.js';
import { choice, flag, nameOf, narrowId, number, readList, readName, text, wideId } from './bridge/values.js';
import { choiceWriter, writeFlag, writeFloat, writeText, writeWideId } from './bridge/values.js';
import { readAabb, readMatrix, readPosition, readQuat, readTransform, readVec3, resultOf } from './bridge/vectors.js';
import { getSubmersion } from './fluids.js';
import { writeMatrix, writePosition, writeQuat, writeTransform, writeVec3 } from './bridge/vectors.js';
import { position, quat, vec3 } from './bridge/vectors.js';
import { readContacts } from './events.js';
import { fracture, getBreakable, readFractureMesh, setBreakable } from './fracture.js';
import { findOrNull, Handle, handle, ownerOf } from './handle.js';
import { readFrame } from './joints/frames.js';
import { castMoverAtBody, collideMoverWithBody } from './mover.js';
import { castRayAtBody, pose } from './query.js';
import { massData, motionLocks, readMassData, readMotionLocks, writeMotionLocks } from './records.js';
import { createShape } from './shape-options.js';
import { castShapeAtBody, overlapShapeWithBody } from './shape-query.js';

/** @import { Aabb, AabbOut, Numbers, Quat, QuatLike, QuatOut, Vec3, Vec3Like, Vec3Out } from './bridge/vectors.js' */
/** @import { Transform, TransformLike, TransformOut } from './bridge/vectors.js' */
/** @import { ContactData } from './events.js' */
/** @import { Breakable, FractureOptions } from './fracture.js' */
/** @import { AnyJoint } from './joints/create.js' */
/** @import { BodyEvents } from './listeners.js' */
/** @import { CollisionPlane, Mover } from './mover.js' */
/** @import { Pose, QueryOptions, RayHit } from './query.js' */
/** @import { MassData, MassDataLike, MotionLocks } from './records.js' */
/** @import { ShapeOptions } from './shape-options.js' */
/** @import { QueryGeometry } from './shape-query.js' */
/** @import { Shape } from './shape.js' */
/** @import { World } from './world.js' */
/** @import { WorldState } from './world-state.js' */

/** @typedef {'static' | 'kinematic' | 'dynamic'} BodyType */

/**
 * @typedef {object} BodyOptions
 * @property {BodyType} [type] 'static'
 * @property {Vec3Like} [position] Of the body's origin.
 * @property {QuatLike} [rotation]
 * @property {Vec3Like} [linearVelocity] m/s, of the centre of mass.
 * @property {Vec3Like} [angularVelocity] rad/s
 * @property {number} [linearDamping] 1/s; 0.
 * @property {number} [angularDamping] 1/s; 0.
 * @property {number} [gravityScale] 1
 * @property {number} [sleepThreshold] m/s, the speed of its farthest point below which it rests; 0.05.
 * @property {number} [mass] kg, as by setMass(); by default the mass comes from the shapes.
 * @property {Partial<MotionLocks>} [motionLocks]
 * @property {boolean} [enableSleep] true
 * @property {boolean} [isAwake] true
 * @property {boolean} [isBullet] Swept against moving bodies as well as static ones; false.
 * @property {boolean} [isEnabled] true
 * @property {boolean} [allowFastRotation] Lifts the cap of 45 degrees a step, for wheels; false.
 * @property {string | null} [name]
 * @property {number | bigint} [userId] An integer that is part of the world's state; 0.
 * @property {any} [userData]
 */

/** @type {Record<BodyType, number>} */
const BODY_TYPES = { static: c.CAIRN_BODY_STATIC, kinematic: c.CAIRN_BODY_KINEMATIC, dynamic: c.CAIRN_BODY_DYNAMIC };

export const BODY_OPTIONS = optionTable({
  type: [c.BODY_DEF.type, choiceWriter(BODY_TYPES)],
  position: [c.BODY_DEF.position, writePosition],
  rotation: [c.BODY_DEF.rotation, writeQuat],
  linearVelocity: [c.BODY_DEF.linearVelocity, writeVec3],
  angularVelocity: [c.BODY_DEF.angularVelocity, writeVec3],
  linearDamping: [c.BODY_DEF.linearDamping, writeFloat],
  angularDamping: [c.BODY_DEF.angularDamping, writeFloat],
  gravityScale: [c.BODY_DEF.gravityScale, writeFloat],
  sleepThreshold: [c.BODY_DEF.sleepThreshold, writeFloat],
  mass: [c.BODY_DEF.mass, writeFloat],
  motionLocks: [c.BODY_DEF.motionLocks, writeMotionLocks],
  enableSleep: [c.BODY_DEF.enableSleep, writeFlag],
  isAwake: [c.BODY_DEF.isAwake, writeFlag],
  isBullet: [c.BODY_DEF.isBullet, writeFlag],
  isEnabled: [c.BODY_DEF.isEnabled, writeFlag],
  allowFastRotation: [c.BODY_DEF.allowFastRotation, writeFlag],
  name: [c.BODY_DEF.name, writeText],
  userId: [c.BODY_DEF.userData, writeWideId],
  userData: null,
});

/**
 * @param {WorldState} owner
 * @param {BodyOptions} options
 * @returns {Body}
 */
export function createBody(owner, options) {
  begin('createBody');
  const def = scratch(c.BODY_DEF.sizeof);
  c.cairn_init_body_def(def, c.BODY_DEF.sizeof);
  writeOptions(def, BODY_OPTIONS, options);
  const body = owner.bodies.add(resultOf(c.BODY_ID, c.cairn_create_body, owner.id, def));
  body.userData = options.userData;
  return body;
}

/**
 * @param {Body} body
 * @param {string} call
 */
function shapesOf(body, call) {
  return readList(
    (shapes, capacity) => c.cairn_body_get_shapes(handle(body, call), shapes, capacity),
    c.SHAPE_ID.sizeof,
    (address) => ownerOf(body).shapes.find(address),
  );
}

/**
 * @param {Body} body
 * @param {string} call
 */
function jointsOf(body, call) {
  return readList(
    (joints, capacity) => c.cairn_body_get_joints(handle(body, call), joints, capacity),
    c.JOINT_ID.sizeof,
    (address) => ownerOf(body).joints.find(address),
  );
}

/**
 * Refuses a stale body, in a call that would not otherwise reach the engine.
 * @param {Body} body
 * @param {string} call
 */
function requireLive(body, call) {
  finish(c.cairn_body_get_world(handle(body, call)));
}

/** A rigid body, made by `world.createBody()`. */
export class Body extends Handle {
  /** False once it is destroyed or a restore discards it, until a restore brings it back. */
  isValid() {
    return c.cairn_body_is_valid(handle(this, 'isValid')) !== 0;
  }

  /** Destroys the body, its shapes, its joints and its vehicle, and wakes what it touched. */
  destroy() {
    const shapes = shapesOf(this, 'destroy');
    const joints = jointsOf(this, 'destroy');
    const character = this.getCharacter();
    const vehicle = this.getVehicle();
    if (c.cairn_destroy_body(handle(this, 'destroy')) === c.CAIRN_OK) {
      const owner = ownerOf(this);
      owner.bodies.remove(this);
      if (character) owner.characters.remove(character);
      for (const shape of shapes) owner.shapes.remove(shape);
      for (const joint of joints) owner.joints.remove(joint);
      if (vehicle) owner.vehicles.remove(vehicle);
    }
    finish();
  }

  /** @returns {import('./vehicle/vehicle.js').Vehicle | null} The one whose chassis this is. */
  getVehicle() {
    return findOrNull(ownerOf(this).vehicles, c.cairn_body_get_vehicle, handle(this, 'getVehicle'));
  }

  /** @returns {World} */
  getWorld() {
    requireLive(this, 'getWorld');
    return ownerOf(this).world;
  }

  /**
   * Queries see the shape at once, and it collides from the next step.
   * @param {ShapeOptions} options
   * @returns {Shape}
   */
  addShape(options) {
    return createShape(this, options);
  }

  /** @returns {Shape[]} Oldest first. */
  getShapes() {
    return shapesOf(this, 'getShapes');
  }

  /** @returns {AnyJoint[]} Newest first. */
  getJoints() {
    return jointsOf(this, 'getJoints');
  }

  /** @returns {import('./character.js').Character | null} The one that owns this body. */
  getCharacter() {
    return findOrNull(ownerOf(this).characters, c.cairn_body_get_character, handle(this, 'getCharacter'));
  }

  /** @returns {import('./ragdoll/ragdoll.js').Ragdoll | null} The one of which this is a bone, an anchor or the root. */
  getRagdoll() {
    return findOrNull(ownerOf(this).ragdolls, c.cairn_body_get_human, handle(this, 'getRagdoll'));
  }

  /**
   * A frame in the world, in this body's coordinates. Giving two bodies the same one makes a joint that moves nothing.
   * @template {TransformOut} [T=Transform]
   * @param {Pose} worldFrame
   * @param {T} [out]
   */
  getLocalFrame(worldFrame, out) {
    const body = handle(this, 'getLocalFrame');
    return readFrame(resultOf(c.FRAME, c.cairn_body_get_local_frame, body, pose(worldFrame, 'worldFrame')), out);
  }

  /**
   * Listens to this body's events. Listeners run after each step, and may change the world.
   * @template {keyof BodyEvents} Name
   * @param {Name} name
   * @param {(event: BodyEvents[Name]) => void} listener
   * @returns {() => void} Unsubscribes.
   */
  on(name, listener) {
    requireLive(this, 'on');
    return ownerOf(this).listeners.add(this, name, listener);
  }

  /** @returns {ContactData[]} The body's contacts, in a fixed order. */
  getContactData() {
    return readContacts(this, c.cairn_body_get_contact_data);
  }

  // Fracture, of a body of boxes and hulls.

  /**
   * Replaces the body with its pieces, and runs the listeners for `fracture` before it returns.
   * @param {FractureOptions} [options]
   * @returns {Body[]} The piece at the impact first.
   */
  fracture(options = {}) {
    return fracture(this, options);
  }

  /**
   * Has the body break by itself when it is hit hard enough.
   * @param {Partial<Breakable> | null} options Null makes it unbreakable.
   */
  setBreakable(options) {
    setBreakable(this, options);
  }

  getBreakable() {
    return getBreakable(this);
  }

  /** The triangles of its hulls, with those marked that a break has cut. */
  getFractureMesh() {
    return readFractureMesh(this, c.cairn_body_get_fracture_mesh);
  }

  isDebris() {
    return finish(c.cairn_body_is_debris(handle(this, 'isDebris'))) !== 0;
  }

  /** The seconds that it has left; Infinity if it is not debris. */
  getDebrisLifetime() {
    return finish(c.cairn_body_get_debris_lifetime(handle(this, 'getDebrisLifetime')));
  }

  /** Makes a piece an ordinary body, which has no lifetime and does not count towards the limit. */
  keepDebris() {
    finish(c.cairn_body_keep_debris(handle(this, 'keepDebris')));
  }

  // The world's queries against this body alone, enabled or not, as if it were at `bodyPose`.

  /**
   * @param {Pose} bodyPose
   * @param {Vec3Like} origin
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {RayHit | null}
   */
  castRay(bodyPose, origin, translation, options) {
    return castRayAtBody(this, bodyPose, origin, translation, options);
  }

  /**
   * @param {Pose} bodyPose
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {RayHit | null}
   */
  castShape(bodyPose, geometry, pose, translation, options) {
    return castShapeAtBody(this, bodyPose, geometry, pose, translation, options);
  }

  /**
   * @param {Pose} bodyPose
   * @param {QueryGeometry} geometry
   * @param {Pose} pose
   * @param {QueryOptions} [options]
   * @returns {boolean}
   */
  overlapShape(bodyPose, geometry, pose, options) {
    return overlapShapeWithBody(this, bodyPose, geometry, pose, options);
  }

  /**
   * @param {Pose} bodyPose
   * @param {Vec3Like} origin
   * @param {Mover} mover
   * @param {QueryOptions} [options]
   * @returns {CollisionPlane[]}
   */
  collideMover(bodyPose, origin, mover, options) {
    return collideMoverWithBody(this, bodyPose, origin, mover, options);
  }

  /**
   * @param {Pose} bodyPose
   * @param {Vec3Like} origin
   * @param {Mover} mover
   * @param {Vec3Like} translation
   * @param {QueryOptions} [options]
   * @returns {number}
   */
  castMover(bodyPose, origin, mover, translation, options) {
    return castMoverAtBody(this, bodyPose, origin, mover, translation, options);
  }

  // Where it is.

  /**
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getPosition(out) {
    return readPosition(resultOf(c.POSITION, c.cairn_body_get_position, handle(this, 'getPosition')), out);
  }

  /**
   * @template {QuatOut} [T=Quat]
   * @param {T} [out]
   */
  getRotation(out) {
    return readQuat(resultOf(c.QUAT, c.cairn_body_get_rotation, handle(this, 'getRotation')), out);
  }

  /**
   * @template {TransformOut} [T=Transform]
   * @param {T} [out]
   */
  getTransform(out) {
    return readTransform(resultOf(c.TRANSFORM, c.cairn_body_get_transform, handle(this, 'getTransform')), out);
  }

  /**
   * Where to draw it, as of the fraction that `world.advance()` last returned.
   * @template {TransformOut} [T=Transform]
   * @param {T} [out]
   */
  getInterpolatedTransform(out) {
    const body = handle(this, 'getInterpolatedTransform');
    return readTransform(resultOf(c.TRANSFORM, c.cairn_body_get_interpolated_transform, body), out);
  }

  /**
   * Teleports the body, keeping its velocity. Wakes it, what it touched and what it comes to touch.
   * @param {Vec3Like} origin
   * @param {QuatLike} [rotation] By default it keeps its rotation.
   */
  setTransform(origin, rotation) {
    const body = handle(this, 'setTransform');
    const turn =
      rotation === undefined
        ? resultOf(c.QUAT, c.cairn_body_get_rotation, handle(this, 'setTransform'))
        : quat(rotation, 'rotation');
    finish(c.cairn_body_set_transform(body, position(origin, 'position'), turn));
  }

  /**
   * @template {Vec3Out} [T=Vec3]
   * @param {Vec3Like} localPoint
   * @param {T} [out]
   */
  getWorldPoint(localPoint, out) {
    const body = handle(this, 'getWorldPoint');
    return readPosition(resultOf(c.POSITION, c.cairn_body_get_world_point, body, vec3(localPoint, 'localPoint')), out);
  }

  /**
   * @template {Vec3Out} [T=Vec3]
   * @param {Vec3Like} worldPoint
   * @param {T} [out]
   */
  getLocalPoint(worldPoint, out) {
    const body = handle(this, 'getLocalPoint');
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_local_point, body, position(worldPoint, 'worldPoint')), out);
  }

  /**
   * @template {Vec3Out} [T=Vec3]
   * @param {Vec3Like} localVector
   * @param {T} [out]
   */
  getWorldVector(localVector, out) {
    const body = handle(this, 'getWorldVector');
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_world_vector, body, vec3(localVector, 'localVector')), out);
  }

  /**
   * @template {Vec3Out} [T=Vec3]
   * @param {Vec3Like} worldVector
   * @param {T} [out]
   */
  getLocalVector(worldVector, out) {
    const body = handle(this, 'getLocalVector');
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_local_vector, body, vec3(worldVector, 'worldVector')), out);
  }

  /**
   * The centre of mass, in the world.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getWorldCenter(out) {
    return readPosition(resultOf(c.POSITION, c.cairn_body_get_world_center, handle(this, 'getWorldCenter')), out);
  }

  /** How much of it is under the world's water. */
  getSubmersion() {
    return getSubmersion(handle(this, 'getSubmersion'));
  }

  /**
   * The centre of mass, in the body's frame.
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getLocalCenter(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_local_center, handle(this, 'getLocalCenter')), out);
  }

  /**
   * The bounds of the body's shapes, or its origin if it has none.
   * @template {AabbOut} [T=Aabb]
   * @param {T} [out]
   */
  computeAabb(out) {
    return readAabb(resultOf(c.AABB, c.cairn_body_compute_aabb, handle(this, 'computeAabb')), out);
  }

  // How it moves. The setters have no effect on a static body, and wake any other unless the velocity is zero.

  /** @param {Vec3Like} velocity m/s, of the centre of mass. */
  setLinearVelocity(velocity) {
    finish(c.cairn_body_set_linear_velocity(handle(this, 'setLinearVelocity'), vec3(velocity, 'velocity')));
  }

  /**
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getLinearVelocity(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_linear_velocity, handle(this, 'getLinearVelocity')), out);
  }

  /** @param {Vec3Like} velocity rad/s, about world axes. */
  setAngularVelocity(velocity) {
    finish(c.cairn_body_set_angular_velocity(handle(this, 'setAngularVelocity'), vec3(velocity, 'velocity')));
  }

  /**
   * @template {Vec3Out} [T=Vec3]
   * @param {T} [out]
   */
  getAngularVelocity(out) {
    return readVec3(resultOf(c.VEC3, c.cairn_body_get_angular_velocity, handle(this, 'getAngularVelocity')), out);
  }

  /**
   * @template {Vec3Out} [T=Vec3]
   * @param {Vec3Like} worldPoint
   * @param {T} [out]
   */
  getWorldPointVelocity(worldPoint, out) {
    const body = handle(this, 'getWorldPointVelocity');
    return readVec3(
      resultOf(c.VEC3, c.cairn_body_get_world_point_velocity, body, position(worldPoint, 'worldPoint')),
      out,
    );
  }

  /**
   * Sets the velocities that reach `target` in `dt` seconds, within the world's speed caps.
   * @param {TransformLike} target
   * @param {number} dt
   */
  setTargetTransform(target, dt, wake = true) {
    const body = handle(this, 'setTargetTransform');
    const transform = writeTransform(scratch(c.TRANSFORM.sizeof), target, 'target');
    finish(c.cairn_body_set_target_transform(body, transform, number(dt, 'dt'), flag(wake, 'wake')));
  }

  // Pushing it. A force or a torque acts throughout the next step, and an impulse changes the velocity at once.
  // None has any effect on a static, kinematic or disabled body, or on a sleeping one if `wake` is false.

  /**
   * @param {Vec3Like} force N
   * @param {Vec3Like} point In the world.
   */
  applyForce(force, point, wake = true) {
    const body = handle(this, 'applyForce');
    finish(c.cairn_body_apply_force(body, vec3(force, 'force'), position(point, 'point'), flag(wake, 'wake')));
  }

  /** @param {Vec3Like} force N */
  applyForceToCenter(force, wake = true) {
    const body = handle(this, 'applyForceToCenter');
    finish(c.cairn_body_apply_force_to_center(body, vec3(force, 'force'), flag(wake, 'wake')));
  }

  /** @param {Vec3Like} torque N m */
  applyTorque(torque, wake = true) {
    const body = handle(this, 'applyTorque');
    finish(c.cairn_body_apply_torque(body, vec3(torque, 'torque'), flag(wake, 'wake')));
  }

  /**
   * @param {Vec3Like} impulse N s
   * @param {Vec3Like} point In the world.
   */
  applyLinearImpulse(impulse, point, wake = true) {
    const body = handle(this, 'applyLinearImpulse');
    finish(
      c.cairn_body_apply_linear_impulse(body, vec3(impulse, 'impulse'), position(point, 'point'), flag(wake, 'wake')),
    );
  }

  /** @param {Vec3Like} impulse N s */
  applyLinearImpulseToCenter(impulse, wake = true) {
    const body = handle(this, 'applyLinearImpulseToCenter');
    finish(c.cairn_body_apply_linear_impulse_to_center(body, vec3(impulse, 'impulse'), flag(wake, 'wake')));
  }

  /** @param {Vec3Like} impulse N m s */
  applyAngularImpulse(impulse, wake = true) {
    const body = handle(this, 'applyAngularImpulse');
    finish(c.cairn_body_apply_angular_impulse(body, vec3(impulse, 'impulse'), flag(wake, 'wake')));
  }

  // Its mass. This comes from the shapes' densities, except for the parts that have been set, which outlast changes of
  // shapes and of type until applyMassFromShapes(). A body that is not dynamic reports zero mass and inertia.

  /**
   * Sets the mass, and scales the shapes' inertia to match.
   * @param {number} mass kg
   */
  setMass(mass) {
    finish(c.cairn_body_set_mass(handle(this, 'setMass'), number(mass, 'mass')));
  }

  getMass() {
    return finish(c.cairn_body_get_mass(handle(this, 'getMass')));
  }

  /** @param {ArrayLike<number>} inertia Nine numbers (kg m^2): symmetric, with no negative principal moment. */
  setLocalRotationalInertia(inertia) {
    const body = handle(this, 'setLocalRotationalInertia');
    finish(c.cairn_body_set_local_rotational_inertia(body, writeMatrix(scratch(c.MAT3.sizeof), inertia, 'inertia')));
  }

  /**
   * @template {Numbers} [T=number[]]
   * @param {T} [out]
   */
  getLocalRotationalInertia(out) {
    const body = handle(this, 'getLocalRotationalInertia');
    return readMatrix(resultOf(c.MAT3, c.cairn_body_get_local_rotational_inertia, body), out);
  }

  /** @param {MassDataLike} data */
  setMassData(data) {
    finish(c.cairn_body_set_mass_data(handle(this, 'setMassData'), massData(data)));
  }

  /** @param {MassData} [out] */
  getMassData(out) {
    return readMassData(resultOf(c.MASS_DATA, c.cairn_body_get_mass_data, handle(this, 'getMassData')), out);
  }

  /** Forgets what was set, and computes mass, centre and inertia from the shapes. */
  applyMassFromShapes() {
    finish(c.cairn_body_apply_mass_from_shapes(handle(this, 'applyMassFromShapes')));
  }

  // Its behaviour, as BodyOptions describes it.

  /**
   * Ends the body's contacts, and wakes it and what it touched.
   * @param {BodyType} type
   */
  setType(type) {
    finish(c.cairn_body_set_type(handle(this, 'setType'), choice(BODY_TYPES, type, 'type')));
  }

  getType() {
    return nameOf(BODY_TYPES, finish(c.cairn_body_get_type(handle(this, 'getType'))));
  }

  /** @param {number} damping 1/s */
  setLinearDamping(damping) {
    finish(c.cairn_body_set_linear_damping(handle(this, 'setLinearDamping'), number(damping, 'damping')));
  }

  getLinearDamping() {
    return finish(c.cairn_body_get_linear_damping(handle(this, 'getLinearDamping')));
  }

  /** @param {number} damping 1/s */
  setAngularDamping(damping) {
    finish(c.cairn_body_set_angular_damping(handle(this, 'setAngularDamping'), number(damping, 'damping')));
  }

  getAngularDamping() {
    return finish(c.cairn_body_get_angular_damping(handle(this, 'getAngularDamping')));
  }

  /** @param {number} scale */
  setGravityScale(scale) {
    finish(c.cairn_body_set_gravity_scale(handle(this, 'setGravityScale'), number(scale, 'scale')));
  }

  getGravityScale() {
    return finish(c.cairn_body_get_gravity_scale(handle(this, 'getGravityScale')));
  }

  /** @param {Partial<MotionLocks>} locks An axis that is left out is free. */
  setMotionLocks(locks) {
    finish(c.cairn_body_set_motion_locks(handle(this, 'setMotionLocks'), motionLocks(locks)));
  }

  getMotionLocks() {
    return readMotionLocks(resultOf(c.MOTION_LOCKS, c.cairn_body_get_motion_locks, handle(this, 'getMotionLocks')));
  }

  /** @param {boolean} isBullet */
  setBullet(isBullet) {
    finish(c.cairn_body_set_bullet(handle(this, 'setBullet'), flag(isBullet, 'isBullet')));
  }

  isBullet() {
    return finish(c.cairn_body_is_bullet(handle(this, 'isBullet'))) !== 0;
  }

  /** @param {boolean} allowed */
  allowFastRotation(allowed) {
    finish(c.cairn_body_allow_fast_rotation(handle(this, 'allowFastRotation'), flag(allowed, 'allowed')));
  }

  isFastRotationAllowed() {
    return finish(c.cairn_body_is_fast_rotation_allowed(handle(this, 'isFastRotationAllowed'))) !== 0;
  }

  /** Takes the body out of the simulation and of queries. It keeps its pose and velocity. */
  disable() {
    finish(c.cairn_body_disable(handle(this, 'disable')));
  }

  /** Puts a disabled body back, awake. */
  enable() {
    finish(c.cairn_body_enable(handle(this, 'enable')));
  }

  isEnabled() {
    return finish(c.cairn_body_is_enabled(handle(this, 'isEnabled'))) !== 0;
  }

  /**
   * Wakes the body's island, or stops it and puts it to sleep at once.
   * @param {boolean} awake
   */
  setAwake(awake) {
    finish(c.cairn_body_set_awake(handle(this, 'setAwake'), flag(awake, 'awake')));
  }

  isAwake() {
    return finish(c.cairn_body_is_awake(handle(this, 'isAwake'))) !== 0;
  }

  /** @param {boolean} enabled */
  enableSleep(enabled) {
    finish(c.cairn_body_enable_sleep(handle(this, 'enableSleep'), flag(enabled, 'enabled')));
  }

  isSleepEnabled() {
    return finish(c.cairn_body_is_sleep_enabled(handle(this, 'isSleepEnabled'))) !== 0;
  }

  /** @param {number} speed m/s */
  setSleepThreshold(speed) {
    finish(c.cairn_body_set_sleep_threshold(handle(this, 'setSleepThreshold'), number(speed, 'speed')));
  }

  getSleepThreshold() {
    return finish(c.cairn_body_get_sleep_threshold(handle(this, 'getSleepThreshold')));
  }

  /** @param {number | bigint} userId */
  setUserId(userId) {
    finish(c.cairn_body_set_user_data(handle(this, 'setUserId'), wideId(userId, 'userId')));
  }

  /** A number, or a BigInt if it is past the safe integers. */
  getUserId() {
    return narrowId(finish(c.cairn_body_get_user_data(handle(this, 'getUserId'))));
  }

  /** @param {string | null} name */
  setName(name) {
    finish(c.cairn_body_set_name(handle(this, 'setName'), text(name, 'name')));
  }

  getName() {
    return readName(c.cairn_body_get_name, handle(this, 'getName'));
  }
}
