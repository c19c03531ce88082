// Prediction and correction for one peer of a game. It knows no transport and no clock, and runs in Node and browsers.
//
// Frame n is the world after n steps, and the inputs of frame n take it to frame n + 1. A frame is confirmed once every
// input before it is known and has been simulated. It is then final, and the same on every peer.

/** @import { World } from 'cairn-physics' */

/**
 * @template Input
 * @typedef {object} SessionOptions
 * @property {World} world
 * @property {Input[]} inputs One for each player: what it is taken to be doing until it is heard from.
 * @property {(inputs: Input[], frame: number, isRepeat: boolean) => void} simulate Applies the inputs and steps the
 *   world. It may depend on nothing else. `isRepeat` is set during a correction, when sounds should not play again.
 * @property {(frame: number, hash: string) => void} [onConfirm] Called once for each frame, in order.
 * @property {number} [frame] That the world is at; 0.
 * @property {number} [maxPrediction] How many frames the world may run past the confirmed one; 12.
 * @property {(a: Input, b: Input) => boolean} [isSameInput] `Object.is`, which suits numbers and strings.
 */

/** @template Input */
export class RollbackSession {
  #options;
  #ring;
  #confirmedFrame;
  /** The inputs that led to the confirmed frame. */
  #confirmedInputs;
  /** @type {Map<number, Input>[]} For each player, by frame, from the confirmed frame on. */
  #received;
  /** @type {{ inputs: Input[], hash: string }[]} The steps since the confirmed frame, each with the hash after it. */
  #steps = [];

  /** How many corrections there have been, and how many steps they repeated. */
  stats = { rollbackCount: 0, repeatedStepCount: 0 };

  /** @param {SessionOptions<Input>} options */
  constructor({ world, inputs, simulate, onConfirm, frame = 0, maxPrediction = 12, isSameInput = Object.is }) {
    this.#options = { world, simulate, onConfirm, maxPrediction, isSameInput };
    this.#ring = world.createSnapshotRing(maxPrediction);
    this.#confirmedFrame = frame;
    this.#confirmedInputs = [...inputs];
    this.#received = inputs.map(() => new Map());
  }

  /** The frame that the world is at. */
  getFrame() {
    return this.#confirmedFrame + this.#steps.length;
  }

  getConfirmedFrame() {
    return this.#confirmedFrame;
  }

  /**
   * The first frame for which a player's input is missing. Over a lossy link, send this back as the acknowledgement.
   * @param {number} player
   */
  getAwaitedFrame(player) {
    const received = this.#receivedFrom(player);
    let frame = this.#confirmedFrame;
    while (received.has(frame)) frame++;
    return frame;
  }

  /**
   * Takes an input, the local player's or another's. Inputs may come early, late, out of order or more than once.
   * @param {number} player
   * @param {number} frame
   * @param {Input} input
   */
  addInput(player, frame, input) {
    const received = this.#receivedFrom(player);
    if (!Number.isSafeInteger(frame)) throw new RangeError(`frame must be an integer, got ${frame}`);
    if (frame < this.#confirmedFrame) return;
    if (this.#contradicts(player, frame, input)) throw new Error(`Player ${player} gave two inputs for frame ${frame}`);
    received.set(frame, input);
  }

  /** Rolls back to the first wrong guess, if there is one, and returns to the present. Then confirms what it can. */
  correct() {
    const wrongStep = this.#steps.findIndex(({ inputs }, step) =>
      inputs.some((input, player) => this.#contradicts(player, this.#confirmedFrame + step, input)),
    );
    if (wrongStep >= 0) {
      const repeatCount = this.#steps.splice(wrongStep).length;
      this.#ring.restore(this.getFrame());
      for (let i = 0; i < repeatCount; i++) this.#step(true);
      this.stats.rollbackCount++;
      this.stats.repeatedStepCount += repeatCount;
    }
    this.#confirm();
  }

  /**
   * Corrects, and then steps one frame on.
   * @returns {boolean} False if it must wait instead, being too far ahead of some player's inputs.
   */
  advance() {
    this.correct();
    if (this.#steps.length >= this.#options.maxPrediction) return false;
    this.#step(false);
    this.#confirm();
    return true;
  }

  /** Frees the snapshots. The world is the caller's. */
  dispose() {
    this.#ring.dispose();
  }

  /**
   * A player who has not been heard from is guessed to go on as before.
   * @param {boolean} isRepeat
   */
  #step(isRepeat) {
    const frame = this.getFrame();
    const previous = this.#steps.at(-1)?.inputs ?? this.#confirmedInputs;
    const inputs = this.#received.map((received, player) =>
      received.has(frame) ? /** @type {Input} */ (received.get(frame)) : previous[player],
    );
    this.#ring.snapshot(frame);
    this.#options.simulate(inputs, frame, isRepeat);
    this.#steps.push({ inputs, hash: this.#options.world.hash() });
  }

  /** Only for when no step contradicts a received input. */
  #confirm() {
    while (this.#steps.length > 0 && this.#received.every((received) => received.has(this.#confirmedFrame))) {
      const [{ inputs, hash }] = this.#steps.splice(0, 1);
      for (const received of this.#received) received.delete(this.#confirmedFrame);
      this.#confirmedInputs = inputs;
      this.#confirmedFrame++;
      this.#options.onConfirm?.(this.#confirmedFrame, hash);
    }
  }

  /**
   * @param {number} player
   * @param {number} frame
   * @param {Input} input
   */
  #contradicts(player, frame, input) {
    const received = this.#received[player];
    return received.has(frame) && !this.#options.isSameInput(/** @type {Input} */ (received.get(frame)), input);
  }

  /** @param {number} player */
  #receivedFrom(player) {
    if (Number.isInteger(player) && this.#received[player]) return this.#received[player];
    throw new RangeError(`player must be from 0 to ${this.#received.length - 1}, got ${player}`);
  }
}
