// Worlds, and their stepping. The other methods are in `world/`, one class to a subject, each extending the last.
import * as c from '../../dist/engine.js';
import { finish } from './bridge/call.js';
import { asRefusalOf } from './bridge/errors.js';
import { hexDigits, integer, number } from './bridge/values.js';
import { explode } from './explosion.js';
import { advance, lastAdvance } from './loop.js';
import { loadInto, runningOptions } from './save.js';
import { stateOf, worldId } from './world/base.js';
import { WorldHistory } from './world/history.js';

/** @import { ExplosionOptions } from './explosion.js' */
/** @import { LoadOptions, RunningOptions } from './save.js' */

const DEFAULT_SUB_STEPS = 4;

/** A simulation. It is the one thing that must be freed, by destroy(). */
export class World extends WorldHistory {
  /**
   * A new world from the bytes of `world.save()`, made on any target. They need not be trusted.
   * @param {Uint8Array} bytes
   * @param {LoadOptions & RunningOptions} [options] The save has the settings, so these say only how the world runs.
   */
  static load(bytes, options = {}) {
    const running = runningOptions(options);
    let world;
    try {
      world = new World(running);
      loadInto(stateOf(world), 'World.load', bytes, { sharedGeometry: options.sharedGeometry });
    } catch (error) {
      world?.destroy();
      throw asRefusalOf(error, 'World.load');
    }
    return world;
  }

  /**
   * Advances the world, and then runs the listeners. If a callback or a listener throws, the step and the other
   * listeners still run, and then the first exception comes out of this call.
   * @param {number} dt Seconds; 1/60 suits most games. Zero updates contacts and moves nothing.
   */
  step(dt, subSteps = DEFAULT_SUB_STEPS) {
    const world = worldId(this, 'step');
    number(dt, 'dt');
    integer(subSteps, 'subSteps');
    stateOf(this).listeners.prepareStep();
    stateOf(this).endStep(c.cairn_world_step(world, dt, subSteps));
    finish();
  }

  /**
   * Takes as many fixed steps as are due, each with its listeners, and returns the fraction of a step that is left over.
   * If a hook or a listener throws, the steps still run, and then the first exception comes out of this call.
   * @param {number} elapsed Seconds since the last call.
   * @param {import('./loop.js').AdvanceOptions} [options]
   */
  advance(elapsed, options = {}) {
    return advance(stateOf(this), elapsed, options);
  }

  /** What the latest `advance()` did. */
  getLastAdvance() {
    return lastAdvance(worldId(this, 'getLastAdvance'));
  }

  /** 16 hex digits from every body's id, pose, velocities and sleep state and every joint's turns, the same on every target. */
  hash() {
    return hexDigits(finish(c.cairn_world_hash(worldId(this, 'hash'))));
  }

  /** 3, or 2 if it has loaded a save of a 2D world, as one that has never had a body may. */
  getDimension() {
    return finish(c.cairn_world_get_dimension(worldId(this, 'getDimension')));
  }

  /**
   * Wakes the dynamic bodies in range, and pushes each of their solid shapes away from the blast.
   * @param {ExplosionOptions} options
   */
  explode(options) {
    explode(stateOf(this), options);
  }
}
