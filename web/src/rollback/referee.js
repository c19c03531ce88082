// Compares the hashes of the frames that both peers have confirmed.

/** @typedef {{ frame: number, hashes: string[] }} Comparison */

export class Referee {
  /** @type {Map<number, string[]>} the frames that only one peer has confirmed so far */
  #pending = new Map();
  /** @type {Comparison | null} */
  latest = null;
  /** @type {Comparison | null} */
  firstMismatch = null;

  /**
   * @param {number} seat
   * @param {number} frame
   * @param {string} hash
   */
  confirm(seat, frame, hash) {
    const hashes = this.#pending.get(frame) ?? [];
    hashes[seat] = hash;
    if (!this.#pending.delete(frame)) {
      this.#pending.set(frame, hashes);
      return;
    }
    this.latest = { frame, hashes };
    if (hashes[0] !== hashes[1]) this.firstMismatch ??= this.latest;
  }
}
