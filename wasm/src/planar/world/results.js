// What the steps of a 2D world leave to be read: events, poses, drawings and reports.
import * as c from '../../../../dist/engine.js';
import { requireArray } from '../../bridge/arrays.js';
import { begin } from '../../bridge/call.js';
import { requireRoom, requireWritable } from '../../bridge/vectors.js';
import { World as SolidWorld } from '../../world.js';
import { Body } from '../body.js';
import { drawWorld } from '../draw.js';
import { faceOn, innerOf, listen, OBJECT, relay, RESULTS, scaleOf } from '../facade.js';
import { ANGLE } from '../measures.js';
import { WorldSettings } from './settings.js';

/** @import * as solid from '../../api.js' */
/** @import { DrawOptions } from '../draw.js' */
/** @import { Facade, Flat, Row } from '../facade.js' */

const POSE_LENGTH = 3;

/** @template Event @typedef {Row<() => Flat<Event>[]>} EventList */

/** @type {Row<any>} */
const listsEvents = (call) =>
  /** @this {Facade} */
  function () {
    return relay(this, call, {}, [], RESULTS);
  };

export class WorldResults extends faceOn(
  SolidWorld,
  [
    'setForcedEvents',
    'getForcedEvents',
    'getCounters',
    'getProfile',
    'getMemoryStats',
    'dumpMemoryStats',
    'validate',
    'hash',
    'getLastAdvance',
  ],
  {
    /** The touches that began in the last step. */
    getContactBeginEvents: /** @type {EventList<solid.ContactBeginEvent>} */ (listsEvents),
    /** The touches that went on through the last step. */
    getContactPersistEvents: /** @type {EventList<solid.ContactPersistEvent>} */ (listsEvents),
    /** The touches that ended in the last step. */
    getContactEndEvents: /** @type {EventList<solid.ContactEndEvent>} */ (listsEvents),
    /** The impacts of the last step. */
    getContactHitEvents: /** @type {EventList<solid.HitEvent>} */ (listsEvents),
    /** The shapes that entered a sensor in the last step. */
    getSensorBeginEvents: /** @type {EventList<solid.SensorEvent>} */ (listsEvents),
    /** The shapes that left a sensor in the last step. */
    getSensorEndEvents: /** @type {EventList<solid.SensorEvent>} */ (listsEvents),
    /** The pose of each body that was awake in the last step. */
    getBodyEvents: /** @type {EventList<solid.MoveEvent>} */ (listsEvents),
    /** The bodies that the last step had to halt. */
    getRunawayEvents: /** @type {EventList<solid.RunawayEvent>} */ (listsEvents),
    /** The joints that passed a threshold in the last step. */
    getJointEvents: /** @type {EventList<solid.JointEvent>} */ (listsEvents),
  },
  WorldSettings,
) {
  // What the inner world fills.
  #poses = new Float64Array();
  /** @type {unknown[]} */
  #moved = [];

  /**
   * The bodies that were awake in the last step.
   * @param {Body[]} [out]
   * @returns {Body[]}
   */
  getMovedBodies(out = []) {
    begin('getMovedBodies');
    requireArray(out, 'out');
    requireWritable(out);
    const moved = relay(this, 'getMovedBodies', {}, [this.#moved]);
    for (let i = 0; i < moved.length; i++) out[i] = OBJECT.give(moved[i], 1);
    out.length = moved.length;
    return out;
  }

  /**
   * Writes x, y and the angle for each body.
   * @template {number[] | Float32Array | Float64Array} [Out=Float64Array]
   * @param {Body[]} bodies
   * @param {Out} [out]
   * @returns {Out}
   */
  readPoses(bodies, out) {
    return this.#readPoses('readPoses', bodies, out);
  }

  /**
   * The same, as of the fraction that advance() last returned.
   * @template {number[] | Float32Array | Float64Array} [Out=Float64Array]
   * @param {Body[]} bodies
   * @param {Out} [out]
   * @returns {Out}
   */
  readInterpolatedPoses(bodies, out) {
    return this.#readPoses('readInterpolatedPoses', bodies, out);
  }

  /** @type {(call: string, bodies: Body[], out?: number[] | Float32Array | Float64Array) => any} */
  #readPoses(call, bodies, out) {
    begin(call);
    requireArray(bodies, 'bodies', 'an array of bodies');
    const target = out ?? new Float64Array(POSE_LENGTH * bodies.length);
    requireRoom(target, POSE_LENGTH * bodies.length);
    const stride = c.CAIRN_JS_POSE_LENGTH;
    if (this.#poses.length < stride * bodies.length) this.#poses = new Float64Array(stride * bodies.length);
    const poses = innerOf(this)[call](
      bodies.map((body) => (body instanceof Body ? innerOf(body) : body)),
      this.#poses,
    );
    const { units } = scaleOf(this);
    for (let i = 0; i < bodies.length; i++) {
      target[POSE_LENGTH * i] = poses[stride * i] * units;
      target[POSE_LENGTH * i + 1] = poses[stride * i + 1] * units;
      target[POSE_LENGTH * i + 2] = ANGLE.give({ z: poses[stride * i + 5], w: poses[stride * i + 6] }, 1);
    }
    return target;
  }

  /**
   * Describes the world to a renderer's callbacks.
   * @param {DrawOptions} options
   */
  draw(options) {
    drawWorld(this, options);
  }

  /**
   * Listens for an event, and returns a function that unsubscribes.
   * @template {keyof solid.WorldEvents} Name
   * @param {Name} name
   * @param {(event: Flat<solid.WorldEvents[Name]>) => void} listener
   */
  on(name, listener) {
    return listen(this, name, listener);
  }
}
