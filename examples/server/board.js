// The game: balls that bounce down through pegs into bins. Lengths are in pixels, with y down.
import { World } from 'cairn-physics/2d';

/** @import { Body } from 'cairn-physics/2d' */

const WIDTH = 600;
const HEIGHT = 700;
const SPACING = 50;
const BIN_TOP = 540;

/** Beyond this many, each new ball replaces the oldest. */
const BALL_LIMIT = 200;

/** All that a page needs to draw the board. A wall is two points. */
export const LAYOUT = {
  width: WIDTH,
  ballRadius: 10,
  pegRadius: 5,
  pegs: /** @type {number[][]} */ ([]),
  walls: [[0, HEIGHT, WIDTH, HEIGHT]],
};
for (let x = 0; x <= WIDTH; x += SPACING) LAYOUT.walls.push([x, x % WIDTH === 0 ? 0 : BIN_TOP, x, HEIGHT]);
for (let row = 0; row < 9; row++) {
  for (let x = row % 2 ? 1.5 * SPACING : SPACING; x <= WIDTH - SPACING; x += SPACING) {
    LAYOUT.pegs.push([x, 130 + 45 * row]);
  }
}

export class Board {
  // With sleep, a ball could doze off on top of a peg.
  #world = new World({ unitsPerMeter: 100, gravity: [0, 1000], enableSleep: false });
  /** @type {Body[]} */
  #balls = [];

  constructor() {
    const frame = this.#world.createBody();
    for (const position of LAYOUT.pegs) frame.addShape({ type: 'circle', radius: LAYOUT.pegRadius, position });
    for (const [x1, y1, x2, y2] of LAYOUT.walls) {
      frame.addShape({ type: 'segment', point1: [x1, y1], point2: [x2, y2] });
    }
  }

  /**
   * @param {number} share Of the way across, from 0 to 1.
   * @param {number} hue
   */
  drop(share, hue) {
    if (this.#balls.length === BALL_LIMIT) this.#balls.shift()?.destroy();
    const margin = 2 * LAYOUT.ballRadius;
    const x = margin + share * (WIDTH - 2 * margin) + Math.random() - 0.5; // so that no two fall alike
    const ball = this.#world.createBody({ type: 'dynamic', position: [x, margin], userData: hue });
    ball.addShape({ type: 'circle', radius: LAYOUT.ballRadius, restitution: 0.4 });
    this.#balls.push(ball);
  }

  /**
   * Returns each ball's x, y and hue.
   * @param {number} seconds
   */
  advance(seconds) {
    this.#world.advance(seconds);
    return this.#balls.map((ball) => {
      const { x, y } = ball.getInterpolatedTransform().position;
      return [Math.round(x), Math.round(y), ball.userData];
    });
  }
}
