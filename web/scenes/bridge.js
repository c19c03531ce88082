// Breakable joints: a bridge that bears crates, and gives way under a boulder.
import { addBody, addScenery, box, BRIGHT_COLORS, FLOOR_COLOR, gradient, MACHINE_COLOR, paint } from './parts.js';
import { sphere, STONE_COLORS, turnAboutY } from './parts.js';
import { Random } from './random.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').Body} Body
 */

const PLANK_COUNT = 18;
const HALF_SPAN = 6.3;
const HALF_WIDTH = 1.3;
const PITCH = (2 * HALF_SPAN) / PLANK_COUNT;
const DECK = 4.5;
const TOWER_TOP = DECK + 4;

/** N. The hinges of the middle are the weakest, so that both halves are left hanging. */
const WEAK = 50000;
const STRONG = 1500000;
const CABLE_STRENGTH = 25000;
const STRAIN_COLORS = [STONE_COLORS[1], BRIGHT_COLORS[1], 0xe8402f];

const CRATE_COUNT = 8;
const CRATE_INTERVAL = 14;
const BOULDER_STEP = 170;
/** Steps after which all is cleared away and built again. */
const ROUND = 480;

/**
 * @param {World} world
 * @param {number} side -1 or 1
 */
function addBank(world, side) {
  addScenery(world, box(1.8, DECK / 2, 3), { position: [side * (HALF_SPAN + 1.85), DECK / 2, 0] });
  const height = TOWER_TOP - DECK;
  const posts = [-1, 1].map((end) => ({ ...box(0.15, height / 2, 0.15), position: [0, height / 2, end * 1.6] }));
  const tower = [...posts, { ...box(0.18, 0.15, 1.9), position: [0, height, 0] }];
  return addBody(world, tower, { type: 'static', position: [side * (HALF_SPAN + 0.4), DECK, 0], color: MACHINE_COLOR });
}

/**
 * @param {World} world
 * @param {Body[]} towers
 */
function addDeck(world, towers) {
  const shape = { ...box(0.45 * PITCH, 0.08, HALF_WIDTH), density: 600 };
  const planks = Array.from({ length: PLANK_COUNT }, (_, i) =>
    addBody(world, shape, { position: [(i + 0.5) * PITCH - HALF_SPAN, DECK - 0.08, 0], color: STRAIN_COLORS[0] }),
  );

  const chain = [towers[0], ...planks, towers[1]];
  for (let i = 0; i <= PLANK_COUNT; i++) {
    world.createJoint({
      type: 'revolute',
      bodyA: chain[i],
      bodyB: chain[i + 1],
      anchor: [i * PITCH - HALF_SPAN, DECK - 0.08, 0],
      axis: [0, 0, 1],
      enableMotor: true, // at no speed, which is friction
      maxMotorTorque: 60,
      forceThreshold: Math.abs(i - PLANK_COUNT / 2) <= 2 ? WEAK : STRONG,
      isBreakable: true,
    });
  }

  for (const index of [2, 5, 7, 10, 12, 15]) {
    const tower = towers[index < PLANK_COUNT / 2 ? 0 : 1];
    for (const end of [-1, 1]) {
      const cable = world.createJoint({
        type: 'distance',
        bodyA: tower,
        bodyB: planks[index],
        anchorA: [tower.getPosition().x, TOWER_TOP, end * 1.6],
        anchorB: planks[index].getWorldPoint([0, 0, end * HALF_WIDTH]),
        enableSpring: true, // of 0 Hz, so that the cable can go slack
        enableLimit: true,
        forceThreshold: CABLE_STRENGTH,
        isBreakable: true,
      });
      cable.setLengthRange(0, cable.getLength());
    }
  }
  return planks;
}

/** @param {Body} plank */
function showStrain(plank) {
  let strain = 0;
  for (const joint of plank.getJoints()) {
    const { x, y, z } = joint.getConstraintForce();
    strain = Math.max(strain, Math.sqrt(x * x + y * y + z * z) / joint.getForceThreshold());
  }
  // In a few shades, so that a plank is seldom repainted.
  paint(plank.getShapes()[0], gradient(STRAIN_COLORS, Math.round(6 * Math.min(strain, 1)) / 6));
}

/** @type {import('./scene.js').Scene} */
export const bridge = {
  name: 'bridge',
  title: 'Bridge',
  description:
    'Hinges and cables that break past a force. Planks redden with strain: crates are borne, a boulder is not.',
  view: { eye: [4, 11, 26], target: [-0.3, 3.8, 0], radius: 14 },
  switches: ['drawJoints'],
  jointScale: 0.15,
  goldenSteps: 520,

  build(world) {
    const random = new Random(23);
    addScenery(world, box(11, 0.5, 6), { position: [0, -0.5, 0], color: FLOOR_COLOR });
    const towers = [addBank(world, -1), addBank(world, 1)];
    let planks = addDeck(world, towers);
    /** @type {Body[]} */
    const loads = [];

    return (step) => {
      const time = step % ROUND;
      if (time === 0 && step > 0) {
        for (const body of [...planks, ...loads.splice(0)]) body.destroy();
        planks = addDeck(world, towers);
      }
      if (time % CRATE_INTERVAL === 0 && time < CRATE_COUNT * CRATE_INTERVAL) {
        const position = [1.3 * loads.length - 4.6, DECK + 1.2, random.between(-0.6, 0.6)];
        const options = { position, rotation: turnAboutY(random.between(0, 1.5)), color: random.pick(BRIGHT_COLORS) };
        loads.push(addBody(world, { ...box(0.35, 0.35, 0.35), density: 250 }, options));
      }
      if (time === BOULDER_STEP) {
        const boulder = { ...sphere(1), density: 2600, rollingResistance: 0.1 };
        loads.push(addBody(world, boulder, { name: 'Boulder', position: [0.6, DECK + 4, 0], color: 0x8d97ad }));
      }
      planks.forEach(showStrain);
    };
  },
};
