// A 2D car on wheel joints, over hills that are one chain, and a bridge of hinged planks.
import { sin } from 'cairn-physics/2d';
import { addFlat, flatten, following, slab } from './flat-parts.js';
import { BRIGHT_COLORS, FLOOR_COLOR, MACHINE_COLOR, STONE_COLORS } from './parts.js';

/** @import { Body, World } from 'cairn-physics/2d' */

const ROAD = { start: -12, end: 160, linkLength: 0.5 };
const GORGE = { start: 26, end: 36, depth: 5, plankCount: 10 };
/** rad/s */
const TOP_SPIN = 26;
/** N m */
const TORQUE = 5;
const CAR = 'Car';

/**
 * The hills fade out at the start and on both sides of the gorge.
 * @param {number} x
 */
function heightAt(x) {
  if (x > GORGE.start && x < GORGE.end) return -GORGE.depth;
  const ruggedness = Math.min(Math.max(Math.min(x, Math.abs(x - (GORGE.start + GORGE.end) / 2) - 6) / 12, 0), 1);
  return ruggedness * (1.3 * sin(0.27 * x) + 0.3 * sin(0.83 * x));
}

/** @param {World} world */
function buildRoad(world) {
  const points = [[ROAD.end, 12]];
  for (let x = ROAD.end; x >= ROAD.start; x -= ROAD.linkLength) points.push([x, heightAt(x)]);
  points.push([ROAD.start, 12]);
  const ground = addFlat(world, { type: 'chain', points, friction: 0.9 }, FLOOR_COLOR, { type: 'static' });

  const length = (GORGE.end - GORGE.start) / GORGE.plankCount;
  let previous = ground;
  for (let i = 0; i <= GORGE.plankCount; i++) {
    const x = GORGE.start + i * length;
    const next =
      i === GORGE.plankCount
        ? ground
        : addFlat(world, { ...slab(length / 2, 0.1), density: 6 }, STONE_COLORS[2], {
            position: [x + length / 2, -0.1],
          });
    world.createJoint({ type: 'revolute', bodyA: previous, bodyB: next, anchor: [x, -0.1] });
    previous = next;
  }
  for (let i = 0; i < 4; i++)
    addFlat(world, { ...slab(0.3, 0.3), density: 0.3 }, STONE_COLORS[i], { position: [GORGE.end + 1, 0.3 + 0.6 * i] });
}

/** @param {World} world */
function buildCar(world) {
  const outline = [-1.6, -0.35, 1.6, -0.35, 1.6, 0, 0.3, 0.7, -1.1, 0.7, -1.6, 0.2];
  const chassis = addFlat(world, { type: 'polygon', points: outline }, BRIGHT_COLORS[0], {
    position: [0, 1.1],
    name: CAR,
  });
  const axles = [-1.1, 1.1].map((x) => {
    const wheel = addFlat(world, { type: 'circle', radius: 0.45, friction: 1.2 }, MACHINE_COLOR, {
      position: [x, 0.45],
      allowFastRotation: true,
    });
    const suspension = {
      suspensionHertz: 4,
      enableSuspensionLimit: true,
      lowerSuspensionLimit: -0.2,
      upperSuspensionLimit: 0.25,
    };
    return world.createJoint({ type: 'wheel', bodyA: chassis, bodyB: wheel, ...suspension, enableSpinMotor: true });
  });
  return { chassis, axles };
}

/** @param {Body} chassis */
function setUpright(chassis) {
  const { x } = chassis.getPosition();
  const position = { x, y: Math.max(heightAt(x), 0) + 2 };
  const wheels = chassis
    .getJoints()
    .map((joint) => ({ body: joint.getBodyB(), offset: joint.getLocalFrameA().position }));
  for (const { body, offset } of [{ body: chassis, offset: { x: 0, y: 0 } }, ...wheels]) {
    body.setTransform([position.x + offset.x, position.y + offset.y], 0);
    body.setLinearVelocity([0, 0]);
    body.setAngularVelocity(0);
  }
}

/** @type {import('./scene.js').Scene} */
export const hills = {
  name: 'hills',
  title: '2D car',
  description: 'Two wheel joints carry a car over hills that are one chain, and over a bridge of hinged planks.',
  keys: 'Left and right drive, space brakes, and up puts an overturned car back on its wheels.',
  buttons: { space: 'Brake' },
  view: { eye: [2, 5, 22], target: [0, 1, 0], radius: 22 },
  goldenSteps: 360,
  follow: following(CAR),

  build(stage) {
    const world = flatten(stage);
    buildRoad(world);
    const { chassis, axles } = buildCar(world);
    let ownWay = 1;

    return (_, input) => {
      const { x } = chassis.getPosition();
      ownWay = x > ROAD.end - 15 ? -1 : x < 0 ? 1 : ownWay;
      const { right, forward, space } = input ?? { right: 0.75 * ownWay, forward: 1, space: false };
      if (forward > 0 && Math.abs(chassis.getAngle()) > 1.5 && Math.abs(chassis.getAngularVelocity()) < 0.2)
        setUpright(chassis);
      for (const axle of axles) {
        axle.setSpinMotorSpeed(space ? 0 : -right * TOP_SPIN);
        axle.setMaxSpinTorque(space || right !== 0 ? TORQUE : 0.05 * TORQUE);
      }
    };
  },
};
