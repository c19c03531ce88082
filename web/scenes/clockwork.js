// A closed mechanism: a gear train, a rack, and a crank with a piston, all driven by one motor.
import { cos, quatBetween, sin } from 'cairn-physics';
import { addGear, RADIUS_PER_TOOTH, TOOTH } from './gears.js';
import { addBody, addScenery, box, BRIGHT_COLORS, capsule, FLOOR_COLOR, FULL_TURN, MACHINE_COLOR } from './parts.js';
import { turnAboutZ } from './parts.js';

/**
 * @typedef {import('cairn-physics').World} World
 * @typedef {import('cairn-physics').Body} Body
 * @typedef {import('./gears.js').Gear} Gear
 */

/** Each gear after the first, and the angle at which it lies from the one before. */
const TRAIN = [
  { teeth: 20, bearing: 1 },
  { teeth: 8, bearing: 0.3 },
  { teeth: 14, bearing: -0.8 },
  { teeth: 18, bearing: 0 },
];
const MOTOR_SPEED = 2;
const RACK_TRAVEL = 1.5;
const ROD_LENGTH = 1.9;

/**
 * @param {World} world
 * @param {Body} wall
 * @param {Gear} pinion with a gap between teeth at its foot
 */
function addRack(world, wall, pinion) {
  const radius = RADIUS_PER_TOOTH * pinion.teeth;
  const teeth = Array.from({ length: 13 }, (_, i) => ({
    ...TOOTH,
    position: [FULL_TURN * RADIUS_PER_TOOTH * (i - 6), 0.2, 0],
    rotation: turnAboutZ(Math.PI / 2),
  }));
  const position = [pinion.position[0], pinion.position[1] - radius - 0.215, 0];
  const rack = addBody(world, [box(2.05, 0.12, 0.11), ...teeth], { name: 'Rack', position, color: MACHINE_COLOR });
  const axis = [1, 0, 0];
  world.createJoint({ type: 'gear', bodyA: pinion.body, bodyB: rack, axisB: axis, isRack: true, ratio: -1 / radius });
  return world.createJoint({ type: 'prismatic', bodyA: wall, bodyB: rack, axis });
}

/**
 * @param {World} world
 * @param {Body} wall
 * @param {Gear} crank
 */
function addPiston(world, wall, crank) {
  const [x, y] = crank.position;
  const z = 0.32;
  const throwLength = 0.55;
  const height = Math.sqrt(ROD_LENGTH * ROD_LENGTH - throwLength * throwLength);
  const rod = addBody(world, capsule(0.1, ROD_LENGTH / 2), {
    position: [x + throwLength / 2, y + height / 2, z],
    rotation: quatBetween([0, 1, 0], [-throwLength, height, 0]),
    color: MACHINE_COLOR,
  });
  const tray = [box(0.25, 0.25, 0.3), { ...box(0.6, 0.05, 0.4), position: [0, 0.3, 0.1] }];
  const piston = addBody(world, tray, { name: 'Piston', position: [x, y + height, z], color: BRIGHT_COLORS[5] });
  const hinge = { type: /** @type {const} */ ('revolute'), axis: [0, 0, 1] };
  world.createJoint({ ...hinge, bodyA: crank.body, bodyB: rod, anchor: [x + throwLength, y, z] });
  world.createJoint({ ...hinge, bodyA: rod, bodyB: piston });
  world.createJoint({ type: 'prismatic', bodyA: wall, bodyB: piston, axis: [0, 1, 0] });
  addBody(world, box(0.2, 0.2, 0.2), { position: [x, y + height + 0.55, z + 0.1], color: BRIGHT_COLORS[2] });
}

/** @type {import('./scene.js').Scene} */
export const clockwork = {
  name: 'clockwork',
  title: 'Clockwork',
  description: 'One motor drives a rack, a train of gears, and a crank with a piston. Joints alone mesh the teeth.',
  view: { eye: [2.5, 4.5, 14.5], target: [-0.8, 2.2, 0], radius: 9 },
  switches: ['drawJoints'],
  goldenSteps: 300,

  build(world) {
    addScenery(world, box(5.6, 0.2, 2), { position: [-0.7, -0.2, 0.6], color: FLOOR_COLOR });
    const wall = addScenery(world, box(5, 2.7, 0.15), { position: [-0.7, 2.7, -0.4] }).getBody();
    const gears = [addGear(world, wall, { position: [-1.9, 1.3, 0], teeth: 10, color: BRIGHT_COLORS[0] })];
    for (const { teeth, bearing } of TRAIN) {
      const driver = gears[gears.length - 1];
      const reach = RADIUS_PER_TOOTH * (driver.teeth + teeth);
      const position = [driver.position[0] + reach * cos(bearing), driver.position[1] + reach * sin(bearing), 0];
      gears.push(addGear(world, wall, { position, teeth, color: BRIGHT_COLORS[gears.length] }, driver));
    }
    const slide = addRack(world, wall, gears[0]);
    addPiston(world, wall, gears[gears.length - 1]);

    const motor = gears[0].axle;
    motor.setMaxMotorTorque(6000);
    motor.setMotorSpeed(-MOTOR_SPEED);
    return () => {
      const travel = slide.getTranslation();
      if (Math.abs(travel) > RACK_TRAVEL) motor.setMotorSpeed(-Math.sign(travel) * MOTOR_SPEED);
    };
  },
};
