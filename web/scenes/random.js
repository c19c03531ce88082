// Seeded random numbers that are easy to repeat in C.
import { quatFromAxisAngle } from 'cairn-physics';

const RANGE = 0x100000000;

/** A 32-bit linear congruential generator. */
export class Random {
  #state;

  /** @param {number} seed */
  constructor(seed) {
    this.#state = seed;
  }

  /**
   * @param {number} low
   * @param {number} high
   */
  between(low, high) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return low + (high - low) * (this.#state / RANGE);
  }

  /**
   * @template T
   * @param {readonly T[]} items
   */
  pick(items) {
    return items[Math.floor(this.between(0, items.length))];
  }

  /** @param {number} reach of each component */
  vector(reach) {
    return [this.between(-reach, reach), this.between(-reach, reach), this.between(-reach, reach)];
  }

  rotation() {
    return quatFromAxisAngle(this.vector(1), this.between(-Math.PI, Math.PI));
  }
}
