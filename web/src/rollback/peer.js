// One player's machine: a world, a rollback session, and a protocol that survives loss.
//
// Every packet carries all of the player's inputs that the other side has not acknowledged, so any one that arrives
// makes up for all that were lost before it.
import { BUTTONS, createWorld, simulate } from '../../../examples/netcode/game.js';
import { RollbackSession } from '../../../examples/netcode/rollback-session.js';

/** @typedef {{ firstFrame: number, inputs: number[], awaitedFrame: number }} Packet */

/** Half a second. A peer that has heard nothing for longer waits. */
export const MAX_PREDICTION = 30;
const TAMPERING_SPEED = 0.001; // m/s

export class Peer {
  /** @type {number[]} the player's inputs, from the first that is not acknowledged */
  #outbox = [];
  #outboxFrame = 0;
  #tamperedFrame = -1;
  /** Whether the last tick could not step. */
  isWaiting = false;

  /**
   * @param {0 | 1} seat
   * @param {import('cairn-physics').HeightField} level
   * @param {import('cairn-physics').WorldOptions} worldOptions
   * @param {(frame: number, hash: string) => void} onConfirm
   */
  constructor(seat, level, worldOptions, onConfirm) {
    this.seat = seat;
    this.world = createWorld(level, worldOptions);
    this.session = new RollbackSession({
      world: this.world,
      inputs: [BUTTONS.present, BUTTONS.present],
      simulate: (inputs, frame) => this.#simulate(inputs, frame),
      onConfirm,
      maxPrediction: MAX_PREDICTION,
    });
  }

  /**
   * @param {number[]} inputs
   * @param {number} frame
   */
  #simulate(inputs, frame) {
    if (frame === this.#tamperedFrame) {
      const body = this.world.getBodies().find((candidate) => candidate.getType() === 'dynamic');
      body?.applyLinearImpulseToCenter([0, TAMPERING_SPEED * body.getMass(), 0]);
    }
    simulate(this.world, inputs, frame);
  }

  /** Makes the next frame nudge a crate on this peer alone, as a bug in a game would. No rollback undoes it. */
  tamper() {
    if (this.#tamperedFrame < 0) this.#tamperedFrame = this.session.getFrame();
  }

  /** @param {Packet} packet */
  receive({ firstFrame, inputs, awaitedFrame }) {
    for (const [index, input] of inputs.entries()) this.session.addInput(1 - this.seat, firstFrame + index, input);
    if (awaitedFrame <= this.#outboxFrame) return;
    this.#outbox.splice(0, awaitedFrame - this.#outboxFrame);
    this.#outboxFrame = awaitedFrame;
  }

  /**
   * Corrects the past, and steps once if it may.
   * @param {() => number} readInput
   * @returns {Packet} for the other peer
   */
  tick(readInput) {
    const { session, seat } = this;
    const frame = session.getFrame();
    // A frame that had to wait has its input already.
    if (session.getAwaitedFrame(seat) === frame) {
      const input = readInput();
      session.addInput(seat, frame, input);
      this.#outbox.push(input);
    }
    this.isWaiting = !session.advance();
    return {
      firstFrame: this.#outboxFrame,
      inputs: [...this.#outbox],
      awaitedFrame: session.getAwaitedFrame(1 - seat),
    };
  }

  dispose() {
    this.session.dispose();
    this.world.destroy();
  }
}
