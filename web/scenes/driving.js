// A proving ground for each preset vehicle, and a short run of all four for the golden trace.
import { atan2, cos, createHeightField, sin } from 'cairn-physics';
import { addBody, addFloor, addScenery, box, BRIGHT_COLORS, capsule, cone, cylinder, FULL_TURN } from './parts.js';
import { onCircle, paint, sphere, turnAboutX, turnAboutY, turnAboutZ } from './parts.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').Vehicle} Vehicle
 * @typedef {import('cairn-physics').ShapeOptions} ShapeOptions
 * @typedef {NonNullable<import('cairn-physics').VehicleOptions['preset']>} Preset
 */

const TRACK_RADIUS = 40;
const CELLS_A_SIDE = 80;
const CELL_SIZE = 3;
const HALF_WIDTH = (CELLS_A_SIDE * CELL_SIZE) / 2;
const GLASS = 0xbfe3f5;
const DARK = 0x39404f;
/** Turns about X, written out since the engine has not started when this file is loaded. */
const FORWARD = [Math.sqrt(0.5), 0, 0, Math.sqrt(0.5)];
const CROUCHED = [0.28, 0, 0, 0.96];
/** Steps for which a vehicle may lie on its side before it is put back on its wheels. */
const PATIENCE = 120;

const GROUNDS = [
  { friction: 0.9, customColor: 0x56627b },
  { friction: 0.9, customColor: 0x5d6a84 },
  { friction: 0.6, customColor: 0x5c9c6c },
  { friction: 0.6, customColor: 0x63a574 },
];

/** @type {Record<Preset, { color: number, trim: ShapeOptions[] }>} The trim weighs nothing. */
const LOOKS = {
  car: {
    color: BRIGHT_COLORS[0],
    trim: [
      { ...box(0.72, 0.2, 0.95), position: [0, 0.5, -0.3], customColor: GLASS },
      { ...box(0.76, 0.03, 1), position: [0, 0.73, -0.3] },
    ],
  },
  truck: {
    color: BRIGHT_COLORS[4],
    trim: [
      { ...box(1.05, 0.35, 0.8), position: [0, 0.9, 2.4], customColor: GLASS },
      { ...box(1.12, 0.05, 0.88), position: [0, 1.3, 2.4] },
      ...[-1, 1].map((side) => ({ ...box(0.05, 0.25, 2.4), position: [side * 1.1, 0.8, -1] })),
      ...[-3.35, 1.45].map((z) => ({ ...box(1.15, 0.25, 0.05), position: [0, 0.8, z] })),
    ],
  },
  tank: {
    color: 0x9aa85e,
    trim: [
      { ...cylinder(1.05, 0.32), position: [0, 0.77, -0.3] },
      { ...cylinder(0.11, 1.6), position: [0, 0.82, 2.2], rotation: FORWARD, customColor: DARK },
      ...[-1, 1].map((side) => ({ ...box(0.3, 0.05, 2.8), position: [side * 1.5, 0.12, 0], customColor: DARK })),
    ],
  },
  motorcycle: {
    color: BRIGHT_COLORS[1],
    trim: [
      { ...capsule(0.17, 0.2), position: [0, 0.55, -0.1], rotation: CROUCHED, customColor: DARK },
      { ...sphere(0.14), position: [0, 0.98, 0.14], customColor: GLASS },
      { ...box(0.34, 0.025, 0.025), position: [0, 0.42, 0.55], customColor: DARK },
    ],
  },
};

/**
 * @param {World} world
 * @param {import('cairn-physics').VehicleOptions & { preset: Preset }} options
 */
function addVehicle(world, options) {
  const vehicle = world.createVehicle(options);
  const { color, trim } = LOOKS[options.preset];
  paint(vehicle.chassis.getShapes()[0], color);
  for (const shape of trim) vehicle.chassis.addShape({ customColor: color, ...shape, density: 0 });
  return vehicle;
}

/**
 * Level round the track, with hills outside it that rise to a rim.
 * @param {number} x
 * @param {number} z
 */
function heightAt(x, z) {
  const beyond = Math.max(0, Math.sqrt(x * x + z * z) - TRACK_RADIUS - 16);
  const rim = Math.max(0, beyond - 40);
  return Math.min(beyond / 15, 1) * (1.5 + 1.5 * sin(0.16 * x) * cos(0.13 * z)) + Math.min(0.04 * rim * rim, 24);
}

/** @param {World} world */
function addLand(world) {
  const heights = [];
  const materialIndices = [];
  for (let row = 0; row <= CELLS_A_SIDE; row++) {
    for (let column = 0; column <= CELLS_A_SIDE; column++) {
      const x = column * CELL_SIZE - HALF_WIDTH;
      const z = row * CELL_SIZE - HALF_WIDTH;
      heights.push(heightAt(x, z));
      const isGrass = heightAt(x + CELL_SIZE / 2, z + CELL_SIZE / 2) > 0;
      if (row < CELLS_A_SIDE && column < CELLS_A_SIDE) materialIndices.push((isGrass ? 2 : 0) + ((row + column) % 2));
    }
  }
  const size = { countX: CELLS_A_SIDE + 1, countZ: CELLS_A_SIDE + 1, scale: [CELL_SIZE, 1, CELL_SIZE] };
  const heightField = createHeightField({ heights, materialIndices, ...size });
  const land = world.createBody({ position: [-HALF_WIDTH, 0, -HALF_WIDTH] });
  land.addShape({ type: 'heightField', heightField, materials: GROUNDS });
}

/**
 * A place on the track, whose Z points the way round.
 * @param {number} angle
 * @param {number} height
 */
function onTrack(angle, height, radius = TRACK_RADIUS) {
  return { position: onCircle(radius, angle, height), rotation: turnAboutY(angle + Math.PI) };
}

/**
 * A plank that tips as it is driven over, with its near end down.
 * @param {World} world
 * @param {{ position: number[], rotation?: import('cairn-physics').Quat }} place of its pivot, 0.5 m up
 */
function addSeesaw(world, place) {
  const deck = { ...box(2.5, 0.06, 6), rotation: turnAboutX(-0.07), density: 80, friction: 0.9 };
  const weight = { ...box(0.1, 0.1, 0.3), position: [2.6, -0.2, -4], density: 1500 };
  const plank = addBody(world, [deck, weight], { ...place, color: 0xc48e62 });
  const post = addScenery(world, { ...box(2.4, 0.2, 0.1), position: [0, -0.3, 0] }, place).getBody();
  const axis = plank.getWorldVector([1, 0, 0]);
  world.createJoint({ type: 'revolute', bodyA: post, bodyB: plank, anchor: place.position, axis });
}

/**
 * Adds logs, a ramp, crates, a seesaw and a conveyor in the order that they are met, and a rink in the middle.
 * @param {World} world
 */
function addCourse(world) {
  const log = { ...capsule(0.2, 4), rotation: turnAboutZ(Math.PI / 2) };
  for (const angle of [0.5, 0.58, 0.66]) addScenery(world, log, { ...onTrack(angle, -0.1), color: 0xc48e62 });
  addScenery(world, { ...box(4, 0.5, 4), rotation: turnAboutX(-0.14), friction: 0.9 }, onTrack(1.4, -0.05));
  for (let row = 0; row < 3; row++) {
    for (let i = row; i < 6 - row; i++) {
      const options = { ...onTrack(2.5, 0.4 + 0.8 * row, TRACK_RADIUS + 0.85 * (i - 2.5)), isAwake: false };
      addBody(world, { ...box(0.4, 0.4, 0.4), density: 12 }, { ...options, color: BRIGHT_COLORS[2 + row] });
    }
  }
  addSeesaw(world, onTrack(3.6, 0.5));
  const belt = { ...box(5, 0.03, 5), friction: 0.9, tangentVelocity: [2, 0, 0] };
  addScenery(world, belt, { ...onTrack(4.9, 0), color: BRIGHT_COLORS[5] });
  addScenery(world, { ...cylinder(22, 0.02), friction: 0.03 }, { color: 0xa8dcf0 });
  for (let i = 0; i < 32; i++) {
    const position = onCircle(TRACK_RADIUS + (i % 2 ? 8 : -8), (FULL_TURN * i) / 32, 0.4);
    addBody(world, { ...cone(0.25, 0.4), density: 80 }, { position, isAwake: false, color: BRIGHT_COLORS[1] });
  }
}

/**
 * Aims at a point further round the track.
 * @param {Vehicle} vehicle
 * @param {number} speed m/s
 */
function driveRound(vehicle, speed) {
  const { x, z } = vehicle.chassis.getPosition();
  const target = vehicle.chassis.getLocalPoint(onCircle(TRACK_RADIUS, atan2(-z, x) + 0.25, 1));
  const clamp = (/** @type {number} */ value) => Math.max(-1, Math.min(value, 1));
  const throttle = Math.max(clamp(speed - vehicle.getState().speed), 0);
  vehicle.setInput({ throttle, steer: clamp(3 * atan2(-target.x, target.z)) });
}

/**
 * Sets a vehicle on its wheels where it is, or at the start if it has left the land.
 * @param {import('cairn-physics').Body} chassis
 */
function recover(chassis) {
  const { x, y, z } = chassis.getPosition();
  const heading = chassis.getWorldVector([0, 0, 1]);
  chassis.setTransform(y < -5 ? onTrack(0, 2).position : [x, y + 1.5, z], turnAboutY(atan2(heading.x, heading.z)));
  chassis.setLinearVelocity([0, 0, 0]);
  chassis.setAngularVelocity([0, 0, 0]);
}

/**
 * @param {Preset} preset
 * @param {string} description
 * @param {number} distance m, of the camera
 * @returns {import('./scene.js').Scene}
 */
function provingGround(preset, description, distance) {
  return {
    name: `drive-${preset}`,
    title: `Drive a ${preset}`,
    description,
    view: { eye: [TRACK_RADIUS, 1 + 0.35 * distance, distance], target: [TRACK_RADIUS, 1, 0], radius: 30 },
    keys: 'W and S drive, brake and reverse. A and D steer. Space is the handbrake.',
    buttons: { space: 'Handbrake' },

    follow(world) {
      const chassis = world.getVehicles()[0]?.chassis;
      return chassis && { position: chassis.getPosition(), heading: chassis.getWorldVector([0, 0, 1]) };
    },

    build(world) {
      addLand(world);
      addCourse(world);
      const vehicle = addVehicle(world, { preset, ...onTrack(0, 1.3) });
      const { chassis } = vehicle;
      let stepsDown = 0;
      return (_, input) => {
        if (input) vehicle.setInput({ throttle: input.forward, steer: input.right, handbrake: input.space });
        else driveRound(vehicle, preset === 'tank' ? 7 : 11);
        stepsDown = chassis.getWorldVector([0, 1, 0]).y < 0.3 ? stepsDown + 1 : 0;
        if (stepsDown > PATIENCE || chassis.getPosition().y < -5) recover(chassis);
      };
    },
  };
}

export const driveCar = provingGround('car', 'Four driven wheels, five gears, and tyres that let go. Try the ice.', 9);
export const driveTruck = provingGround('truck', 'Eight tonnes on three axles, of which two are driven.', 14);
export const driveTank = provingGround('tank', 'Two tracks, which steer by their difference and turn on the spot.', 13);
export const driveMotorcycle = provingGround('motorcycle', 'It leans by just as much as its turn calls for.', 5.5);

/** @type {import('./scene.js').Scene} */
export const traffic = {
  name: 'traffic',
  title: 'Four vehicles',
  description: 'Each preset crosses a seesaw, a light plank, logs or a conveyor. Then all swerve, and skid to a stop.',
  view: { eye: [10, 30, 42], target: [2, 0, -10], radius: 40 },
  goldenSteps: 420,

  build(world) {
    addFloor(world, 40);
    addSeesaw(world, { position: [-15, 0.5, -19] });
    addBody(world, { ...box(1.6, 0.04, 3), density: 20 }, { position: [-5, 0.04, -22], color: 0xc48e62 });
    const log = { ...capsule(0.2, 2), rotation: turnAboutZ(Math.PI / 2) };
    for (const z of [-24, -21]) addScenery(world, log, { position: [5, -0.05, z], color: 0xc48e62 });
    const belt = { ...box(3, 0.03, 4), tangentVelocity: [1, 0, 0] };
    addScenery(world, belt, { position: [15, 0, -20], color: BRIGHT_COLORS[5] });

    const vehicles = [
      addVehicle(world, { preset: 'car', position: [-15, 1, -30], wheelCast: 'cylinder' }),
      addVehicle(world, { preset: 'truck', position: [-5, 1.3, -30] }),
      addVehicle(world, { preset: 'tank', position: [5, 1.2, -30], wheelCast: 'sphere' }),
      addVehicle(world, { preset: 'motorcycle', position: [15, 1, -30] }),
    ];
    return (step) => {
      for (const vehicle of vehicles) {
        if (step === 20) vehicle.setInput({ throttle: 0.7 });
        if (step === 240) vehicle.setInput({ throttle: 0.3, steer: -0.6 });
        if (step === 300) vehicle.setInput({ brake: 0.5, steer: 1, handbrake: 1 });
      }
    };
  },
};
