// JavaScript functions as the rules that mix two shapes' friction or restitution.
//
// The engine calls them on the stepping thread, so they work with any number of workers.
import * as c from '../../dist/engine.js';
import { begin, finish, guarded, mustBe } from './bridge/call.js';
import { functionPointer } from './bridge/memory.js';
import { narrowId, optionalFunction } from './bridge/values.js';

/**
 * Runs as two shapes begin to touch, and when either's material changes. It may read the world but not change it.
 * An answer that is negative or not finite counts as the default, and so does an exception.
 * @callback MixCallback
 * @param {number} a
 * @param {number | bigint} userMaterialIdA
 * @param {number} b
 * @param {number | bigint} userMaterialIdB
 * @returns {number}
 */

/**
 * @typedef {object} Mixer
 * @property {Map<number, MixCallback>} callbacks By world.
 * @property {Function} answer What the engine calls, with the world as its context.
 * @property {(world: number, callback: number, context: number) => number} set
 * @property {(world: number) => number} get
 */

const DEFAULT_ANSWER = -1;

/**
 * @param {string} name
 * @param {Mixer['set']} set
 * @param {Mixer['get']} get
 * @returns {Mixer}
 */
function createMixer(name, set, get) {
  /** @type {Mixer['callbacks']} */
  const callbacks = new Map();
  const answer = guarded((a, materialA, b, materialB, world) => {
    const mixed = callbacks.get(world)?.(a, narrowId(materialA), b, narrowId(materialB));
    if (typeof mixed === 'number') return mixed;
    begin('step');
    throw mustBe(`the answer of ${name}`, 'a number', mixed);
  }, DEFAULT_ANSWER);
  return { callbacks, answer, set, get };
}

export const FRICTION = createMixer(
  'frictionCallback',
  (world, callback, context) => c.cairn_world_set_friction_callback(world, callback, context),
  (world) => c.cairn_world_get_friction_callback(world),
);

export const RESTITUTION = createMixer(
  'restitutionCallback',
  (world, callback, context) => c.cairn_world_set_restitution_callback(world, callback, context),
  (world) => c.cairn_world_get_restitution_callback(world),
);

/**
 * @param {Mixer} mixer
 * @param {number} world
 * @param {MixCallback | null} value
 */
export function setMixer(mixer, world, value) {
  const callback = optionalFunction(value, 'callback');
  finish(mixer.set(world, callback ? functionPointer('ffjfji', mixer.answer) : 0, world));
  if (callback) mixer.callbacks.set(world, callback);
  else mixer.callbacks.delete(world);
}

/**
 * @param {Mixer} mixer
 * @param {number} world
 */
export function getMixer(mixer, world) {
  finish(mixer.get(world));
  return mixer.callbacks.get(world) ?? null;
}

/** @param {number} world */
export function forgetMixers(world) {
  FRICTION.callbacks.delete(world);
  RESTITUTION.callbacks.delete(world);
}
