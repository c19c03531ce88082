// Rigid bodies: their life, what is attached to them, and their fracture. The other methods are in `body/`, one class
// to a subject, each extending the last.
import * as c from '../../dist/engine.js';
import { BodyQueries } from './body/queries.js';
import { finish } from './bridge/call.js';
import { readList } from './bridge/values.js';
import { readFrame, resultOf } from './bridge/vectors.js';
import { readContacts } from './events.js';
import { fracture, getBreakable, readFractureMesh, setBreakable } from './fracture.js';
import { findOrNull, handle, ownerOf } from './handle.js';
import { pose } from './query.js';
import { createShape } from './shape-options.js';

/** @import { Transform, TransformOut } from './bridge/vectors.js' */
/** @import { ContactData } from './events.js' */
/** @import { Breakable, FractureOptions } from './fracture.js' */
/** @import { AnyJoint } from './joints/create.js' */
/** @import { BodyEvents } from './listeners.js' */
/** @import { Pose } from './query.js' */
/** @import { ShapeOptions } from './shape-options.js' */
/** @import { Shape } from './shape.js' */
/** @import { World } from './world.js' */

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
export class Body extends BodyQueries {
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

  /**
   * The world that holds it.
   * @returns {World}
   */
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

  /** Its settings for breaking when it is hit, or null if it does not. */
  getBreakable() {
    return getBreakable(this);
  }

  /** The triangles of its hulls, with those marked that a break has cut. */
  getFractureMesh() {
    return readFractureMesh(this, c.cairn_body_get_fracture_mesh);
  }

  /** Whether it is a piece of a break that has not been kept. */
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
}
