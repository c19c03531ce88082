// Buoyancy, drag and wind.
import { addBody, addFloor, addScenery, box, BRIGHT_COLORS, capsule, cone, cylinder, gradient } from './parts.js';
import { MACHINE_COLOR, penWalls, rock, sphere, STONE_COLORS, turnAboutY } from './parts.js';
import { Random } from './random.js';

/** @typedef {import('cairn-physics').World} World */

const HALF_WIDTH = 7;
const LEVEL = 2.4;
const WATER_COLOR = 0x2f9be8;
/** kg/m^3, from a beach ball's to a stone's. */
const DENSITIES = [4, 150, 350, 500, 800, 2500];
const BREEZE = 6; // m/s
const BREEZE_STEPS = 900;
const FIRST_BREEZE_STEP = 120;

/** @param {World} world */
function addPool(world) {
  addFloor(world, HALF_WIDTH + 1);
  addScenery(world, penWalls(HALF_WIDTH, LEVEL + 0.3, 0.3), {});
  world.setWater({
    position: [0, LEVEL, 0],
    bounds: { lower: [-HALF_WIDTH, 0, -HALF_WIDTH], upper: [HALF_WIDTH, 20, HALF_WIDTH] },
    linearDamping: 0.4,
  });
  // The playground draws a sensor as glass.
  const water = { ...box(HALF_WIDTH, LEVEL / 2, HALF_WIDTH), isSensor: true, filter: { maskBits: 0 } };
  addBody(world, water, { type: 'static', position: [0, LEVEL / 2, 0], color: WATER_COLOR });
}

/** @param {World} world */
function addRaft(world) {
  const logs = [-0.9, -0.3, 0.3, 0.9].map((z) => ({
    ...cylinder(0.3, 1.4),
    position: [0, 0, z],
    rotation: [0, 0, 1, 1],
    density: 250,
  }));
  const mast = { ...cylinder(0.05, 1.4), position: [0, 1.6, 0], density: 300 };
  const sail = { ...box(0.01, 1, 1), position: [0.07, 1.9, 0], rotation: turnAboutY(0.3), density: 100 };
  const raft = addBody(world, [...logs, mast], {
    name: 'Raft',
    position: [-4, LEVEL + 0.2, -4.6],
    color: STONE_COLORS[2],
  });
  raft.addShape({ ...sail, customColor: MACHINE_COLOR });
  addBody(world, box(0.3, 0.3, 0.3), { position: [-4.8, LEVEL + 1, -4.6], color: STONE_COLORS[0] });
}

/** @param {World} world */
function addMooredBuoy(world) {
  const position = [5, LEVEL, 5];
  const float = { ...cone(0.45, 0.7), position: [0, 0.5, 0], density: 30 };
  const keel = { ...sphere(0.15), position: [0, -0.5, 0], density: 2500 };
  world.createJoint({
    type: 'distance',
    bodyA: world.createBody({ position: [5, 0, 5] }),
    bodyB: addBody(world, [float, keel], { name: 'Buoy', position, color: BRIGHT_COLORS[0] }),
    localFrameB: { position: keel.position },
    enableSpring: true,
    enableLimit: true,
    maxLength: LEVEL,
  });
}

/** @type {import('./scene.js').Scene} */
export const floating = {
  name: 'floating',
  title: 'Floating',
  description:
    'Six shapes in six densities, from a beach ball to a stone. A breeze comes and goes, and sails the raft.',
  view: { eye: [8, 15, 19], target: [0, 0.5, 0], radius: 12 },
  goldenSteps: 300,

  build(world) {
    const random = new Random(21);
    addPool(world);
    addRaft(world);
    addMooredBuoy(world);
    const shapes = [
      ...[box(0.4, 0.4, 0.4), sphere(0.45), capsule(0.28, 0.4)],
      ...[cylinder(0.4, 0.25), cone(0.45, 0.5), rock(random, 0.55)],
    ];
    DENSITIES.forEach((density, column) => {
      shapes.forEach((shape, row) => {
        addBody(
          world,
          { ...shape, density },
          {
            position: [1.7 * column - 5, LEVEL + 1.5 + 0.5 * row, 1.45 * row - 2.2],
            angularVelocity: random.vector(3),
            color: gradient(BRIGHT_COLORS, column / (DENSITIES.length - 1)),
          },
        );
      });
    });

    return (step) => {
      if (step % BREEZE_STEPS !== FIRST_BREEZE_STEP) return;
      const strength = [1, 0, -1, 0][Math.floor(step / BREEZE_STEPS) % 4];
      world.setWind({ velocity: [strength * BREEZE, 0, 0] });
    };
  },
};
