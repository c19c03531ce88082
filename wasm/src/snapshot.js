// Rollback: the engine's snapshot, together with the JavaScript objects that were alive in it.
import * as c from '../../dist/engine.js';
import { begin, finish, mustBe } from './bridge/call.js';
import { addressOf, Resource } from './bridge/resource.js';

/** @import { WorldState } from './world-state.js' */

/** @type {WeakMap<Snapshot, ReturnType<WorldState['save']>>} */
const savedObjects = new WeakMap();

/** A copy of a world's state, made by `world.snapshot()`. It can be restored any number of times. */
export class Snapshot extends Resource {
  /**
   * Not for users: see `world.snapshot()`.
   * @internal
   */
  constructor() {
    super(finish(c.cairn_create_snapshot()), c.cairn_destroy_snapshot);
  }

  /** The bytes that the engine holds for it. */
  getByteCount() {
    begin('getByteCount');
    return finish(c.cairn_snapshot_get_byte_count(addressOf(this, 'the snapshot')));
  }

  /** @override */
  dispose() {
    super.dispose();
    savedObjects.delete(this);
  }
}

/**
 * @param {unknown} snapshot
 * @param {string} name
 */
function snapshotAddress(snapshot, name) {
  if (!(snapshot instanceof Snapshot)) throw mustBe(name, 'a snapshot from world.snapshot()', snapshot);
  return addressOf(snapshot, name);
}

/**
 * @param {WorldState} owner
 * @param {Snapshot} [reuse]
 */
export function takeSnapshot(owner, reuse) {
  begin('snapshot');
  const snapshot = reuse === undefined ? new Snapshot() : reuse;
  try {
    finish(c.cairn_world_snapshot(owner.id, snapshotAddress(snapshot, 'reuse')));
  } catch (error) {
    if (snapshot !== reuse) snapshot.dispose(); // or it would hold the memory that is wanted until it is collected
    throw error;
  }
  savedObjects.set(snapshot, owner.save(savedObjects.get(snapshot)));
  return snapshot;
}

/**
 * @param {WorldState} owner
 * @param {Snapshot} snapshot
 */
export function restoreSnapshot(owner, snapshot) {
  begin('restore');
  const status = c.cairn_world_restore(owner.id, snapshotAddress(snapshot, 'snapshot'));
  const saved = savedObjects.get(snapshot);
  if (status === c.CAIRN_OK && saved) owner.restore(saved);
  finish();
}
