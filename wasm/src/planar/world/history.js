// Rollback, saves and recordings of a 2D world.
import { World as SolidWorld } from '../../world.js';
import { faceOn, innerOf } from '../facade.js';
import { readUnits } from './base.js';
import { spritesOf } from './contents.js';
import { WorldQueries } from './queries.js';

/** @import * as solid from '../../api.js' */

export class WorldHistory extends faceOn(
  SolidWorld,
  [
    'snapshot',
    'save',
    'getLoadReport',
    'getCopiedByteCount',
    'startRecording',
    'drainRecording',
    'stopRecording',
    'getRecordingDigest',
  ],
  {},
  WorldQueries,
) {
  /**
   * Puts the world back as it was when the snapshot was taken.
   * @param {solid.Snapshot} snapshot
   */
  restore(snapshot) {
    innerOf(this).restore(snapshot);
    this.#catchUp();
  }

  /**
   * Makes a ring that keeps snapshots of the last few frames.
   * @param {number} capacity
   * @returns {solid.SnapshotRing}
   */
  createSnapshotRing(capacity) {
    /** @type {solid.SnapshotRing} */
    const ring = innerOf(this).createSnapshotRing(capacity);
    const restore = ring.restore.bind(ring);
    ring.restore = (frame) => {
      restore(frame);
      this.#catchUp();
    };
    return ring;
  }

  /**
   * Takes the save's units too. Refuses a save of a 3D world.
   * @param {Uint8Array} bytes
   * @returns {solid.LoadReport}
   */
  load(bytes) {
    const report = innerOf(this).load(bytes);
    this.#catchUp();
    return report;
  }

  #catchUp() {
    readUnits(this);
    spritesOf(this)?.recover(this.getBodies());
  }
}
