// JavaScript functions that a step asks: how to mix two surfaces, which pairs may collide, and which contacts act.
//
// The engine calls them on the stepping thread, so they work with any number of workers. They may read the world but
// not change it.
import * as c from '../../dist/engine.js';
import { begin, finish, guarded, mustBe } from './bridge/call.js';
import { functionPointer } from './bridge/memory.js';
import { narrowId, optionalFunction } from './bridge/values.js';
import { readPosition, readVec3 } from './bridge/vectors.js';

/** @import { Vec3 } from './bridge/vectors.js' */
/** @import { Shape } from './shape.js' */
/** @import { WorldState } from './world-state.js' */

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
 * Whether two shapes that their filters allow may collide, if either has `enableCustomFiltering`. It is asked when they
 * come near and may be asked again, so it should keep to its answer. An exception counts as true.
 * @callback CustomFilterCallback
 * @param {Shape} shapeA
 * @param {Shape} shapeB
 * @returns {boolean}
 */

/**
 * Whether a contact is to act in this step, if either shape has `enablePreSolveEvents`. An exception counts as true.
 * @callback PreSolveCallback
 * @param {Shape} shapeA
 * @param {Shape} shapeB
 * @param {Vec3} point
 * @param {Vec3} normal From A to B.
 * @returns {boolean}
 */

/**
 * @typedef {object} Hook
 * @property {Map<number, { callback: any, owner: WorldState }>} installed By world.
 * @property {string} signature
 * @property {Function} answer What the engine calls, with the world as its context.
 * @property {(world: number, callback: number, context: number) => number} set
 * @property {(world: number) => number} get
 */

const DEFAULT_MIX = -1;
const YES = 1;

/**
 * @param {HookName} name
 * @param {number} world
 */
function installedIn(name, world) {
  return /** @type {{ callback: any, owner: WorldState }} */ (HOOKS[name].installed.get(world));
}

/**
 * @param {HookName} name
 * @param {'number' | 'boolean'} type
 * @param {unknown} answer
 */
function checked(name, type, answer) {
  if (typeof answer === type) return Number(answer);
  begin('step');
  throw mustBe(`the answer of ${name}`, type === 'number' ? 'a number' : 'true or false', answer);
}

/** @param {HookName} name */
function mixer(name) {
  return guarded((a, materialA, b, materialB, world) => {
    const { callback } = installedIn(name, world);
    return checked(name, 'number', callback(a, narrowId(materialA), b, narrowId(materialB)));
  }, DEFAULT_MIX);
}

/** @typedef {'frictionCallback' | 'restitutionCallback' | 'customFilterCallback' | 'preSolveCallback'} HookName */

/** @type {Record<HookName, Hook>} By the name of the world's option. */
const HOOKS = {
  frictionCallback: {
    installed: new Map(),
    signature: 'ffjfji',
    answer: mixer('frictionCallback'),
    set: (world, callback, context) => c.cairn_world_set_friction_callback(world, callback, context),
    get: (world) => c.cairn_world_get_friction_callback(world),
  },
  restitutionCallback: {
    installed: new Map(),
    signature: 'ffjfji',
    answer: mixer('restitutionCallback'),
    set: (world, callback, context) => c.cairn_world_set_restitution_callback(world, callback, context),
    get: (world) => c.cairn_world_get_restitution_callback(world),
  },
  customFilterCallback: {
    installed: new Map(),
    signature: 'iiii',
    answer: guarded((shapeA, shapeB, world) => {
      const { callback, owner } = installedIn('customFilterCallback', world);
      return checked('customFilterCallback', 'boolean', callback(owner.shapes.find(shapeA), owner.shapes.find(shapeB)));
    }, YES),
    set: (world, callback, context) => c.cairn_world_set_custom_filter_callback(world, callback, context),
    get: (world) => c.cairn_world_get_custom_filter_callback(world),
  },
  preSolveCallback: {
    installed: new Map(),
    signature: 'iiiiii',
    answer: guarded((shapeA, shapeB, point, normal, world) => {
      const { callback, owner } = installedIn('preSolveCallback', world);
      const { shapes } = owner;
      const acts = callback(shapes.find(shapeA), shapes.find(shapeB), readPosition(point), readVec3(normal));
      return checked('preSolveCallback', 'boolean', acts);
    }, YES),
    set: (world, callback, context) => c.cairn_world_set_pre_solve_callback(world, callback, context),
    get: (world) => c.cairn_world_get_pre_solve_callback(world),
  },
};

export const HOOK_NAMES = /** @type {HookName[]} */ (Object.keys(HOOKS));

/**
 * @param {WorldState} owner
 * @param {HookName} name
 * @param {Function | null} value
 */
export function setCallback(owner, name, value) {
  const { installed, signature, answer, set } = HOOKS[name];
  const callback = optionalFunction(value, 'callback');
  finish(set(owner.id, callback ? functionPointer(signature, answer) : 0, owner.id));
  if (callback) installed.set(owner.id, { callback, owner });
  else installed.delete(owner.id);
}

/**
 * @param {number} world
 * @param {HookName} name
 */
export function getCallback(world, name) {
  finish(HOOKS[name].get(world));
  return HOOKS[name].installed.get(world)?.callback ?? null;
}

/** @param {number} world */
export function forgetCallbacks(world) {
  for (const { installed } of Object.values(HOOKS)) installed.delete(world);
}
