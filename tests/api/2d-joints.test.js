// The six kinds of 2D joint, in pixels so that every unit is put to the test.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { add, createPlane } from './2d-support.js';
import { assertNear, assertRefused, SECOND, step } from './support.js';

/** px/s^2, and the weight of a kilogram. */
const G = 1000;

/** A body of 1 kg and 100 pixels a side, joined to the ground. */
function rig(t, options, position = [0, 0], gravity = [0, -G]) {
  const world = createPlane(t, { unitsPerMeter: 100, gravity, enableSleep: false });
  const body = add(world, { type: 'box', halfExtents: [50, 50] }, position);
  return { world, body, joint: world.createJoint({ bodyA: world.createBody(), bodyB: body, ...options }) };
}

/** How far a weight stretches a spring of this frequency. */
const sag = (hertz) => G / (2 * Math.PI * hertz) ** 2;

test('a distance joint is a rod, a spring, a rope and a winch', (t) => {
  const { world, body, joint } = rig(t, { type: 'distance' }, [0, -200]);
  step(world, SECOND);
  assertNear([joint.getLength(), joint.getCurrentLength()], [200, 200], 0.1);
  assertNear(joint.getConstraintForce(), [0, G], 2);
  joint.enableSpring(true);
  joint.setSpringHertz(1);
  joint.setSpringDampingRatio(1);
  step(world, 3 * SECOND);
  assertNear(body.getPosition().y, -200 - sag(1), 0.3);
  joint.setSpringHertz(0);
  joint.setLengthRange(0, 300);
  joint.enableLimit(true);
  step(world, SECOND);
  assertNear(joint.getCurrentLength(), 300, 0.3);
  joint.enableMotor(true);
  joint.setMaxMotorForce(2 * G);
  joint.setMotorSpeed(-50);
  step(world, SECOND);
  assertNear([body.getLinearVelocity().y, joint.getMotorForce()], [50, -G], 2);
});

test('a revolute joint swings, stops at its limit, and is turned by its motor and its spring', (t) => {
  const { world, body, joint } = rig(
    t,
    { type: 'revolute', anchor: [0, 0], enableLimit: true, lowerAngle: -0.5, upperAngle: 9 },
    [100, 0],
  );
  step(world, SECOND);
  assertNear([joint.getAngle(), body.getAngle()], [-0.5, -0.5], 0.01);
  assertNear(joint.getConstraintTorque(), G * 100 * Math.cos(0.5), 500);
  joint.enableMotor(true);
  joint.setMotorSpeed(0.5);
  joint.setMaxMotorTorque(0.8 * G * 100);
  step(world, SECOND);
  assertNear(joint.getAngle(), -0.5, 0.01);
  joint.setMaxMotorTorque(3 * G * 100);
  step(world, SECOND);
  assertNear([joint.getSpeed(), joint.getMotorTorque() / (G * 100)], [0.5, 1], 0.02);
  const sprung = rig(t, { type: 'revolute', enableSpring: true, hertz: 2, dampingRatio: 1, targetAngle: 1 });
  step(sprung.world, 2 * SECOND);
  assertNear(sprung.body.getAngle(), 1, 0.002);
});

test('a prismatic joint slides along any axis, with a motor, a limit and a spring', (t) => {
  for (const axis of [
    [-1, 0],
    [3, 4],
  ]) {
    const motor = {
      enableMotor: true,
      motorSpeed: 100,
      maxMotorForce: 9 * G,
      enableLimit: true,
      upperTranslation: 150,
    };
    const { world, body, joint } = rig(t, { type: 'prismatic', axis, ...motor });
    step(world, SECOND);
    assertNear([joint.getSpeed(), joint.getTranslation()], [100, 100], 1);
    step(world, SECOND);
    assertNear(
      body.getPosition(),
      axis.map((part) => (150 * part) / Math.hypot(...axis)),
      0.3,
    );
  }
  const { world, joint } = rig(t, {
    type: 'prismatic',
    axis: [0, 1],
    enableSpring: true,
    hertz: 1,
    dampingRatio: 1,
    targetTranslation: 70,
  });
  step(world, 3 * SECOND);
  assertNear(joint.getTranslation(), 70 - sag(1), 0.3);
});

test('a weld holds rigidly or by springs, and can break', (t) => {
  const rigid = rig(t, { type: 'weld', anchor: [50, 0] }, [100, 0]);
  const soft = rig(t, { type: 'weld', linearHertz: 1, linearDampingRatio: 1 });
  const weak = rig(t, { type: 'weld', forceThreshold: 0.9 * G, isBreakable: true });
  const events = [];
  weak.joint.on('jointThreshold', (event) => events.push(event));
  for (const { world } of [rigid, soft, weak]) step(world, 3 * SECOND);
  assertNear([...rigid.body.getPosition([]), rigid.body.getAngle()], [100, 0, 0], 0.2);
  assertNear(soft.body.getPosition().y, -sag(1), 0.3);
  assert.deepEqual([events.length, events[0].joint === weak.joint, weak.joint.isValid()], [1, true, false]);
  assertNear([events[0].force.y, events[0].torque], [G, 0], 0.1 * G);
});

test('a wheel joint has a suspension along y, a limit and a motor', (t) => {
  const { world, body, joint } = rig(t, { type: 'wheel', enableSpinMotor: true, spinSpeed: 4, maxSpinTorque: 1e5 });
  step(world, 3 * SECOND);
  assertNear(body.getPosition(), [0, -sag(1)], 0.3);
  assertNear([joint.getSpinSpeed(), body.getAngularVelocity()], [4, 4], 1e-3);
  joint.setSuspensionLimits(-10, 10);
  joint.enableSuspensionLimit(true);
  step(world, SECOND);
  assertNear(joint.getTranslation(), -10, 0.3);
});

test('a motor joint pulls toward a pose within its budget, and drives at a velocity', (t) => {
  const springs = { linearHertz: 2, linearDampingRatio: 1, angularHertz: 2, angularDampingRatio: 1 };
  const { world, body, joint } = rig(t, { type: 'motor', localFrameA: { position: [80, 0], angle: 1 }, ...springs });
  step(world, 2 * SECOND);
  assertNear([...body.getPosition([]), 100 * body.getAngle()], [80, -sag(2), 100], 0.3);
  joint.setMaxSpringForce(G / 2);
  step(world, SECOND);
  assertNear(body.getLinearVelocity().y, -G / 2, 5);
  const driven = rig(t, {
    type: 'motor',
    linearVelocity: [30, 0],
    maxVelocityForce: 9 * G,
    angularVelocity: 2,
    maxVelocityTorque: 1e6,
  });
  step(driven.world, SECOND);
  assertNear([...driven.body.getLinearVelocity([]), driven.body.getAngularVelocity()], [30, 0, 2], 0.1);
});

test('a joint is found from its bodies, goes with them, and refuses what only space has', (t) => {
  const { world, body, joint } = rig(t, { type: 'filter' });
  assert.ok(body.getJoints()[0] === joint && world.getJoint(joint.id) === joint && joint.getBodyB() === body);
  const bodies = { bodyA: joint.getBodyA(), bodyB: body };
  assertRefused(
    () => world.createJoint({ type: 'spherical', ...bodies }),
    'invalid-argument',
    /type must be one of 'distance'/,
  );
  assertRefused(
    () => world.createJoint({ type: 'wheel', enableSteering: true, ...bodies }),
    'invalid-argument',
    /unknown option/,
  );
  assertRefused(
    () => world.createJoint({ type: 'prismatic', axis: [0, 0], ...bodies }),
    'invalid-argument',
    /^createJoint: axis must/,
  );
  body.destroy();
  assert.equal(joint.isValid(), false);
  assertRefused(
    () => world.createJoint({ type: 'wheel', ...bodies }),
    'stale-handle',
    /^createJoint: bodyB has been destroyed/,
  );
});
