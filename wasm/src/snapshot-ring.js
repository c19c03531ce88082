// The engine's ring of snapshots, together with the JavaScript objects that were alive in each.
import * as c from '../../dist/engine.js';
import { begin, finish } from './bridge/call.js';
import { INTERNAL, notConstructible } from './bridge/internal.js';
import { addressOf, Resource } from './bridge/resource.js';
import { integer } from './bridge/values.js';

/** @import { WorldState } from './world-state.js' */

/**
 * Snapshots of a world's last few frames, under the game's own frame numbers, made by `world.createSnapshotRing()`.
 * Once it has gone round, it allocates nothing.
 */
export class SnapshotRing extends Resource {
  #owner;
  /** @type {Map<number, ReturnType<WorldState['save']>>} By the address of the engine's snapshot. */
  #savedObjects = new Map();

  /**
   * Not for users: see `world.createSnapshotRing()`.
   * @param {unknown} key
   * @param {WorldState} owner
   * @param {number} capacity
   * @internal
   */
  constructor(key, owner, capacity) {
    if (key !== INTERNAL) throw notConstructible(new.target);
    begin('createSnapshotRing');
    super(finish(c.cairn_create_snapshot_ring(owner.id, integer(capacity, 'capacity'))), c.cairn_destroy_snapshot_ring);
    this.#owner = owner;
  }

  /**
   * Keeps the world as it is now. Frames from this number up belong to a timeline that has been abandoned, and are
   * forgotten. If there are none and the ring is full, the oldest is.
   * @param {number} frame Not negative.
   */
  snapshot(frame) {
    const ring = this.#begin('snapshot');
    finish(c.cairn_snapshot_ring_snapshot(ring, integer(frame, 'frame')));
    const snapshot = c.cairn_snapshot_ring_find(ring, frame);
    this.#savedObjects.set(snapshot, this.#owner.save(this.#savedObjects.get(snapshot)));
  }

  /**
   * `world.restore()` with a frame that the ring holds. The later frames stay, so the world can come back to them.
   * @param {number} frame
   */
  restore(frame) {
    const ring = this.#begin('restore');
    const status = c.cairn_snapshot_ring_restore(ring, integer(frame, 'frame'));
    const saved = this.#savedObjects.get(c.cairn_snapshot_ring_find(ring, frame));
    if (status === c.CAIRN_OK && saved) this.#owner.restore(saved);
    finish();
  }

  /**
   * Whether it holds a snapshot of this frame.
   * @param {number} frame
   */
  has(frame) {
    return finish(c.cairn_snapshot_ring_find(this.#begin('has'), integer(frame, 'frame'))) !== 0;
  }

  /** -1 while the ring is empty. */
  getOldestFrame() {
    return finish(c.cairn_snapshot_ring_get_oldest_frame(this.#begin('getOldestFrame')));
  }

  /** -1 while the ring is empty. */
  getNewestFrame() {
    return finish(c.cairn_snapshot_ring_get_newest_frame(this.#begin('getNewestFrame')));
  }

  /** Forgets every frame, as is wanted after loading a save. */
  clear() {
    finish(c.cairn_snapshot_ring_clear(this.#begin('clear')));
    this.#savedObjects.clear();
  }

  /** The bytes that the engine holds for it. */
  getByteCount() {
    return finish(c.cairn_snapshot_ring_get_byte_count(this.#begin('getByteCount')));
  }

  /** @override */
  dispose() {
    super.dispose();
    this.#savedObjects.clear();
  }

  /** @param {string} call */
  #begin(call) {
    begin(call);
    return addressOf(this, 'the ring');
  }
}
