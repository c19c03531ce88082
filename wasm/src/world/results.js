// The methods of `World` that tell what the last step did: poses, drawing and events.
import { drawWorld } from '../draw.js';
import { BEGIN_EVENTS, BODY_EVENTS, END_EVENTS, HIT_EVENTS, JOINT_EVENTS, PERSIST_EVENTS } from '../events.js';
import { readEvents, readMovedBodies, RUNAWAY_EVENTS, SENSOR_BEGIN_EVENTS, SENSOR_END_EVENTS } from '../events.js';
import { DEBRIS_EVENTS, FRACTURE_EVENTS } from '../fracture.js';
import { readMatrices, readPoses } from '../poses.js';
import { stateOf, worldState } from './base.js';
import { WorldContents } from './contents.js';

/** @import { Body } from '../body.js' */
/** @import { Numbers } from '../bridge/vectors.js' */
/** @import { DrawOptions } from '../draw.js' */
/** @import { ContactBeginEvent, ContactEndEvent, ContactPersistEvent, HitEvent, JointEvent } from '../events.js' */
/** @import { MoveEvent, RunawayEvent, SensorEvent } from '../events.js' */
/** @import { ForcedEvents, WorldEvents } from '../listeners.js' */

export class WorldResults extends WorldContents {
  /**
   * Writes seven numbers a body: the position, and then the rotation as x, y, z, w.
   * @template {Numbers} [T=Float64Array]
   * @param {readonly Body[]} bodies
   * @param {T} [out]
   * @returns {T}
   */
  readPoses(bodies, out) {
    return readPoses(stateOf(this), bodies, false, out);
  }

  /**
   * Writes a column-major 4x4 matrix for each body, as instanced drawing takes them.
   * @template {Numbers} [T=Float32Array]
   * @param {readonly Body[]} bodies
   * @param {T} [out]
   * @returns {T}
   */
  readMatrices(bodies, out) {
    return readMatrices(stateOf(this), bodies, false, out);
  }

  /**
   * readPoses(), as of the fraction that advance() last returned.
   * @template {Numbers} [T=Float64Array]
   * @param {readonly Body[]} bodies
   * @param {T} [out]
   * @returns {T}
   */
  readInterpolatedPoses(bodies, out) {
    return readPoses(stateOf(this), bodies, true, out);
  }

  /**
   * readMatrices(), as of the fraction that advance() last returned.
   * @template {Numbers} [T=Float32Array]
   * @param {readonly Body[]} bodies
   * @param {T} [out]
   * @returns {T}
   */
  readInterpolatedMatrices(bodies, out) {
    return readMatrices(stateOf(this), bodies, true, out);
  }

  /**
   * The bodies that were awake in the last step and still exist.
   * @param {Body[]} [out]
   * @returns {Body[]}
   */
  getMovedBodies(out = []) {
    return readMovedBodies(worldState(this, 'getMovedBodies'), out);
  }

  /**
   * Describes the world to a renderer's callbacks.
   * @param {DrawOptions} options
   */
  draw(options) {
    drawWorld(stateOf(this), options);
  }

  // Events. The lists are those of the last step, and last until the next step or restore.

  /**
   * Listens to the events of every body. Listeners run after each step, and may change the world.
   * @template {keyof WorldEvents} Name
   * @param {Name} name
   * @param {(event: WorldEvents[Name]) => void} listener
   * @returns {() => void} Unsubscribes.
   */
  on(name, listener) {
    return stateOf(this).listeners.add(null, name, listener);
  }

  /** @returns {ContactBeginEvent[]} For the shapes with `enableContactEvents`, or for all if forced. */
  getContactBeginEvents() {
    return readEvents(worldState(this, 'getContactBeginEvents'), BEGIN_EVENTS);
  }

  /** @returns {ContactPersistEvent[]} For the shapes with `enablePersistEvents`, or for all if forced. */
  getContactPersistEvents() {
    return readEvents(worldState(this, 'getContactPersistEvents'), PERSIST_EVENTS);
  }

  /** @returns {ContactEndEvent[]} One for every begin, in time. */
  getContactEndEvents() {
    return readEvents(worldState(this, 'getContactEndEvents'), END_EVENTS);
  }

  /** @returns {HitEvent[]} For the shapes with `enableHitEvents`, or for all if forced. */
  getContactHitEvents() {
    return readEvents(worldState(this, 'getContactHitEvents'), HIT_EVENTS);
  }

  /** @returns {SensorEvent[]} For the pairs of shapes that both have `enableSensorEvents`, or for all if forced. */
  getSensorBeginEvents() {
    return readEvents(worldState(this, 'getSensorBeginEvents'), SENSOR_BEGIN_EVENTS);
  }

  /** @returns {SensorEvent[]} One for every begin, in time. */
  getSensorEndEvents() {
    return readEvents(worldState(this, 'getSensorEndEvents'), SENSOR_END_EVENTS);
  }

  /** @returns {MoveEvent[]} One for every body that was awake. */
  getBodyEvents() {
    return readEvents(worldState(this, 'getBodyEvents'), BODY_EVENTS);
  }

  /** @returns {JointEvent[]} One for every awake joint that passed a threshold. */
  getJointEvents() {
    return readEvents(worldState(this, 'getJointEvents'), JOINT_EVENTS);
  }

  /** One for every body that broke, in the step or since. */
  getFractureEvents() {
    return readEvents(worldState(this, 'getFractureEvents'), FRACTURE_EVENTS).filter((event) => event !== null);
  }

  /** One for every piece of debris that was removed. */
  getDebrisEvents() {
    return readEvents(worldState(this, 'getDebrisEvents'), DEBRIS_EVENTS);
  }

  /**
   * One for everything that the last step had to halt.
   * @returns {RunawayEvent[]}
   */
  getRunawayEvents() {
    return readEvents(worldState(this, 'getRunawayEvents'), RUNAWAY_EVENTS);
  }

  /**
   * Lists these kinds of event for every shape, whatever its flags. Listeners force the kinds that they need as well.
   * @param {Partial<ForcedEvents>} kinds
   */
  setForcedEvents(kinds) {
    worldState(this, 'setForcedEvents').listeners.force(kinds);
  }

  /** @returns {ForcedEvents} The kinds forced by setForcedEvents() or by listeners. */
  getForcedEvents() {
    return worldState(this, 'getForcedEvents').listeners.forced();
  }
}
