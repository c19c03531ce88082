// The game that the server and every client run: balls that shove crates about a bumpy arena, and drop more.
//
// All of its state is in the world, so a snapshot or a save holds the whole game. Bodies are therefore found by their
// user ids, and no list of them is kept here.
import { cos, createHeightField, sin, World } from 'cairn-physics';

/** @import { Body, HeightField, WorldOptions } from 'cairn-physics' */

export const SEAT_COUNT = 4;
export const TIME_STEP = 1 / 60;
/** The user id of every crate. A ball's is one more than its seat. */
export const CRATE_ID = 100;

/** An input is a sum of these. A seat with no player has the input 0. */
export const BUTTONS = { present: 1, left: 2, right: 4, forward: 8, back: 16, drop: 32 };
export const INPUT_LIMIT = 64;

const ARENA_SAMPLES = 65;
const ARENA_SPACING = 0.5; // m
const CRATE_LIMIT = 40;
const DROP_INTERVAL = 15; // frames
const ACCELERATION = 20; // m/s²

/** The level, which each peer builds for itself. Cairn's sin and cos give every peer the same heights. */
export function createLevel() {
  const middle = (ARENA_SAMPLES - 1) / 2;
  const heights = Float32Array.from({ length: ARENA_SAMPLES * ARENA_SAMPLES }, (_, i) => {
    const x = (i % ARENA_SAMPLES) - middle;
    const z = Math.floor(i / ARENA_SAMPLES) - middle;
    const bowl = 0.006 * (x * x + z * z);
    return bowl + 0.08 * sin(0.7 * x) * cos(0.6 * z);
  });
  const scale = [ARENA_SPACING, 1, ARENA_SPACING];
  return createHeightField({ heights, countX: ARENA_SAMPLES, countZ: ARENA_SAMPLES, scale });
}

/**
 * @param {HeightField} level
 * @param {WorldOptions} [options] Such as a renderer's hooks.
 */
export function createWorld(level, options) {
  const world = new World(options);
  const corner = (-(ARENA_SAMPLES - 1) / 2) * ARENA_SPACING;
  world.createBody({ position: [corner, 0, corner] }).addShape({ type: 'heightField', heightField: level });
  for (let i = 0; i < 12; i++) addCrate(world, [(i % 3) - 1, 0.6 + 0.85 * Math.floor(i / 3), 0]);
  return world;
}

/**
 * @param {World} world
 * @param {number} seat
 */
export function findBall(world, seat) {
  return world.getBodies().find((body) => body.getUserId() === seat + 1);
}

/**
 * Takes the world from one frame to the next.
 * @param {World} world
 * @param {number[]} inputs One for each seat.
 * @param {number} frame
 */
export function simulate(world, inputs, frame) {
  // By seat, never in the order in which the inputs arrived.
  for (const [seat, input] of inputs.entries()) {
    const ball = findBall(world, seat);
    if (input & BUTTONS.present) steer(ball ?? addBall(world, seat), input, frame);
    else ball?.destroy();
  }
  world.step(TIME_STEP);
}

/**
 * @param {Body} ball
 * @param {number} input
 * @param {number} frame
 */
function steer(ball, input, frame) {
  const held = (/** @type {number} */ button) => (input & button ? 1 : 0);
  const force = ACCELERATION * ball.getMass();
  const [right, back] = [held(BUTTONS.right) - held(BUTTONS.left), held(BUTTONS.back) - held(BUTTONS.forward)];
  ball.applyForceToCenter([force * right, 0, force * back]);

  if (held(BUTTONS.drop) && frame % DROP_INTERVAL === 0) {
    const world = ball.getWorld();
    const crates = world.getBodies().filter((body) => body.getUserId() === CRATE_ID);
    if (crates.length >= CRATE_LIMIT) crates[frame % crates.length].destroy();
    const { x, y, z } = ball.getPosition();
    addCrate(world, [x, y + 2, z]);
  }
}

/**
 * @param {World} world
 * @param {number} seat
 */
function addBall(world, seat) {
  const angle = (2 * Math.PI * seat) / SEAT_COUNT;
  const position = [4 * cos(angle), 2, 4 * sin(angle)];
  const ball = world.createBody({ type: 'dynamic', position, linearDamping: 2, userId: seat + 1 });
  ball.addShape({ type: 'sphere', radius: 0.6 });
  return ball;
}

/**
 * @param {World} world
 * @param {number[]} position
 */
function addCrate(world, position) {
  const crate = world.createBody({ type: 'dynamic', position, userId: CRATE_ID });
  crate.addShape({ type: 'box', halfExtents: [0.4, 0.4, 0.4], density: 200 });
}
