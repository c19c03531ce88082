// A small exhibit for each kind of joint. Each is built on a plinth, and may return a script.
import { atan2, cos, sin } from 'cairn-physics';
import { addGear } from './gears.js';
import { addBody, box, BRIGHT_COLORS, capsule, cone, cylinder, sphere } from './parts.js';
import { turnAboutX, turnAboutZ } from './parts.js';

/**
 * @typedef {import('cairn-physics').ShapeOptions} ShapeOptions
 *
 * @typedef {object} Plinth
 * @property {import('cairn-physics').World} world
 * @property {(x: number, y: number, z?: number) => number[]} at the place that far from the middle of its top
 * @property {(shapes: ShapeOptions[], position: number[]) => import('cairn-physics').Body} addStand a static body
 *
 * @typedef {(plinth: Plinth) => ((step: number) => void) | void} Exhibit
 */

const [RED, ORANGE, YELLOW, GREEN, BLUE, VIOLET] = BRIGHT_COLORS;
const Y = [0, 1, 0];
const Z = [0, 0, 1];
const GALLOWS_HEIGHT = 2.6;

/**
 * A beam on two posts, with its origin in the middle of the beam.
 * @param {Plinth} plinth
 */
function addGallows({ at, addStand }) {
  const post = box(0.06, GALLOWS_HEIGHT / 2, 0.06);
  const posts = [-1.3, 1.3].map((x) => ({ ...post, position: [x, -GALLOWS_HEIGHT / 2, 0] }));
  return addStand([box(1.36, 0.06, 0.08), ...posts], at(0, GALLOWS_HEIGHT));
}

/**
 * A post with its origin at the top.
 * @param {Plinth} plinth
 * @param {number} height
 */
function addPost({ at, addStand }, height, x = 0, z = 0) {
  return addStand([{ ...box(0.1, height / 2, 0.1), position: [0, -height / 2, 0] }], at(x, height, z));
}

/**
 * A rod, a spring, and a rope on a winch.
 * @type {Exhibit}
 */
function distance(plinth) {
  const { world, at } = plinth;
  const bodyA = addGallows(plinth);
  /** @type {(x: number, color: number, options: Partial<import('cairn-physics').JointOptions<'distance'>>) => any} */
  const hang = (x, color, options) => {
    const bodyB = addBody(world, sphere(0.26), { position: at(x, 1.5, 0.7), color });
    return world.createJoint({ type: 'distance', bodyA, bodyB, anchorA: at(x, GALLOWS_HEIGHT), ...options });
  };
  hang(-0.75, RED, {});
  hang(0, ORANGE, { enableSpring: true, hertz: 0.9, length: 1 });
  const rope = { enableSpring: true, enableLimit: true, minLength: 0.6, maxLength: 2 };
  const winch = hang(0.75, YELLOW, { ...rope, enableMotor: true, maxMotorForce: 3000 });
  return (step) => {
    if (step % 120 === 0) winch.setMotorSpeed(step % 240 === 0 ? 0.8 : -0.8);
  };
}

/**
 * A cube that a spring leads round a loop, while a motor spins it.
 * @type {Exhibit}
 */
function motor(plinth) {
  const { world, at } = plinth;
  const bodyA = plinth.addStand([cylinder(0.3, 0.05)], at(0, 0.05));
  const bodyB = addBody(world, box(0.35, 0.35, 0.35), { position: at(0, 1.5), rotation: turnAboutZ(0.6), color: BLUE });
  const joint = world.createJoint({
    type: 'motor',
    bodyA,
    bodyB,
    linearHertz: 2,
    linearDampingRatio: 0.7,
    maxSpringForce: 20000,
    angularVelocity: [0.5, 2, 0],
    maxVelocityTorque: 200,
  });
  return (step) => joint.setLocalFrameA({ position: [0.9 * sin(0.03 * step), 1.5 + 0.5 * sin(0.06 * step), 0] });
}

/**
 * Two bouncing balls, of which one ignores a shelf.
 * @type {Exhibit}
 */
function filter(plinth) {
  const { world, at } = plinth;
  const legs = [-1.15, 1.15].map((x) => ({ ...box(0.05, 0.5, 0.5), position: [x, -0.5, 0] }));
  const shelf = plinth.addStand([box(1.2, 0.05, 0.5), ...legs], at(0, 1));
  const balls = [-0.5, 0.5].map((x, i) =>
    addBody(world, { ...sphere(0.28), restitution: 0.9 }, { position: at(x, 2.5), color: [GREEN, VIOLET][i] }),
  );
  world.createJoint({ type: 'filter', bodyA: shelf, bodyB: balls[1] });
  return (step) => {
    if (step % 240 === 239) for (const ball of balls) ball.setLinearVelocity([0, 5.5, 0]);
  };
}

/**
 * A skittle that is pushed over, and stands up again.
 * @type {Exhibit}
 */
function parallel(plinth) {
  const { world, at } = plinth;
  const bodyA = plinth.addStand([cylinder(1.1, 0.03)], at(0, 0.03));
  const shapes = [
    sphere(0.45),
    { ...cone(0.36, 0.55), position: [0, 0.8, 0] },
    { ...sphere(0.2), position: [0, 1.4, 0] },
  ];
  const bodyB = addBody(world, shapes, { position: at(0, 0.51), color: RED });
  const spring = { hertz: 1.2, dampingRatio: 0.08, maxTorque: 20000 };
  world.createJoint({ type: 'parallel', bodyA, bodyB, axis: Y, ...spring, collideConnected: true });
  return (step) => {
    if (step % 150 !== 0) return;
    // Rolling, and toward the middle, so that it never works its way off the plinth.
    const { x, z } = bodyA.getLocalPoint(bodyB.getPosition());
    const bearing = atan2(z, x) + 0.5;
    bodyB.setAngularVelocity([-3 * sin(bearing), 0, 3 * cos(bearing)]);
    bodyB.setLinearVelocity([-2 * cos(bearing), 0, -2 * sin(bearing)]);
  };
}

/**
 * A lift that runs between its stops with a crate on it.
 * @type {Exhibit}
 */
function prismatic(plinth) {
  const { world, at } = plinth;
  const bodyA = addPost(plinth, 2.6, 0, -0.7);
  const bodyB = addBody(world, box(0.7, 0.07, 0.6), { position: at(0, 0.3), color: GREEN });
  addBody(world, { ...box(0.25, 0.25, 0.25), density: 300 }, { position: at(0.3, 0.62, 0.1), color: YELLOW });
  const limit = { enableLimit: true, upperTranslation: 1.7 };
  const joint = world.createJoint({ type: 'prismatic', bodyA, bodyB, axis: Y, ...limit, maxMotorForce: 6000 });
  joint.enableMotor(true);
  return (step) => {
    if (step % 110 === 0) joint.setMotorSpeed(step % 220 === 0 ? 1.2 : -1.2);
  };
}

/**
 * An arm driven through three quarters of a turn, with a forearm on a spring.
 * @type {Exhibit}
 */
function revolute(plinth) {
  const { world, at } = plinth;
  const post = addPost(plinth, 1.7, 0, -0.2);
  const arm = addBody(world, box(0.55, 0.12, 0.08), { position: at(0.4, 1.6), color: ORANGE });
  const forearm = addBody(world, box(0.4, 0.09, 0.08), { position: at(1.1, 1.6, 0.17), color: YELLOW });
  const hinge = { type: /** @type {const} */ ('revolute'), axis: Z };
  const drive = { enableLimit: true, upperAngle: 1.5 * Math.PI, enableMotor: true, maxMotorTorque: 2000 };
  const shoulder = world.createJoint({ ...hinge, bodyA: post, bodyB: arm, anchor: at(0, 1.6), ...drive });
  const spring = { enableSpring: true, hertz: 2, dampingRatio: 0.1 };
  world.createJoint({ ...hinge, bodyA: arm, bodyB: forearm, anchor: at(0.8, 1.6), ...spring });
  return (step) => {
    if (step % 140 === 0) shoulder.setMotorSpeed(step % 280 === 0 ? 2.5 : -2.5);
  };
}

/**
 * A chain whose links keep within cones, stirred by a motor at the top.
 * @type {Exhibit}
 */
function spherical(plinth) {
  const { world, at } = plinth;
  let bodyA = addGallows(plinth);
  const joints = [VIOLET, BLUE, GREEN].map((color, i) => {
    const top = GALLOWS_HEIGHT - 0.1 - 0.62 * i;
    const bodyB = addBody(world, capsule(0.14, 0.17), { position: at(0, top - 0.31), color });
    const joint = world.createJoint({
      type: 'spherical',
      bodyA,
      bodyB,
      anchor: at(0, top),
      axis: [0, -1, 0],
      enableConeLimit: true,
      coneAngle: 0.4,
      coneAngleY: i === 0 ? 0.25 : 0,
      enableTwistLimit: true,
      lowerTwistAngle: -0.3,
      upperTwistAngle: 0.3,
      enableMotor: i === 0,
      maxMotorTorque: 400,
      enableSpring: i === 2,
      hertz: 1,
      dampingRatio: 0.5,
    });
    bodyA = bodyB;
    return joint;
  });
  return (step) => joints[0].setMotorVelocity([1.5 * cos(0.05 * step), 1.5 * sin(0.05 * step), sin(0.02 * step)]);
}

/**
 * A springboard of soft welds. A weight is welded to it rigidly, let go and put back.
 * @type {Exhibit}
 */
function weld(plinth) {
  const { world, at } = plinth;
  let tip = addPost(plinth, 1.8, -1.3);
  for (const x of [-0.9, -0.3, 0.3, 0.9]) {
    const bodyB = addBody(world, box(0.29, 0.06, 0.3), { position: at(x, 1.7), color: BLUE });
    const spring = { angularHertz: 28, angularDampingRatio: 0.3 };
    world.createJoint({ type: 'weld', bodyA: tip, bodyB, anchor: at(x - 0.3, 1.7), ...spring });
    tip = bodyB;
  }
  const weight = addBody(world, box(0.18, 0.18, 0.18), { color: RED, isEnabled: false });
  return (step) => {
    if (step % 180 === 100) weight.getJoints()[0]?.destroy();
    if (step % 180 !== 0) return;
    weight.setTransform(tip.getWorldPoint([0.05, -0.25, 0]), tip.getRotation());
    weight.enable();
    world.createJoint({ type: 'weld', bodyA: tip, bodyB: weight });
  };
}

/**
 * A wheel that spins, steers and bounces.
 * @type {Exhibit}
 */
function wheel(plinth) {
  const { world, at } = plinth;
  const bodyA = addGallows(plinth);
  const place = { position: at(0, 1.5), rotation: turnAboutX(Math.PI / 2) };
  const bodyB = addBody(world, cylinder(0.6, 0.14), { ...place, color: VIOLET });
  for (const spoke of [box(0.5, 0.18, 0.06), box(0.06, 0.18, 0.5)]) bodyB.addShape({ ...spoke, customColor: BLUE });
  const joint = world.createJoint({
    type: 'wheel',
    bodyA,
    bodyB,
    axis: Y,
    spinAxis: Z,
    suspensionDampingRatio: 0.05,
    enableSuspensionLimit: true,
    lowerSuspensionLimit: -0.7,
    upperSuspensionLimit: 0.3,
    enableSpinMotor: true,
    spinSpeed: 3,
    maxSpinTorque: 300,
    enableSteering: true,
    steeringHertz: 3,
    enableSteeringLimit: true,
    lowerSteeringLimit: -0.6,
    upperSteeringLimit: 0.6,
  });
  return (step) => {
    joint.setTargetSteeringAngle(0.8 * sin(0.025 * step));
    if (step % 200 === 199) bodyB.setLinearVelocity([0, -3.5, 0]);
  };
}

/**
 * A platform that rises on a drive, drifts within a circle, and tilts within a cone.
 * @type {Exhibit}
 */
function sixDof(plinth) {
  const { world, at } = plinth;
  const bodyA = plinth.addStand([cone(0.35, 0.25)], at(0, 0.25));
  const shapes = [cylinder(0.75, 0.06), { ...box(0.3, 0.12, 0.1), position: [0.35, 0.15, 0] }];
  const bodyB = addBody(world, shapes, { position: at(0, 1.3), linearVelocity: [2, 0, 1], color: GREEN });
  const sprung = { mode: /** @type {const} */ ('free'), hertz: 0.5 };
  const drive = { maxForce: 20000, stiffness: 80, damping: 8, isAcceleration: true };
  const joint = world.createJoint({
    type: 'sixDof',
    bodyA,
    bodyB,
    axes: {
      linearX: sprung,
      linearY: { mode: 'limited', limit: { lower: -0.3, upper: 0.8 }, drive },
      linearZ: { ...sprung, hertz: 0.7 },
      angularX: sprung,
      angularY: { mode: 'free', drive: { maxForce: 200, targetSpeed: 1 } },
      angularZ: sprung,
    },
    distanceLimit: { limit: { upper: 0.5 }, x: true, z: true },
    coneLimit: { limit: { upper: 0.35 }, x: true, z: true },
  });
  return (step) => {
    joint.setAxis('linearY', { drive: { targetPosition: 0.3 + 0.7 * sin(0.035 * step) } });
    if (step % 120 === 60) bodyB.applyLinearImpulse([150, 0, -200], bodyB.getWorldPoint([0, 0.4, 0]));
  };
}

/**
 * A pinion that drives a wheel of twice its teeth.
 * @type {Exhibit}
 */
function gear(plinth) {
  const { world, at } = plinth;
  const pinion = addGear(world, addPost(plinth, 1.4, -0.8, -0.25), {
    position: at(-0.8, 1.3),
    teeth: 8,
    color: YELLOW,
  });
  const large = addGear(
    world,
    addPost(plinth, 1.4, 0.4, -0.25),
    { position: at(0.4, 1.3), teeth: 16, color: ORANGE },
    pinion,
  );
  large.axle.setMaxMotorTorque(20);
  pinion.axle.setMaxMotorTorque(500);
  pinion.axle.setMotorSpeed(2);
}

/** @type {Record<string, Exhibit>[]} By title, in rows from the back. */
export const EXHIBITS = [
  { Distance: distance, Spherical: spherical, Wheel: wheel, Prismatic: prismatic },
  { Revolute: revolute, Weld: weld, Gear: gear },
  { Motor: motor, Filter: filter, Parallel: parallel, 'Six axes': sixDof },
];
