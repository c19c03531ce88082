// One run of a scene, kept in step with the clock.
import { World } from 'cairn-physics';
import { addBody, BodyQueue, sphere } from '../scenes/parts.js';
import { startScene, TIME_STEP } from '../scenes/scene.js';

/** How many step times are kept for the chart. */
export const HISTORY_LENGTH = 120;

/** A machine that cannot keep up runs slow, instead of owing ever more steps. */
const MAX_STEPS_OWED = 4;
const FRAME_BUDGET_MS = 12;

const SHOT_SPEED = 60;
const SHOT_LIMIT = 100;
const SHOT_COLOR = 0xffffff;
/** kg/m^3 */
const SHOT_DENSITY = 8000;
const SHOT_RADIUS_PER_VIEW_RADIUS = 0.025;

export class Simulation {
  /** @type {number[]} the latest steps' times in ms, oldest first */
  stepTimes = [];
  #secondsOwed = 0;
  #shots = new BodyQueue(SHOT_LIMIT);
  #stepScene;

  /**
   * @param {import('../scenes/scene.js').Scene} scene
   * @param {import('cairn-physics').WorldOptions} options
   */
  constructor(scene, options) {
    this.scene = scene;
    this.world = new World(options);
    this.#stepScene = startScene(scene, this.world);
  }

  step() {
    this.#stepScene();
    this.stepTimes.push(this.world.getProfile().step);
    if (this.stepTimes.length > HISTORY_LENGTH) this.stepTimes.shift();
  }

  /**
   * Runs the steps that have fallen due, and returns whether there were any.
   * @param {number} seconds since the last call
   */
  advance(seconds) {
    this.#secondsOwed = Math.min(this.#secondsOwed + seconds, MAX_STEPS_OWED * TIME_STEP);
    // Rounding to the nearest step keeps a 60 Hz display's jitter from giving no step in one frame and two in the next.
    const due = Math.round(this.#secondsOwed / TIME_STEP);
    const deadline = performance.now() + FRAME_BUDGET_MS;
    for (let i = 0; i < due; i++) {
      this.step();
      this.#secondsOwed -= TIME_STEP;
      if (performance.now() > deadline) break;
    }
    return due > 0;
  }

  /**
   * Fires a ball at whatever a ray meets, aiming above it by as much as the ball will fall on the way.
   * @param {import('three').Ray} ray in the world
   * @param {number} range m
   */
  shoot({ origin, direction }, range) {
    const hit = this.world.castRay(origin, direction.clone().multiplyScalar(range));
    const flightTime = hit ? (hit.fraction * range) / SHOT_SPEED : 0;
    const linearVelocity = direction.clone().multiplyScalar(SHOT_SPEED);
    linearVelocity.y -= (this.world.getGravity().y * flightTime) / 2;

    const ball = { ...sphere(SHOT_RADIUS_PER_VIEW_RADIUS * this.scene.view.radius), density: SHOT_DENSITY };
    this.#shots.add(addBody(this.world, ball, { position: origin, linearVelocity, isBullet: true, color: SHOT_COLOR }));
  }
}
