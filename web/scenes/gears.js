// Gear wheels that face +Z. Their teeth are for show: gear joints turn them, and keep them from colliding.
import { atan2, cos, sin } from 'cairn-physics';
import { addBody, box, cylinder, FULL_TURN, turnAboutX, turnAboutZ } from './parts.js';

/**
 * @typedef {import('cairn-physics').Body} Body
 * @typedef {object} Gear
 * @property {Body} body
 * @property {import('cairn-physics').RevoluteJoint} axle whose motor is on, with no torque
 * @property {number[]} position
 * @property {number} teeth
 * @property {number} phase the angle of its first tooth
 */

/** m of pitch radius for each tooth, so that any two gears mesh. */
export const RADIUS_PER_TOOTH = 0.05;
export const TOOTH = box(0.1, 0.055, 0.1);

/**
 * Adds a gear on an axle.
 * @param {import('cairn-physics').World} world
 * @param {Body} frame that holds the axle
 * @param {{ position: number[], teeth: number, color: number }} options
 * @param {Gear} [driver] to mesh with, whose pitch circle must touch this one's
 * @returns {Gear}
 */
export function addGear(world, frame, { position, teeth, color }, driver) {
  const radius = RADIUS_PER_TOOTH * teeth;
  const facing = turnAboutX(Math.PI / 2);
  const shapes = [
    { ...cylinder(radius - 0.09, 0.11), rotation: facing },
    { ...cylinder(0.25 * radius, 0.17), rotation: facing },
    ...Array.from({ length: teeth }, (_, i) => {
      const angle = (FULL_TURN * i) / teeth;
      const reach = radius - 0.015;
      return { ...TOOTH, position: [reach * cos(angle), reach * sin(angle), 0], rotation: turnAboutZ(angle) };
    }),
  ];
  const phase = driver ? meshingPhase(driver, position, teeth) : 0;
  const body = addBody(world, shapes, { position, rotation: turnAboutZ(phase), color });
  const axle = world.createJoint({ type: 'revolute', bodyA: frame, bodyB: body, axis: [0, 0, 1], enableMotor: true });
  if (driver) world.createJoint({ type: 'gear', bodyA: driver.body, bodyB: body, ratio: teeth / driver.teeth });
  return { body, axle, position, teeth, phase };
}

/**
 * The phase that puts a gear's gaps against its driver's teeth.
 * @param {Gear} driver
 * @param {number[]} position
 * @param {number} teeth
 */
function meshingPhase(driver, [x, y], teeth) {
  const bearing = atan2(y - driver.position[1], x - driver.position[0]);
  return bearing + Math.PI + ((bearing - driver.phase) * driver.teeth + Math.PI) / teeth;
}
