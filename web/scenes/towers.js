// Tall stacks of loose bricks, knocked down one after another.
import {
  addBody,
  addFloor,
  BodyQueue,
  box,
  BRIGHT_COLORS,
  FULL_TURN,
  onCircle,
  sphere,
  STONE_COLORS,
  turnAboutY,
} from './parts.js';
import { Random } from './random.js';

const BRICK = box(0.35, 0.25, 0.55);
/** m of a course's length that each brick takes */
const BRICK_PITCH = 1.36;
const OUTER_TOWER_COUNT = 6;
const SHOT_INTERVAL = 150;
const FLIGHT_TIME = 1.2;
const BALL_LIMIT = 6;

/**
 * @param {import('cairn-physics').World} world
 * @param {Random} random
 * @param {{ base: number[], bricksPerCourse: number, courses: number, bandColor: number }} tower
 */
function addTower(world, random, { base, bricksPerCourse, courses, bandColor }) {
  const radius = (bricksPerCourse * BRICK_PITCH) / FULL_TURN;
  for (let course = 0; course < courses; course++) {
    const isBattlement = course === courses - 1;
    for (let brick = 0; brick < bricksPerCourse; brick += isBattlement ? 2 : 1) {
      const angle = (FULL_TURN * (brick + course / 2)) / bricksPerCourse;
      const [x, y, z] = onCircle(radius, angle, 0.25 + 0.5 * course);
      const color = course >= courses - 3 ? bandColor : random.pick(STONE_COLORS);
      addBody(world, BRICK, { position: [base[0] + x, y, base[2] + z], rotation: turnAboutY(angle), color });
    }
  }
}

/** @type {import('./scene.js').Scene} */
export const towers = {
  name: 'towers',
  title: 'Siege',
  description: 'Two thousand bricks in seven towers, under fire from every side. Click to join in.',
  view: { eye: [27, 18, 37], target: [0, 4, 0], radius: 30 },

  build(world) {
    const random = new Random(7);
    addFloor(world, 20);
    addTower(world, random, { base: [0, 0, 0], bricksPerCourse: 20, courses: 32, bandColor: BRIGHT_COLORS[0] });
    for (let i = 0; i < OUTER_TOWER_COUNT; i++) {
      const base = onCircle(12, (FULL_TURN * i) / OUTER_TOWER_COUNT, 0);
      addTower(world, random, { base, bricksPerCourse: 12, courses: 20, bandColor: BRIGHT_COLORS[4] });
    }

    const ball = { ...sphere(1), density: 6000 };
    const balls = new BodyQueue(BALL_LIMIT);
    return (step) => {
      if (step % SHOT_INTERVAL !== SHOT_INTERVAL / 2) return;
      const angle = (FULL_TURN * Math.floor(step / SHOT_INTERVAL)) / OUTER_TOWER_COUNT;
      const position = onCircle(40, angle, 4);
      const linearVelocity = onCircle(-26 / FLIGHT_TIME, angle, 5 * FLIGHT_TIME + random.between(0, 2));
      balls.add(addBody(world, ball, { position, linearVelocity, color: BRIGHT_COLORS[2] }));
    };
  },
};
