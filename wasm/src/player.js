// Replaying a recording into a world of its own.
import * as c from '../../dist/engine.js';
import { byteSpan } from './bridge/arrays.js';
import { begin, enter, finish, forgiveRefusal, lastRefusal, mustBe } from './bridge/call.js';
import { i32, scratch, u32, u8 } from './bridge/memory.js';
import { checkOptions, optionTable } from './bridge/options.js';
import { addressOf, Resource } from './bridge/resource.js';
import { withTemporaries } from './bridge/temporaries.js';
import { hexDigits, integer, nameOf, readBits } from './bridge/values.js';
import { BorrowedWorld, createWorld } from './world-options.js';
import { World } from './world.js';

/** @import { WorldOptions } from './world-options.js' */

/**
 * @typedef {object} PlayerLimits
 * @property {number} [keyframeBudget] The bytes that keyframes may take, or 0 for none; 64 MiB.
 * @property {number} [memoryLimit] The bytes that playing may take besides; 64 MiB, and 256 for each byte of the file.
 */

/**
 * @typedef {'workers' | 'simd' | 'broadPhase' | 'cellSize' | 'createDebugShape' | 'destroyDebugShape'} RunningOption
 * @typedef {PlayerLimits & Pick<WorldOptions, RunningOption>} PlayerOptions
 */

/**
 * What a recording holds. One that is not complete counts, and plays, up to its last whole step.
 * @typedef {object} RecordingInfo
 * @property {number} formatVersion Of its layout.
 * @property {number} simulationVersion Of the release that made it.
 * @property {boolean} canCompare False if that is not this release's, or a save in it has an outdated continuation. Its
 *   calls then replay, but only ids are checked.
 * @property {keyof typeof ENDINGS} ending How its bytes end.
 * @property {number} frameCount Steps.
 * @property {number} commandCount Calls that changed the world, other than steps.
 * @property {number} queryCount Queries whose answers are checked.
 * @property {number} snapshotCount That were taken.
 * @property {number} restoreCount Of its own snapshots.
 * @property {number} saveCount The opening one included.
 * @property {number} assetCount Hulls, meshes, height fields and compounds.
 */

/**
 * Where a replay first differed from its recording.
 * @typedef {object} Divergence
 * @property {keyof typeof DIVERGENCES} kind What differed.
 * @property {number} frame The first that is not as recorded; one past the count for a call after the last step.
 * @property {number} offset Of the record in the bytes.
 * @property {string} recorded 16 hex digits. For the kind 'state', this is `world.hash()`.
 * @property {string} replayed What the replay gave in its place.
 */

const ENDINGS = {
  complete: c.CAIRN_RECORDING_COMPLETE,
  cutShort: c.CAIRN_RECORDING_CUT_SHORT,
  damaged: c.CAIRN_RECORDING_DAMAGED,
};

const DIVERGENCES = {
  state: c.CAIRN_DIVERGENCE_STATE,
  events: c.CAIRN_DIVERGENCE_EVENTS,
  id: c.CAIRN_DIVERGENCE_KEY,
  query: c.CAIRN_DIVERGENCE_QUERY,
  callbacks: c.CAIRN_DIVERGENCE_CALLBACKS,
};

const PLAYER_OPTIONS = optionTable({
  keyframeBudget: null,
  memoryLimit: null,
  workers: null,
  simd: null,
  broadPhase: null,
  cellSize: null,
  createDebugShape: null,
  destroyDebugShape: null,
});

const LARGEST_SIZE = 2 ** 32 - 1; // bytes, which is all that wasm can address

/**
 * @param {unknown} value
 * @param {string} name
 */
function byteCount(value, name) {
  if (typeof value !== 'number' || !(value >= 0)) throw mustBe(name, 'a number of bytes, or Infinity', value);
  return Math.min(Math.floor(value), LARGEST_SIZE);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} world Goes to the player, or is destroyed.
 */
function createPlayer(bytes, world) {
  try {
    return withTemporaries((temporaries) => {
      const { address, count } = byteSpan(temporaries, bytes, 'bytes');
      return finish(c.cairn_create_player_in_world(world, address, count));
    });
  } catch (error) {
    c.cairn_destroy_world(world);
    throw error;
  }
}

/**
 * Replays the bytes of a recording, made on any target. They need not be trusted. Frame 0 is the world as the recording
 * found it, and frame N the world just after the Nth recorded step, those that were rolled back included.
 */
export class Player extends Resource {
  #world;

  /**
   * @param {Uint8Array} bytes
   * @param {PlayerOptions} [options]
   */
  constructor(bytes, options = {}) {
    enter('new Player');
    checkOptions(PLAYER_OPTIONS, options);
    const { keyframeBudget = c.CAIRN_DEFAULT_KEYFRAME_BUDGET, memoryLimit, ...running } = options;
    const budget = byteCount(keyframeBudget, 'keyframeBudget');
    const limit = memoryLimit === undefined ? null : byteCount(memoryLimit, 'memoryLimit');

    const { id, drawableHooks } = createWorld(running);
    super(createPlayer(bytes, id), c.cairn_destroy_player);
    const world = c.cairn_player_world(this.#begin('new Player'));
    this.#world = new World(/** @type {{}} */ (new BorrowedWorld(world, drawableHooks, this)));
    this.setKeyframeBudget(budget);
    if (limit !== null) this.setMemoryLimit(limit);
  }

  /**
   * The world being replayed into, to read and to draw. It goes with the player, and runs no listeners. A seek may
   * replace its objects, so keep their ids instead.
   */
  getWorld() {
    this.#begin('getWorld');
    return this.#world;
  }

  /**
   * What its recording holds.
   * @returns {RecordingInfo}
   */
  getInfo() {
    const { sizeof, canCompare, ending, ...numbers } = c.RECORDING_INFO;
    const info = scratch(sizeof);
    finish(c.cairn_player_read_info(this.#begin('getInfo'), info, sizeof));
    const entries = Object.entries(numbers).map(([name, offset]) => [name, u32[(info + offset) >> 2]]);
    return /** @type {RecordingInfo} */ ({
      ...Object.fromEntries(entries),
      canCompare: u8[info + canCompare] !== 0,
      ending: nameOf(ENDINGS, i32[(info + ending) >> 2]),
    });
  }

  /**
   * Replays up to the end of the next step. After the last it replays what calls remain and gives false, or throws if
   * the recording is damaged or cut short there.
   */
  stepFrame() {
    const player = this.#begin('stepFrame');
    if (c.cairn_player_step_frame(player)) return settle(c.CAIRN_OK, true);
    const status = c.cairn_player_status(player);
    return status === c.CAIRN_OK ? finish(false) : settle(status, false);
  }

  /**
   * Goes to a frame, by way of the nearest keyframe before it. The world then has the events of that frame's step.
   * @param {number} frame From 0 to `getInfo().frameCount`.
   */
  seekFrame(frame) {
    settle(c.cairn_player_seek_frame(this.#begin('seekFrame'), integer(frame, 'frame')), undefined);
  }

  /** The frame that its world is at. */
  getFrame() {
    return finish(c.cairn_player_get_frame(this.#begin('getFrame')));
  }

  /** Whether any hash, id or query answer so far has differed from the recorded one. */
  hasDiverged() {
    return finish(c.cairn_player_has_diverged(this.#begin('hasDiverged'))) !== 0;
  }

  /** @returns {Divergence | null} The earliest so far. */
  getDivergence() {
    const found = scratch(c.DIVERGENCE.sizeof);
    finish(c.cairn_player_get_divergence(found, this.#begin('getDivergence')));
    const kind = i32[(found + c.DIVERGENCE.kind) >> 2];
    if (kind === c.CAIRN_DIVERGENCE_NONE) return null;
    return {
      kind: nameOf(DIVERGENCES, kind),
      frame: i32[(found + c.DIVERGENCE.frame) >> 2],
      offset: Number(readBits(found + c.DIVERGENCE.offset)),
      recorded: hexDigits(readBits(found + c.DIVERGENCE.recorded)),
      replayed: hexDigits(readBits(found + c.DIVERGENCE.replayed)),
    };
  }

  /** `world.getRecordingDigest()`, computed from the replay's own results. */
  getDigest() {
    return hexDigits(finish(c.cairn_player_digest(this.#begin('getDigest'))));
  }

  /**
   * Sets the bytes that keyframes may take.
   * @param {number} bytes Keyframes are made while playing, and half as often each time that they would pass this.
   */
  setKeyframeBudget(bytes) {
    finish(c.cairn_player_set_keyframe_budget(this.#begin('setKeyframeBudget'), byteCount(bytes, 'bytes')));
  }

  /** The bytes that keyframes may take. */
  getKeyframeBudget() {
    return finish(c.cairn_player_get_keyframe_budget(this.#begin('getKeyframeBudget'))) >>> 0;
  }

  /** The bytes that keyframes take now. */
  getKeyframeByteCount() {
    return finish(c.cairn_player_get_keyframe_byte_count(this.#begin('getKeyframeByteCount'))) >>> 0;
  }

  /**
   * Sets the bytes that playing may allocate, on top of the keyframes.
   * @param {number} bytes Past this, playing throws 'out-of-memory'. A seek starts it again.
   */
  setMemoryLimit(bytes) {
    finish(c.cairn_player_set_memory_limit(this.#begin('setMemoryLimit'), byteCount(bytes, 'bytes')));
  }

  /** The bytes that playing may allocate, on top of the keyframes. */
  getMemoryLimit() {
    return finish(c.cairn_player_get_memory_limit(this.#begin('getMemoryLimit'))) >>> 0;
  }

  /** @param {string} call */
  #begin(call) {
    begin(call);
    return addressOf(this, 'the player');
  }
}

/**
 * Finishes a call that played. A step that met a limit when it was recorded meets it again, which is no failure.
 * @template T
 * @param {number} status
 * @param {T} result
 */
function settle(status, result) {
  forgiveRefusal();
  const error = status === c.CAIRN_OK ? null : lastRefusal(status);
  finish();
  if (error) throw error;
  return result;
}
