// Replaying a recording of a 2D world.
import { Player as SolidPlayer } from '../player.js';
import { faceOn, innerOf } from './facade.js';
import { World } from './world.js';

/** Replays a recording into a 2D world of its own. */
export class Player extends faceOn(SolidPlayer, [
  'getInfo',
  'stepFrame',
  'seekFrame',
  'getFrame',
  'hasDiverged',
  'getDivergence',
  'getDigest',
  'setKeyframeBudget',
  'getKeyframeBudget',
  'getKeyframeByteCount',
  'setMemoryLimit',
  'getMemoryLimit',
  'dispose',
]) {
  /**
   * @param {Uint8Array} bytes
   * @param {Pick<import('../player.js').PlayerOptions, 'keyframeBudget' | 'memoryLimit' | 'workers' | 'simd'>} [options]
   */
  constructor(bytes, options) {
    super(new SolidPlayer(bytes, options), { units: 1 });
  }

  /** Refuses a recording of a 3D world. */
  getWorld() {
    return World.from(innerOf(this).getWorld());
  }
}
