// A player of one chapter, which seeks a little at a time so that the page keeps answering.
import { Player } from 'cairn-physics';

export class Replay {
  #player;
  /** The farthest that it has played, in the chapter's own frames. Keyframes make anything up to here quick to reach. */
  #farthest = 0;

  /**
   * @param {Uint8Array} bytes
   * @param {number} firstFrame
   * @param {import('cairn-physics').PlayerOptions} options
   */
  constructor(bytes, firstFrame, options) {
    this.#player = new Player(bytes, options);
    this.bytes = bytes;
    this.firstFrame = firstFrame;
    this.world = this.#player.getWorld();
    this.info = this.#player.getInfo();
  }

  get frame() {
    return this.firstFrame + this.#player.getFrame();
  }

  /** The first frame that did not replay as it was recorded, and what differed. */
  get divergence() {
    const divergence = this.#player.getDivergence();
    return divergence && { ...divergence, frame: this.firstFrame + divergence.frame };
  }

  /**
   * Gets to a frame, or at least one nearer by the deadline.
   * @param {number} frame
   * @param {number} deadline by `performance.now()`
   */
  approach(frame, deadline) {
    const goal = frame - this.firstFrame;
    this.#player.seekFrame(Math.min(goal, this.#farthest));
    while (this.#farthest < goal) {
      this.#player.seekFrame(this.#farthest + 1);
      this.#farthest++;
      if (performance.now() > deadline) return;
    }
  }

  dispose() {
    this.#player.dispose();
  }
}
