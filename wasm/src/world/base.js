// A world's life and its names: the first of the classes that make up `World`.
import * as c from '../../../dist/engine.js';
import { begin, enter, finish, refusal } from '../bridge/call.js';
import { narrowId, readName, text, wideId } from '../bridge/values.js';
import { forgetCallbacks, setCallback } from '../callbacks.js';
import { BorrowedWorld, createWorld } from '../world-options.js';
import { WorldState } from '../world-state.js';

/** @import { WorldOptions } from '../world-options.js' */
/** @import { World } from '../world.js' */

/** @type {(world: WorldBase) => WorldState} */
export let stateOf;

/**
 * Begins a call on a world, and gives its state.
 * @param {WorldBase} world
 * @param {string} call
 */
export function worldState(world, call) {
  begin(call);
  return stateOf(world);
}

/**
 * Begins a call on a world, and gives its C id.
 * @param {WorldBase} world
 * @param {string} call
 */
export function worldId(world, call) {
  return worldState(world, call).id;
}

/**
 * worldState(), but refuses a destroyed world, for a call that would not otherwise reach the engine.
 * @param {WorldBase} world
 * @param {string} call
 */
export function liveState(world, call) {
  const state = worldState(world, call);
  state.requireLive();
  return state;
}

export class WorldBase {
  /** @type {WorldState} */
  #state;
  /** @type {BorrowedWorld | null} Set for a player's world, and keeps the player alive. */
  #loan = null;

  /** @type {any} Yours to use. It is never saved, and a restore leaves it alone. */
  userData = undefined;

  static {
    stateOf = (world) => world.#state;
  }

  /** @param {WorldOptions} [options] */
  constructor(options = {}) {
    enter('new World');
    const world = /** @type {World} */ (/** @type {WorldBase} */ (this));
    if (options instanceof BorrowedWorld) {
      this.#loan = options;
      this.#state = new WorldState(world, options.id);
      this.#state.drawableHooks = options.drawableHooks;
      this.#state.layers.areReplayed = true;
      return;
    }
    const { id, drawableHooks, callbacks } = createWorld(options);
    this.#state = new WorldState(world, id);
    this.#state.drawableHooks = drawableHooks;
    for (const [name, callback] of callbacks) setCallback(this.#state, name, callback);
    this.userData = options.userData;
  }

  /** Whether it can still be used. This never throws. */
  isValid() {
    return c.cairn_world_is_valid(this.#state.id) !== 0;
  }

  /** Destroys the world and all that is in it. */
  destroy() {
    const world = worldId(this, 'destroy');
    if (this.#loan) throw refusal('this world belongs to a player; dispose of the player instead');
    if (c.cairn_destroy_world(world) === c.CAIRN_OK) {
      this.#state.release();
      forgetCallbacks(world);
    }
    finish();
  }

  /**
   * Sets its integer id, which is saved and rolled back.
   * @param {number | bigint} userId
   */
  setUserId(userId) {
    finish(c.cairn_world_set_user_data(worldId(this, 'setUserId'), wideId(userId, 'userId')));
  }

  /** A number, or a BigInt if it is past the safe integers. */
  getUserId() {
    return narrowId(finish(c.cairn_world_get_user_data(worldId(this, 'getUserId'))));
  }

  /**
   * Sets its name.
   * @param {string | null} name
   */
  setName(name) {
    finish(c.cairn_world_set_name(worldId(this, 'setName'), text(name, 'name')));
  }

  /** Its name. */
  getName() {
    return readName(c.cairn_world_get_name, worldId(this, 'getName'));
  }

  /**
   * Sets its `userData`, which is neither saved nor rolled back.
   * @param {any} value
   */
  setUserData(value) {
    this.userData = value;
  }

  /** Its `userData`, which is neither saved nor rolled back. */
  getUserData() {
    return this.userData;
  }
}
