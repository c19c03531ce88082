// A car on four wheel joints, which tows a trailer round a track.
import { atan2 } from 'cairn-physics';
import { addBody, addFloor, addScenery, box, BRIGHT_COLORS, capsule, cone, cylinder, FULL_TURN } from './parts.js';
import { MACHINE_COLOR, onCircle, turnAboutX, turnAboutY, turnAboutZ } from './parts.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').Body} Body
 */

const TRACK_RADIUS = 8;
const WHEEL_RADIUS = 0.42;
const SPEED = 6;
const STEERING_LOCK = 0.55;
/** The driver aims at the point of the track that is this angle ahead. */
const LOOK_AHEAD = 0.55;
const TYRE_COLOR = 0x4a5062;

/**
 * Hangs a wheel under a body that faces +X.
 * @param {World} world
 * @param {Body} chassis
 * @param {number[]} localPoint
 * @param {Partial<import('cairn-physics').JointOptions<'wheel'>>} [options]
 */
function addWheel(world, chassis, localPoint, options) {
  const wheel = addBody(
    world,
    { ...cylinder(WHEEL_RADIUS, 0.15), density: 250, friction: 1.2 },
    {
      position: chassis.getWorldPoint(localPoint),
      rotation: turnAboutX(Math.PI / 2),
      allowFastRotation: true,
      color: TYRE_COLOR,
    },
  );
  wheel.addShape({ ...box(0.24, 0.17, 0.06), density: 250, customColor: MACHINE_COLOR });
  return world.createJoint({
    type: 'wheel',
    bodyA: chassis,
    bodyB: wheel,
    axis: [0, 1, 0],
    spinAxis: [0, 0, -1], // so that a positive speed rolls forward
    suspensionHertz: 3,
    suspensionDampingRatio: 1,
    enableSuspensionLimit: true,
    lowerSuspensionLimit: -0.1,
    upperSuspensionLimit: 0.25,
    ...options,
  });
}

/** @param {World} world */
function addCar(world) {
  const options = { name: 'Car', position: [0, 0.9, TRACK_RADIUS], color: BRIGHT_COLORS[0] };
  const chassis = addBody(world, { ...box(1.6, 0.22, 0.68), density: 280 }, options);
  chassis.addShape({ ...box(0.7, 0.24, 0.6), position: [-0.25, 0.46, 0], density: 30, customColor: 0xbfe3f5 });
  chassis.addShape({ ...box(0.76, 0.04, 0.65), position: [-0.25, 0.72, 0], density: 30, customColor: options.color });

  const drive = { enableSpinMotor: true, spinSpeed: SPEED / WHEEL_RADIUS, maxSpinTorque: 350 };
  const steering = {
    enableSteering: true,
    steeringHertz: 20,
    enableSteeringLimit: true,
    lowerSteeringLimit: -STEERING_LOCK,
    upperSteeringLimit: STEERING_LOCK,
  };
  for (const z of [-0.86, 0.86]) addWheel(world, chassis, [-1.05, -0.45, z], drive);
  const front = [-0.86, 0.86].map((z) => addWheel(world, chassis, [1.05, -0.45, z], { ...drive, ...steering }));
  return { chassis, front };
}

/**
 * @param {World} world
 * @param {Body} chassis
 */
function addTrailer(world, chassis) {
  const bed = [
    box(0.9, 0.06, 0.6),
    { ...box(0.45, 0.04, 0.05), position: [1.35, 0, 0] },
    ...[-1, 1].map((side) => ({ ...box(0.9, 0.2, 0.04), position: [0, 0.2, side * 0.6] })),
    ...[-1, 1].map((end) => ({ ...box(0.04, 0.2, 0.6), position: [end * 0.9, 0.2, 0] })),
  ].map((shape) => ({ ...shape, density: 350 }));
  const position = chassis.getWorldPoint([-3.5, -0.12, 0]);
  const trailer = addBody(world, bed, { name: 'Trailer', position, color: BRIGHT_COLORS[4] });
  for (const z of [-0.82, 0.82]) addWheel(world, trailer, [-0.2, -0.33, z]);
  world.createJoint({
    type: 'spherical',
    bodyA: chassis,
    bodyB: trailer,
    anchor: trailer.getWorldPoint([1.8, 0, 0]),
    axis: [-1, 0, 0],
    enableConeLimit: true,
    coneAngle: 1.1,
  });
  for (const x of [-0.45, 0.3]) {
    const options = { position: trailer.getWorldPoint([x, 0.35, 0]), color: BRIGHT_COLORS[2] };
    addBody(world, { ...box(0.28, 0.28, 0.28), density: 120 }, options);
  }
}

/**
 * Adds logs, a hump and traffic cones, in the order that the car meets them.
 * @param {World} world
 */
function addCourse(world) {
  addScenery(world, cylinder(TRACK_RADIUS - 3.2, 0.12), { color: 0x5c9c7c });
  /** @type {(angle: number, height: number) => import('cairn-physics').BodyOptions} X points across the track. */
  const place = (angle, height) => ({ position: onCircle(TRACK_RADIUS, angle, height), rotation: turnAboutY(angle) });

  const log = { ...capsule(0.16, 1.8), rotation: turnAboutZ(Math.PI / 2) };
  for (const angle of [-0.75, -0.55, -0.35]) addScenery(world, log, { ...place(angle, -0.02), color: 0xc48e62 });
  const slopes = [-1, 1].map((end) => ({
    ...box(2.2, 0.3, 1.5),
    position: [0, 0, end * 1.4],
    rotation: turnAboutX(end * 0.22),
  }));
  addScenery(world, slopes, place(1.1, 0));

  const marker = { ...cone(0.22, 0.35), density: 80 };
  for (let i = 0; i < 12; i++) {
    const position = onCircle(TRACK_RADIUS + 3, (FULL_TURN * i) / 12, 0.35);
    addBody(world, marker, { position, isAwake: false, color: BRIGHT_COLORS[1] });
  }
}

/** @type {import('./scene.js').Scene} */
export const car = {
  name: 'car',
  title: 'Car on joints',
  description: 'Wheel joints give suspension, drive and steering. A ball joint tows the trailer.',
  view: { eye: [13, 15, 21], target: [-0.5, -1.5, 0.5], radius: 18 },
  switches: ['drawJoints'],
  goldenSteps: 360,

  build(world) {
    addFloor(world, 12);
    addCourse(world);
    const { chassis, front } = addCar(world);
    addTrailer(world, chassis);

    return () => {
      const { x, z } = chassis.getPosition();
      const target = chassis.getLocalPoint(onCircle(TRACK_RADIUS, atan2(-z, x) + LOOK_AHEAD, 1));
      for (const wheel of front) wheel.setTargetSteeringAngle(atan2(-target.z, target.x));
    };
  },
};
