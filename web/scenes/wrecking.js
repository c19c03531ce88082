// A heavy load: a ball some hundreds of times the mass of each link of its chain.
import { cos, sin } from 'cairn-physics';
import { addBody, addFloor, box, BRIGHT_COLORS, capsule, cylinder, MACHINE_COLOR, sphere } from './parts.js';
import { STONE_COLORS, turnAboutZ } from './parts.js';
import { Random } from './random.js';

/** @typedef {import('cairn-physics').World} World */

const CRANE = { x: 0, z: -6, height: 9.5, reach: 6 };
const LINK_COUNT = 12;
const LINK_LENGTH = 0.56;
const LINK_COLORS = [MACHINE_COLOR, 0x8d97ad];
const BALL_RADIUS = 1.15;
/** From the vertical, at the start. */
const SWING = 1.25;

/**
 * Adds a mast with a jib that a motor can slew. Returns the jib's joint.
 * @param {World} world
 */
function addCrane(world) {
  const { x, z, height, reach } = CRANE;
  const tower = [box(1.2, 0.3, 1.2), { ...box(0.3, height / 2 - 0.4, 0.3), position: [0, height / 2 - 0.4, 0] }];
  const mast = addBody(world, tower, { type: 'static', position: [x, 0.3, z], color: MACHINE_COLOR });
  const shapes = [
    cylinder(0.55, 0.3),
    { ...box(0.2, 0.2, (reach + 3) / 2), position: [0, 0.4, (reach - 2.4) / 2] },
    { ...box(0.6, 0.5, 0.6), position: [0, 0, -2.2], density: 5000 },
  ];
  const jib = addBody(world, shapes, { name: 'Jib', position: [x, height - 0.2, z], color: BRIGHT_COLORS[2] });
  const motor = { enableMotor: true, maxMotorTorque: 1e7 };
  return world.createJoint({ type: 'revolute', bodyA: mast, bodyB: jib, axis: [0, 1, 0], ...motor });
}

/**
 * @param {World} world
 * @param {import('cairn-physics').Body} jib
 */
function hangBall(world, jib) {
  /** @param {number} length along the chain */
  const at = (length) => [CRANE.x - length * sin(SWING), CRANE.height - length * cos(SWING), CRANE.z + CRANE.reach];
  const link = { ...capsule(0.08, LINK_LENGTH / 2 - 0.04), density: 7800 };
  const rotation = turnAboutZ(-SWING);
  const links = Array.from({ length: LINK_COUNT }, (_, i) =>
    addBody(world, link, { position: at((i + 0.5) * LINK_LENGTH), rotation, color: LINK_COLORS[i % 2] }),
  );
  const ball = addBody(
    world,
    { ...sphere(BALL_RADIUS), density: 3150 },
    { name: 'Ball', position: at(LINK_COUNT * LINK_LENGTH + BALL_RADIUS), color: BRIGHT_COLORS[0] },
  );
  const chain = [jib, ...links, ball];
  for (let i = 0; i <= LINK_COUNT; i++) {
    world.createJoint({ type: 'spherical', bodyA: chain[i], bodyB: chain[i + 1], anchor: at(i * LINK_LENGTH) });
  }
}

/** @param {World} world */
function addWall(world) {
  const random = new Random(29);
  const halfLength = 3;
  for (let row = 0; row < 9; row++) {
    // Every other row starts and ends with half a brick.
    for (let start = -halfLength - (row % 2) / 2; start < halfLength; start++) {
      const [from, to] = [Math.max(start, -halfLength), Math.min(start + 1, halfLength)];
      const position = [1.2, 0.25 + 0.5 * row, (from + to) / 2];
      addBody(world, box(0.3, 0.25, (to - from) / 2 - 0.02), { position, color: random.pick(STONE_COLORS) });
    }
  }
}

/** @type {import('./scene.js').Scene} */
export const wrecking = {
  name: 'wrecking',
  title: 'Wrecking ball',
  description: 'Twenty tonnes on a chain whose links weigh 1/220 of that. Finer sub-steps keep it from stretching.',
  view: { eye: [-12, 8.5, 19], target: [-0.5, 4.3, -1], radius: 16 },
  switches: ['drawJoints'],
  jointScale: 0.12,
  goldenSteps: 300,

  build(world) {
    addFloor(world, 11);
    addWall(world);
    const slew = addCrane(world);
    hangBall(world, slew.getBodyB());
    return (step) => {
      if (step >= 180 && step % 10 === 0) slew.setMotorSpeed(0.15 * cos(0.008 * (step - 180)));
    };
  },
};
