// The methods of `World` that keep its state and go back to it: snapshots, saves and recordings.
import * as c from '../../../dist/engine.js';
import { finish } from '../bridge/call.js';
import { INTERNAL } from '../bridge/internal.js';
import { drainRecording, recordingDigest, startRecording, stopRecording } from '../recording.js';
import { loadInto, saveWorld } from '../save.js';
import { SnapshotRing } from '../snapshot-ring.js';
import { restoreSnapshot, takeSnapshot } from '../snapshot.js';
import { liveState, stateOf, worldId } from './base.js';
import { WorldQueries } from './queries.js';

/** @import { LoadOptions, LoadReport, SaveOptions } from '../save.js' */
/** @import { Snapshot } from '../snapshot.js' */

export class WorldHistory extends WorldQueries {
  /**
   * Copies the world's state.
   * @param {Snapshot} [reuse] A snapshot to write over, which is faster: only what differs is copied.
   * @returns {Snapshot}
   */
  snapshot(reuse) {
    return takeSnapshot(stateOf(this), reuse);
  }

  /**
   * Puts the world back as it was. An object destroyed since comes back as itself, with its listeners and user data,
   * and one created since becomes invalid. No events are sent.
   * @param {Snapshot} snapshot
   */
  restore(snapshot) {
    restoreSnapshot(stateOf(this), snapshot);
  }

  /**
   * A ring for the last few frames, which is what rollback networking keeps.
   * @param {number} capacity In frames.
   * @returns {SnapshotRing}
   */
  createSnapshotRing(capacity) {
    return new SnapshotRing(INTERNAL, stateOf(this), capacity);
  }

  /**
   * The world as portable bytes, for a file or the network. Listeners, callbacks and `userData` are not in them.
   * @param {SaveOptions} [options]
   * @returns {Uint8Array}
   */
  save(options = {}) {
    return saveWorld(stateOf(this), options);
  }

  /**
   * Replaces all that is in the world, and its settings, with a save. Its objects become invalid: find the new ones by
   * id. The world's own listeners, its callbacks and its snapshots stay. A refusal leaves it as it was.
   * @param {Uint8Array} bytes
   * @param {LoadOptions} [options]
   * @returns {LoadReport}
   */
  load(bytes, options = {}) {
    return loadInto(stateOf(this), 'load', bytes, options);
  }

  /** @returns {LoadReport | null} What the latest load found, or null if there has been none. */
  getLoadReport() {
    return liveState(this, 'getLoadReport').loadReport;
  }

  /** The bytes copied by the latest snapshot or restore. */
  getCopiedByteCount() {
    return finish(c.cairn_world_get_copied_byte_count(worldId(this, 'getCopiedByteCount')));
  }

  /** Records the world as it is now, and then every change, query, step and restore. */
  startRecording() {
    startRecording(stateOf(this));
  }

  /**
   * Takes the bytes recorded since the last call. Appended to a file after each step, they outlast a crash.
   * @returns {Uint8Array}
   */
  drainRecording() {
    return drainRecording(stateOf(this));
  }

  /** @returns {Uint8Array} Bytes that a Player replays on any target, less those that have been drained. */
  stopRecording() {
    return stopRecording(stateOf(this));
  }

  /** @returns {string} 16 hex digits from the events and query answers of the latest recording, running or stopped. */
  getRecordingDigest() {
    return recordingDigest(stateOf(this));
  }
}
