// Turns the time between frames into fixed steps.
import { TIME_STEP } from '../scenes/scene.js';

/** A machine that cannot keep up runs slow, instead of owing ever more steps. */
const MAX_STEPS_OWED = 4;
/** How long a frame may go on starting steps. */
export const FRAME_BUDGET_MS = 12;

export class Pacer {
  #secondsOwed = 0;

  /**
   * Runs the steps that have fallen due, and returns whether there were any.
   * @param {number} seconds since the last call
   * @param {() => void} step
   */
  advance(seconds, step) {
    this.#secondsOwed = Math.min(this.#secondsOwed + seconds, MAX_STEPS_OWED * TIME_STEP);
    // Rounding to the nearest step keeps a 60 Hz display's jitter from giving no step in one frame and two in the next.
    const due = Math.round(this.#secondsOwed / TIME_STEP);
    const deadline = performance.now() + FRAME_BUDGET_MS;
    for (let i = 0; i < due; i++) {
      step();
      this.#secondsOwed -= TIME_STEP;
      if (performance.now() > deadline) break;
    }
    return due > 0;
  }
}
