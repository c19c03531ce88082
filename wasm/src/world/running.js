// The methods of `World` that choose how it runs, and report on that. None of them changes a result.
import * as c from '../../../dist/engine.js';
import { finish } from '../bridge/call.js';
import { choice, nameOf, number } from '../bridge/values.js';
import { readNumbers, report } from '../records.js';
import { grantWorkers } from '../start/runtime.js';
import { SIMD_KINDS } from '../system.js';
import { BROAD_PHASES } from '../world-options.js';
import { worldId } from './base.js';
import { WorldSettings } from './settings.js';

/** @import { Simd } from '../system.js' */
/** @import { BroadPhase } from '../world-options.js' */

export class WorldRunning extends WorldSettings {
  /**
   * Sets how many threads a step runs over, the caller's included.
   * @param {number} count At most what init() was asked for. Where fewer started, the world gets those.
   */
  setWorkerCount(count) {
    const world = worldId(this, 'setWorkerCount');
    finish(c.cairn_world_set_worker_count(world, grantWorkers(count, 'count')));
  }

  /** How many threads a step runs over, the caller's included. */
  getWorkerCount() {
    return finish(c.cairn_world_get_worker_count(worldId(this, 'getWorkerCount')));
  }

  /**
   * Chooses the solver's instruction set, which changes no result.
   * @param {Simd} simd
   */
  setSimd(simd) {
    finish(c.cairn_world_set_simd(worldId(this, 'setSimd'), choice(SIMD_KINDS, simd, 'simd')));
  }

  /** @returns {Simd} The instruction set in use, never 'auto'. */
  getSimd() {
    return nameOf(SIMD_KINDS, finish(c.cairn_world_get_simd(worldId(this, 'getSimd'))));
  }

  /**
   * Sets how it finds the shapes that are near each other, which changes no result.
   * @param {BroadPhase} broadPhase
   */
  setBroadPhase(broadPhase) {
    finish(
      c.cairn_world_set_broad_phase(worldId(this, 'setBroadPhase'), choice(BROAD_PHASES, broadPhase, 'broadPhase')),
    );
  }

  /**
   * How it finds the shapes that are near each other, which changes no result.
   * @returns {BroadPhase}
   */
  getBroadPhase() {
    return nameOf(BROAD_PHASES, finish(c.cairn_world_get_broad_phase(worldId(this, 'getBroadPhase'))));
  }

  /**
   * Sets the size (m) of the spatial hash's cells.
   * @param {number} cellSize m, of the spatial hash.
   */
  setCellSize(cellSize) {
    finish(c.cairn_world_set_cell_size(worldId(this, 'setCellSize'), number(cellSize, 'cellSize')));
  }

  /** The size (m) of the spatial hash's cells. */
  getCellSize() {
    return finish(c.cairn_world_get_cell_size(worldId(this, 'getCellSize')));
  }

  /** Counts of bodies, joints, pairs, contacts, islands and steps. */
  getCounters() {
    const address = report(c.COUNTERS, c.cairn_world_read_counters, worldId(this, 'getCounters'));
    return readNumbers(address, c.COUNTERS, c.COUNTERS_TYPES);
  }

  /** Milliseconds spent in each stage of the last step. */
  getProfile() {
    const address = report(c.PROFILE, c.cairn_world_read_profile, worldId(this, 'getProfile'));
    return readNumbers(address, c.PROFILE, c.PROFILE_TYPES);
  }

  /** Bytes held, by part. */
  getMemoryStats() {
    const address = report(c.MEMORY_STATS, c.cairn_world_read_memory_stats, worldId(this, 'getMemoryStats'));
    return readNumbers(address, c.MEMORY_STATS, c.MEMORY_STATS_TYPES);
  }

  /** Sends the size of each of the world's tables to the log callback. */
  dumpMemoryStats() {
    finish(c.cairn_world_dump_memory_stats(worldId(this, 'dumpMemoryStats')));
  }

  /** Checks the world's internal invariants, slowly. A broken one is a fault in the engine, and stops it. */
  validate() {
    finish(c.cairn_world_validate(worldId(this, 'validate')));
  }
}
