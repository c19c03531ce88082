// Listeners on a world, its bodies and its joints.
//
// Listening forces the engine to report a kind of event for every shape, which changes no result. After a step, all
// of its events are read before any listener runs, so a listener may change the world, step it or destroy it.
// Listeners hang on the JavaScript object, so they come back with a body that a restore brings back.
import * as c from '../../dist/engine.js';
import { begin, finish, guarded, mustBe } from './bridge/call.js';
import { checkOptions, optionTable } from './bridge/options.js';
import { choice, flag } from './bridge/values.js';
import { BEGIN_EVENTS, BODY_EVENTS, END_EVENTS, fellAsleep, forEachEvent, HIT_EVENTS } from './events.js';
import { JOINT_EVENTS, PERSIST_EVENTS, RUNAWAY_EVENTS, SENSOR_BEGIN_EVENTS, SENSOR_END_EVENTS } from './events.js';
import { DEBRIS_EVENTS, FRACTURE_EVENTS } from './fracture.js';

/** @import { Body } from './body.js' */
/** @import { ContactBeginEvent, ContactEndEvent, ContactPersistEvent, EventList, HitEvent } from './events.js' */
/** @import { JointEvent, RunawayEvent, SensorEvent, Touch } from './events.js' */
/** @import { DebrisEvent, FractureEvent } from './fracture.js' */
/** @import { Handle } from './handle.js' */
/** @import { Shape } from './shape.js' */
/** @import { WorldState } from './world-state.js' */

/**
 * The body that fell asleep.
 * @typedef {{ body: Body }} SleepEvent
 */
/**
 * @typedef {object} WorldEvents
 * @property {FractureEvent} fracture A break made a piece.
 * @property {DebrisEvent} debrisRemoved A piece was cleared away.
 * @property {ContactBeginEvent} contactBegin Two shapes came within 2 cm of each other.
 * @property {ContactPersistEvent} contactPersist They still touch, and are awake.
 * @property {ContactEndEvent} contactEnd They stopped touching.
 * @property {HitEvent} hit They met faster than the world's `hitEventThreshold`.
 * @property {SensorEvent} sensorBegin A shape entered a sensor.
 * @property {SensorEvent} sensorEnd A shape left a sensor.
 * @property {JointEvent} jointThreshold A joint's force or torque passed its threshold.
 * @property {SleepEvent} sleep A body fell asleep.
 * @property {RunawayEvent} runaway The step had to halt something.
 */

/**
 * A contact as one of its two bodies sees it.
 * @typedef {{ body: Body, shape: Shape, otherBody: Body, otherShape: Shape }} BodyContact
 */
/**
 * With the `userMaterialId` of each surface.
 * @typedef {BodyContact & Touch & { userMaterialId: number | bigint, otherUserMaterialId: number | bigint }} BodyTouch
 */
/**
 * A contact as one of its bodies sees it, the normal pointing from that body to the other. A sensor's events reach both
 * its own body and the visitor's, and a joint's reach both of its bodies.
 * @typedef {object} BodyEvents
 * @property {FractureEvent} fracture A break made a piece.
 * @property {DebrisEvent} debrisRemoved A piece was cleared away.
 * @property {BodyTouch} contactBegin Two shapes came within 2 cm of each other.
 * @property {BodyTouch} contactPersist They still touch, and are awake.
 * @property {BodyContact} contactEnd They stopped touching.
 * @property {BodyTouch & { approachSpeed: number }} hit They met faster than the world's `hitEventThreshold`.
 * @property {SensorEvent} sensorBegin A shape entered a sensor.
 * @property {SensorEvent} sensorEnd A shape left a sensor.
 * @property {JointEvent} jointThreshold A joint's force or torque passed its threshold.
 * @property {SleepEvent} sleep A body fell asleep.
 * @property {RunawayEvent} runaway The step had to halt something.
 */

/**
 * The kinds of event that are listed for every shape, whatever its flags.
 * @typedef {{ contact: boolean, persist: boolean, hit: boolean, sensor: boolean }} ForcedEvents
 */
/** @typedef {{ listener: (event: any) => void, isActive: boolean }} Subscription */

/**
 * @typedef {object} Topic
 * @property {number} forces The kinds that the engine must report for it.
 * @property {EventList<any>} list
 * @property {(channel: Channel, address: number) => void} route Posts one event to those who listen.
 */

/**
 * The subscriptions of one world to one topic.
 * @typedef {object} Channel
 * @property {Topic} topic
 * @property {WorldState} owner
 * @property {WeakMap<Handle | WorldState, Set<Subscription>>} subscriptions
 * @property {number} count
 * @property {(subscriptions: Set<Subscription> | undefined, event: unknown) => void} post
 */

/**
 * In the order of delivery. New pieces are heard of before anything that names them. Ends come before begins, since a
 * pair that was parted between steps may begin again at once.
 * @type {Record<keyof WorldEvents, Topic>}
 */
const TOPICS = {
  fracture: bodyTopic(FRACTURE_EVENTS),
  debrisRemoved: bodyTopic(DEBRIS_EVENTS),
  contactEnd: pairTopic(c.CAIRN_EVENTS_CONTACT, END_EVENTS, c.CONTACT_END_EVENT),
  sensorEnd: sensorTopic(SENSOR_END_EVENTS),
  contactBegin: pairTopic(c.CAIRN_EVENTS_CONTACT, BEGIN_EVENTS, c.CONTACT_EVENT),
  sensorBegin: sensorTopic(SENSOR_BEGIN_EVENTS),
  contactPersist: pairTopic(c.CAIRN_EVENTS_PERSIST, PERSIST_EVENTS, c.CONTACT_EVENT),
  hit: pairTopic(c.CAIRN_EVENTS_HIT, HIT_EVENTS, c.CONTACT_EVENT),
  jointThreshold: { forces: 0, list: JOINT_EVENTS, route: routeJoint },
  sleep: { forces: 0, list: BODY_EVENTS, route: routeSleep },
  runaway: bodyTopic(RUNAWAY_EVENTS),
};

const FORCED_KINDS = /** @type {const} */ ([
  ['contact', c.CAIRN_EVENTS_CONTACT],
  ['persist', c.CAIRN_EVENTS_PERSIST],
  ['hit', c.CAIRN_EVENTS_HIT],
  ['sensor', c.CAIRN_EVENTS_SENSOR],
]);
const FORCED_OPTIONS = optionTable(Object.fromEntries(FORCED_KINDS.map(([name]) => [name, null])));

/**
 * @param {number} forces
 * @param {EventList<ContactEndEvent>} list
 * @param {{ bodyIdA: number, bodyIdB: number }} struct
 * @returns {Topic}
 */
function pairTopic(forces, list, struct) {
  /** @type {Topic['route']} */
  function route({ owner, subscriptions, post }, address) {
    const onWorld = subscriptions.get(owner);
    const onA = subscriptions.get(owner.bodies.find(address + struct.bodyIdA));
    const onB = subscriptions.get(owner.bodies.find(address + struct.bodyIdB));
    if (onWorld) post(onWorld, list.read(owner, address));
    if (onA) post(onA, seenFromA(list.read(owner, address)));
    if (onB) post(onB, seenFromA(swapped(list.read(owner, address))));
  }
  return { forces, list, route };
}

/** @param {ContactEndEvent & Partial<ContactBeginEvent>} event */
function seenFromA({ bodyA, shapeA, bodyB, shapeB, userMaterialIdA, userMaterialIdB, ...rest }) {
  const materials = rest.normal && { userMaterialId: userMaterialIdA, otherUserMaterialId: userMaterialIdB };
  return { body: bodyA, shape: shapeA, otherBody: bodyB, otherShape: shapeB, ...rest, ...materials };
}

/** @param {ContactEndEvent & Partial<ContactBeginEvent>} event */
function swapped(event) {
  const { bodyA, shapeA, bodyB, shapeB, normal } = event;
  const other = { ...event, bodyA: bodyB, shapeA: shapeB, bodyB: bodyA, shapeB: shapeA };
  if (!normal) return other;
  other.normal = { x: 0 - normal.x, y: 0 - normal.y, z: 0 - normal.z }; // unlike -x, never -0
  other.userMaterialIdA = event.userMaterialIdB;
  other.userMaterialIdB = event.userMaterialIdA;
  return other;
}

/**
 * @param {EventList<SensorEvent>} list
 * @returns {Topic}
 */
function sensorTopic(list) {
  /** @type {Topic['route']} */
  function route({ owner, subscriptions, post }, address) {
    const event = list.read(owner, address);
    post(subscriptions.get(owner), event);
    for (const body of new Set([event.sensorBody, event.visitorBody])) post(subscriptions.get(body), { ...event });
  }
  return { forces: c.CAIRN_EVENTS_SENSOR, list, route };
}

/**
 * @param {EventList<{ body: Body | null } | null>} list
 * @returns {Topic}
 */
function bodyTopic(list) {
  /** @type {Topic['route']} */
  function route({ owner, subscriptions, post }, address) {
    const event = list.read(owner, address);
    if (!event) return;
    post(subscriptions.get(owner), event);
    if (event.body) post(subscriptions.get(event.body), { ...event });
  }
  return { forces: 0, list, route };
}

/** @type {Topic['route']} */
function routeJoint({ owner, subscriptions, post }, address) {
  const { joint, bodyA, bodyB } = JOINT_EVENTS.read(owner, address);
  for (const target of [owner, joint, bodyA, bodyB]) {
    const listening = subscriptions.get(target);
    if (listening) post(listening, JOINT_EVENTS.read(owner, address));
  }
}

/** @type {Topic['route']} */
function routeSleep({ owner, subscriptions, post }, address) {
  if (!fellAsleep(address)) return;
  const body = owner.bodies.find(address + c.BODY_EVENT.bodyId);
  post(subscriptions.get(owner), { body });
  post(subscriptions.get(body), { body });
}

const notify = guarded((/** @type {Subscription} */ { listener, isActive }, /** @type {unknown} */ event) => {
  if (isActive) listener(event);
});

export class Listeners {
  #owner;
  /** @type {Record<string, Channel>} */
  #channels = {};
  #count = 0;
  /** The kinds that the user forced, listeners aside. */
  #forcedByUser = 0;
  /** @type {[Subscription, unknown][]} */
  #queue = [];
  #delivered = 0;
  #isDelivering = false;
  /** Unsubscribing must work anywhere, even where the world is locked or gone, so the engine hears of it later. */
  #hasLostListener = false;

  /** @param {WorldState} owner */
  constructor(owner) {
    this.#owner = owner;
    /** @type {Channel['post']} */
    const post = (subscriptions, event) => subscriptions?.forEach((each) => this.#queue.push([each, event]));
    for (const [name, topic] of Object.entries(TOPICS)) {
      this.#channels[name] = { topic, owner, subscriptions: new WeakMap(), count: 0, post };
    }
  }

  /**
   * @param {Handle | null} object Null for the whole world.
   * @param {string} name
   * @param {(event: any) => void} listener
   */
  add(object, name, listener) {
    begin('on');
    const channel = choice(this.#channels, name, 'name');
    if (typeof listener !== 'function') throw mustBe('listener', 'a function', listener);
    this.#setForced(this.#wantedKinds() | channel.topic.forces);

    const target = object ?? this.#owner;
    const subscriptions = channel.subscriptions.get(target) ?? new Set();
    const subscription = { listener, isActive: true };
    channel.subscriptions.set(target, subscriptions.add(subscription));
    channel.count++;
    this.#count++;

    return () => {
      if (!subscriptions.delete(subscription)) return;
      subscription.isActive = false;
      if (subscriptions.size === 0) channel.subscriptions.delete(target);
      channel.count--;
      this.#count--;
      this.#hasLostListener = true;
    };
  }

  /** @param {Partial<ForcedEvents>} options */
  force(options) {
    checkOptions(FORCED_OPTIONS, options, 'kinds');
    let kinds = 0;
    for (const [name, kind] of FORCED_KINDS) {
      if (options[name] !== undefined) kinds |= flag(options[name], name) * kind;
    }
    this.#setForced(kinds | this.#neededKinds());
    this.#forcedByUser = kinds;
  }

  /** @returns {ForcedEvents} */
  forced() {
    const kinds = finish(c.cairn_world_get_forced_events(this.#owner.id)) & this.#wantedKinds();
    const entries = FORCED_KINDS.map(([name, kind]) => [name, (kinds & kind) !== 0]);
    return /** @type {ForcedEvents} */ (Object.fromEntries(entries));
  }

  /** Stops forcing the kinds that nobody listens to any more. A refusal waits for the caller's finish(). */
  prepareStep() {
    if (!this.#hasLostListener) return;
    const status = c.cairn_world_set_forced_events(this.#owner.id, this.#wantedKinds());
    this.#hasLostListener = status !== c.CAIRN_OK;
  }

  /** Runs the listeners for the step that has just ended. What they throw waits for the caller's finish(). */
  deliver() {
    if (this.#count === 0) return;
    for (const channel of Object.values(this.#channels)) {
      const { list, route } = channel.topic;
      if (channel.count > 0) forEachEvent(this.#owner, list, (address) => route(channel, address));
    }
    this.#runQueue();
  }

  /**
   * The same for one event that a call has caused between steps.
   * @param {keyof WorldEvents} name
   * @param {number} address
   */
  announce(name, address) {
    const channel = this.#channels[name];
    if (channel.count > 0) channel.topic.route(channel, address);
    this.#runQueue();
  }

  #runQueue() {
    // The events of a step taken inside a listener wait their turn, so that no end overtakes its begin.
    if (this.#isDelivering) return;
    this.#isDelivering = true;
    while (this.#delivered < this.#queue.length) notify(...this.#queue[this.#delivered++]);
    this.cancelDeliveries();
    this.#isDelivering = false;
  }

  /** Drops the events still waiting when a listener restores or destroys the world: their timeline is gone. */
  cancelDeliveries() {
    this.#queue.length = 0;
    this.#delivered = 0;
  }

  #wantedKinds() {
    return this.#forcedByUser | this.#neededKinds();
  }

  /** The kinds that listeners need. */
  #neededKinds() {
    const channels = Object.values(this.#channels);
    return channels.reduce((kinds, { topic, count }) => (count > 0 ? kinds | topic.forces : kinds), 0);
  }

  /** @param {number} kinds */
  #setForced(kinds) {
    finish(c.cairn_world_set_forced_events(this.#owner.id, kinds));
  }
}
