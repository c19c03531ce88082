// Where a peer's input comes from: the visitor's keys, or a bot while they are left alone.
//
// Only the input is shared, so a player may go by anything, even a prediction that turns out wrong.
import { BUTTONS, CRATE_ID, findBall } from '../../../examples/netcode/game.js';

/** @import { Vec3, World } from 'cairn-physics' */

const IDLE_FRAMES = 240;
/** m. A ball that has left the arena gives up its seat for a frame, which brings it back. */
const LOWEST = -4;
/** m from the middle. A bot ignores what is farther. */
const BOT_RANGE = 7;
/** m from the middle. */
const BOT_RUN_UP = 2.5;
/** A bot presses a direction only if it is this much of the way to its goal. */
const BOT_AIM = 0.38;
const BOT_DROP_CHANCE = 0.15;
const MIDDLE = { x: 0, y: 0, z: 0 };

export class Player {
  /** The sum of the buttons that the visitor holds. */
  heldButtons = 0;
  #idleFrames = IDLE_FRAMES;
  #botButtons = 0;
  #framesToThink = 0;
  #seat;
  #random;

  /**
   * @param {number} seat
   * @param {import('../../scenes/random.js').Random} random
   */
  constructor(seat, random) {
    this.#seat = seat;
    this.#random = random;
  }

  get isBot() {
    return this.#idleFrames >= IDLE_FRAMES;
  }

  /** @param {World} world as this player's peer has it */
  readInput(world) {
    this.#idleFrames = this.heldButtons ? 0 : this.#idleFrames + 1;
    const position = findBall(world, this.#seat)?.getPosition();
    if (!position) return BUTTONS.present;
    if (position.y < LOWEST) return 0;
    if (!this.isBot) return BUTTONS.present | this.heldButtons;

    if (this.#framesToThink-- <= 0) {
      this.#framesToThink = this.#random.between(10, 30);
      this.#botButtons = this.#think(world, position);
    }
    return BUTTONS.present | this.#botButtons;
  }

  /**
   * Charges at some crate, or backs off for a run-up.
   * @param {World} world
   * @param {Vec3} position
   */
  #think(world, position) {
    const isNear = (/** @type {Vec3} */ { x, z }) => Math.hypot(x, z) < BOT_RANGE;
    const crates = world.getBodies().filter((body) => body.getUserId() === CRATE_ID);
    const targets = [MIDDLE, ...crates.map((crate) => crate.getPosition()).filter(isNear)];
    const needsRunUp = Math.hypot(position.x, position.z) < BOT_RUN_UP;
    const [awayX, , awayZ] = this.#random.vector(2 * BOT_RANGE);
    const goal = needsRunUp ? { x: awayX, z: awayZ } : this.#random.pick(targets);
    const [x, z] = [goal.x - position.x, goal.z - position.z];
    const least = BOT_AIM * Math.hypot(x, z);
    const across = x > least ? BUTTONS.right : x < -least ? BUTTONS.left : 0;
    const along = z > least ? BUTTONS.back : z < -least ? BUTTONS.forward : 0;
    return across | along | (this.#random.between(0, 1) < BOT_DROP_CHANCE ? BUTTONS.drop : 0);
  }
}
