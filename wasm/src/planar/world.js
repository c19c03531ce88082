// 2D worlds, and their stepping. The other methods are in `world/`, one class to a subject, each extending the last.
// A method that is not described is as the main entry point's, in the world's own units.
import * as c from '../../../dist/engine.js';
import { begin, enter, finish, mustBe } from '../bridge/call.js';
import { asRefusalOf } from '../bridge/errors.js';
import { requireOptions } from '../bridge/options.js';
import { optionalFunction } from '../bridge/values.js';
import { World as SolidWorld } from '../world.js';
import { stateOf } from '../world/base.js';
import { existingFacade, innerOf, relay } from './facade.js';
import { AS_IS, LENGTH, plain, record, VECTOR } from './measures.js';
import { moveSprite } from './sprites.js';
import { createPlanarWorld, LOAD_OPTIONS } from './world-options.js';
import { readUnits } from './world/base.js';
import { spritesOf } from './world/contents.js';
import { WorldHistory } from './world/history.js';

/** @import * as solid from '../api.js' */
/** @import { Vec2Like } from './measures.js' */
/** @import { WorldOptions } from './world-options.js' */

/**
 * `impulsePerLength` is in kg/s: the impulse for each unit of the width that a shape shows to the blast.
 * @typedef {Omit<solid.ExplosionOptions, 'position' | 'impulsePerArea'> & { position?: Vec2Like,
 *   impulsePerLength?: number }} ExplosionOptions
 */
const EXPLOSION = record({
  position: VECTOR,
  radius: LENGTH,
  falloff: LENGTH,
  impulsePerLength: ['impulsePerArea', AS_IS],
  ...plain(['maskBits', 'layers']),
});

/** A 2D simulation. It is the one thing that must be freed, by destroy(). */
export class World extends WorldHistory {
  /** @param {WorldOptions} [options] */
  constructor(options = {}) {
    super(options instanceof SolidWorld ? options : createPlanarWorld(options), { units: 1 });
    readUnits(this);
  }

  /**
   * The 2D face of a world of the main entry point that has loaded a 2D save, as one may to draw it in 3D.
   * @param {SolidWorld} world
   * @returns {World}
   */
  static from(world) {
    enter('World.from');
    if (!(world instanceof SolidWorld)) throw mustBe('world', "a world of 'cairn-physics'", world);
    finish(c.cairn_world_get_units_per_meter(stateOf(world).id)); // refuses a 3D world
    /** @type {World} */
    const face = existingFacade(world) ?? new World(/** @type {any} */ (world));
    readUnits(face);
    return face;
  }

  /**
   * A new world from the bytes of a save.
   * @param {Uint8Array} bytes of a 2D world, whose units the new one takes
   * @param {Pick<WorldOptions, 'workers' | 'simd' | 'broadPhase' | 'cellSize' | 'userData' | `${'friction' | 'restitution' | 'customFilter' | 'preSolve'}Callback`>} [options]
   */
  static load(bytes, options = {}) {
    enter('World.load');
    LOAD_OPTIONS.take(options, 1, 'options');
    const { cellSize, ...running } = options;
    let world;
    try {
      world = new World(running);
      world.load(bytes);
      if (cellSize !== undefined) world.setCellSize(cellSize);
    } catch (error) {
      world?.destroy();
      throw asRefusalOf(error, 'World.load');
    }
    return world;
  }

  /**
   * Also moves the simulated sprites, once the listeners have run.
   * @param {number} dt
   * @param {number} [subSteps]
   */
  step(dt, subSteps) {
    try {
      innerOf(this).step(dt, subSteps);
    } finally {
      this.#moveSprites();
    }
  }

  /**
   * @param {number} elapsed seconds since the last call
   * @param {solid.AdvanceOptions} [options]
   * @returns {number} the fraction of a step that is left over
   */
  advance(elapsed, options = {}) {
    begin('advance');
    requireOptions(options, 'options');
    optionalFunction(options.afterStep, 'afterStep');
    const afterStep = (/** @type {number} */ timeStep) => {
      this.#moveSprites();
      options.afterStep?.(timeStep);
    };
    return innerOf(this).advance(elapsed, { ...options, afterStep });
  }

  #moveSprites() {
    if (spritesOf(this) && this.isValid()) this.getMovedBodies().forEach(moveSprite);
  }

  /**
   * Wakes the dynamic bodies in range, and pushes each of their solid shapes away from the blast.
   * @param {ExplosionOptions} options
   */
  explode(options) {
    relay(this, 'explode', { options: EXPLOSION }, [options]);
  }
}
