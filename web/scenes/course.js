// Characters: an obstacle course for the visitor to walk, beside a crowd that wanders over hills.
import { cos, createWaveMesh, sin } from 'cairn-physics';
import { addBody, addFloor, addScenery, box, BRIGHT_COLORS, cylinder, FULL_TURN, MACHINE_COLOR } from './parts.js';
import { paint, sphere, STONE_COLORS, turnAboutZ } from './parts.js';
import { Random } from './random.js';
import { TIME_STEP } from './scene.js';
import { steer, WALKING_CONTROLS } from './walking.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').Character} Character
 * @typedef {import('./scene.js').Input} Input
 */

const START = [-19, 0, 0];

// Where things are along the course, which runs along X.
const STAIRS_X = -17;
const GAP_X = -13;
const BEAM_X = -3.5;
const CRATES_X = 0.5;
const TURNTABLE_X = 5.5;
const SEESAW_X = 12;
const FINISH_X = 17.5;

const CROWD_COUNT = 36;
const HILLS = [0, 0.3, -11];

/** @param {World} world */
function addTerraces(world) {
  for (let stair = 0; stair < 6; stair++) {
    const halfLength = (GAP_X - STAIRS_X - 0.4 * stair) / 2;
    const position = [GAP_X - halfLength, 0.125 + 0.25 * stair, 0];
    addScenery(world, box(halfLength, 0.125, 1.5), { position, color: STONE_COLORS[stair % 2] });
  }
  addScenery(world, box(1.5, 0.75, 1.5), { position: [GAP_X + 3.5, 0.75, 0], color: STONE_COLORS[1] });
  const ramp = { position: [GAP_X + 6.25, 0.66, 0], rotation: turnAboutZ(-Math.PI / 6), color: STONE_COLORS[0] };
  addScenery(world, box(1.5, 0.1, 1.5), ramp);
  addScenery(world, box(2, 0.1, 1), { position: [-7, 1.4, -3.2], rotation: turnAboutZ(0.9), color: BRIGHT_COLORS[0] });

  const posts = [-1.6, 1.6].map((z) => ({ ...box(0.5, 0.6, 0.1), position: [0, -0.7, z] }));
  addScenery(world, [box(0.5, 0.1, 1.7), ...posts], { position: [BEAM_X, 1.3, 0], color: BRIGHT_COLORS[2] });
}

/** @param {World} world */
function addLooseThings(world) {
  for (const [index, z] of [-0.45, 0.55, 1.5].entries()) {
    const position = [CRATES_X + 0.3 * index, 0.35, z];
    addBody(world, box(0.35, 0.35, 0.35), { position, mass: 8, color: BRIGHT_COLORS[1] });
  }
  addBody(world, sphere(0.3), { position: [CRATES_X - 1.2, 0.3, 0.3], mass: 1, color: BRIGHT_COLORS[0] });
  addBody(world, box(0.6, 0.6, 0.6), { position: [CRATES_X, 0.6, 3.5], mass: 400, color: STONE_COLORS[4] });

  const anchor = [SEESAW_X, 0.5, 0];
  const pivot = addScenery(world, box(0.1, 0.2, 0.8), { position: [SEESAW_X, 0.2, 0] }).getBody();
  const options = { position: anchor, rotation: turnAboutZ(0.17), mass: 60, color: BRIGHT_COLORS[3] };
  const plank = addBody(world, box(2.5, 0.05, 1.2), options);
  world.createJoint({ type: 'revolute', bodyA: pivot, bodyB: plank, anchor, axis: [0, 0, 1] });
}

/**
 * Returns the lift.
 * @param {World} world
 */
function addMachines(world) {
  const spokes = [box(1.9, 0.105, 0.08), box(0.08, 0.105, 1.9)];
  const turntable = { position: [TURNTABLE_X, 0.1, 0], angularVelocity: [0, 1, 0], color: BRIGHT_COLORS[4] };
  const disc = addBody(world, [cylinder(2, 0.1), ...spokes], { type: 'kinematic', ...turntable });
  for (const spoke of disc.getShapes().slice(1)) paint(spoke, MACHINE_COLOR);

  const belt = { ...box(4, 0.05, 0.8), tangentVelocity: [-2, 0, 0] };
  addScenery(world, belt, { position: [8, 0.05, 4.5], color: BRIGHT_COLORS[5] });
  return addBody(world, box(1, 0.1, 1), { type: 'kinematic', position: [GAP_X + 3.5, 0.1, 2.6], color: MACHINE_COLOR });
}

/**
 * @param {World} world
 * @param {Random} random
 */
function addCrowd(world, random) {
  const mesh = createWaveMesh(24, 12, 1, 0.3, 0.12, 0.17);
  addScenery(world, { type: 'mesh', mesh }, { position: HILLS, color: 0x5f8f6b });
  return Array.from({ length: CROWD_COUNT }, (_, index) => {
    const position = [HILLS[0] + 2 * (index % 9) - 8, 1, HILLS[2] + 2 * Math.floor(index / 9) - 3];
    const walker = world.createCharacter({ position, height: random.between(1.2, 1.9) });
    paint(walker.getShape(), BRIGHT_COLORS[index % BRIGHT_COLORS.length]);
    return walker;
  });
}

/**
 * Picks a new heading, which leans towards the middle of the hills.
 * @param {Character} walker
 * @param {Random} random
 */
function wander(walker, random) {
  const { x, z } = walker.getPosition();
  const angle = random.between(0, FULL_TURN);
  walker.move([1.5 * cos(angle) + 0.15 * (HILLS[0] - x), 0, 1.5 * sin(angle) + 0.4 * (HILLS[2] - z)]);
  if (angle < 0.5) walker.jump(3);
}

/**
 * What a visitor who knew the course would press.
 * @param {Character} runner
 * @returns {Input}
 */
function autopilot(runner) {
  const { x, z } = runner.getPosition();
  return {
    forward: 1,
    right: Math.max(-1, Math.min(1, -z)),
    space: x > GAP_X - 0.5 && x < GAP_X,
    shift: x > BEAM_X - 1.2 && x < BEAM_X,
    facing: { x: 1, z: 0 },
  };
}

/** @type {import('./scene.js').Scene} */
export const course = {
  name: 'course',
  title: 'Obstacle course',
  description:
    'A character takes stairs, a gap, a low beam, crates, a turntable and a seesaw. The red slope is too steep.',
  view: { eye: [-6, 5.5, 5], target: [0, 1, 0], radius: 16 },
  goldenSteps: 560,
  ...WALKING_CONTROLS,

  follow(world) {
    const feet = world.getCharacters()[0]?.getPosition();
    return feet && { position: { ...feet, y: feet.y + 1 } };
  },

  build(world) {
    const random = new Random(21);
    const runner = world.createCharacter({ position: START, name: 'runner' });
    paint(runner.getShape(), MACHINE_COLOR);
    addFloor(world, 22);
    addTerraces(world);
    addLooseThings(world);
    const lift = addMachines(world);
    const crowd = addCrowd(world, random);
    const gate = { ...box(0.05, 1.2, 1.5), isSensor: true, enableSensorEvents: true };
    const finish = addScenery(world, gate, { position: [FINISH_X, 1.25, 0], color: BRIGHT_COLORS[3] });

    return (step, input) => {
      lift.setLinearVelocity([0, 1.2 * sin(step * TIME_STEP), 0]);
      wander(crowd[step % CROWD_COUNT], random);
      const hasFinished = finish.getSensorOverlaps().includes(runner.getShape());
      if (hasFinished || runner.getPosition().y < -10) runner.setPosition(START);
      steer(runner, input ?? autopilot(runner));
    };
  },
};
