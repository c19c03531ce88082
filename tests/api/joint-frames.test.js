// Anchors and axes in the world, and the readings that are measured in the frames that they make.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, quatBetween, quatFromAxisAngle, quatMultiply, rotateVector } from 'cairn-physics';
import { addBody, assertNear, createRandom, createSpace, createWorld, DT, GRAVITY } from './support.js';
import { JOINT_TYPES, SECOND, step } from './support.js';

await init();

const [X, Y, Z] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

const randomVector = (random) => [random(-2, 2), random(-2, 2), random(-2, 2)];
const unit = (vector) => vector.map((component) => component / Math.hypot(...vector));

function addPair(world, random, x = 0) {
  const [bodyA, bodyB] = [0, 1].map(() => {
    const position = randomVector(random);
    position[0] += x;
    return addBody(world, { position, rotation: quatFromAxisAngle(randomVector(random), random(-3, 3)) });
  });
  return { bodyA, bodyB };
}

/** Each frame's origin and one of its axes, in the world. */
function framesOf(joint, axis) {
  const sides = [
    [joint.getBodyA(), joint.getLocalFrameA()],
    [joint.getBodyB(), joint.getLocalFrameB()],
  ];
  return sides.map(([body, { position, rotation }]) => ({
    origin: body.getWorldPoint(position),
    axis: rotateVector(quatMultiply(body.getRotation(), rotation), axis),
  }));
}

/** A body of 2 kg that hangs from the world at its own origin. */
function hang(t, options) {
  const world = createWorld(t, { enableSleep: false });
  const body = addBody(world, { mass: 2, rotation: quatFromAxisAngle([1, 2, 3], 1) });
  return { world, body, joint: world.createJoint({ bodyA: world.createBody(), bodyB: body, ...options }) };
}

test('a joint made in any pose, with or without an anchor and an axis, moves nothing', (t) => {
  const random = createRandom(1);
  for (const type of JOINT_TYPES) {
    for (let trial = 0; trial < 8; trial++) {
      const world = createSpace(t);
      const x = trial < 4 ? 0 : 1e7;
      const pair = addPair(world, random, x);
      const anchorName = type === 'gear' || type === 'distance' ? 'anchorA' : 'anchor';
      const anchor = trial & 1 ? [x + 1, 2, -1] : undefined;
      const joint = world.createJoint({
        type,
        ...pair,
        [anchorName]: anchor,
        axis: trial & 2 ? randomVector(random) : undefined,
      });
      const before = world.readPoses(Object.values(pair));
      step(world, 10);
      assertNear(world.readPoses(Object.values(pair)), before, 1e-4);
      assertNear([joint.getLinearSeparation(), joint.getAngularSeparation()], [0, 0]);
      world.destroy();
    }
  }
});

test("the axis is the frames' x where a joint slides and z elsewhere, and the anchor is B's origin unless given", (t) => {
  const random = createRandom(2);
  const world = createSpace(t);
  for (const type of ['motor', 'parallel', 'prismatic', 'revolute', 'spherical', 'weld', 'wheel', 'sixDof']) {
    for (const axis of [randomVector(random), [-1, 0, 0], [0, 0, -1e-20]]) {
      const pair = addPair(world, random);
      const local = type === 'prismatic' || type === 'wheel' ? X : Z;
      for (const frame of framesOf(world.createJoint({ type, ...pair, axis }), local)) {
        assertNear(frame.axis, unit(axis));
        assertNear(frame.origin, pair.bodyB.getPosition());
      }
      for (const frame of framesOf(world.createJoint({ type, ...pair, anchor: { x: 1, y: 2, z: 3 } }), Y)) {
        assertNear(frame.axis, Y);
        assertNear(frame.origin, [1, 2, 3]);
      }
    }
  }
});

test("a wheel's spin axis is its frames' z, whichever way it points", (t) => {
  const random = createRandom(3);
  const world = createSpace(t);
  const turns = [0, 1, 2, 3].map((quarters) => quatFromAxisAngle(X, (quarters * Math.PI) / 2));
  for (let i = 0; i < 20; i++) turns.push(quatFromAxisAngle(randomVector(random), random(-3, 3)));
  for (const turn of turns) {
    const [axis, spinAxis] = [X, Z].map((local) => rotateVector(turn, local));
    const joint = world.createJoint({ type: 'wheel', ...addPair(world, random), axis, spinAxis });
    for (const frame of framesOf(joint, X)) assertNear(frame.axis, axis);
    for (const frame of framesOf(joint, Z)) assertNear(frame.axis, spinAxis);
  }
});

test('a distance joint takes the present distance, however its frames are given', (t) => {
  const world = createSpace(t);
  const pair = { type: 'distance', bodyA: addBody(world), bodyB: addBody(world, { position: [3, 4, 0] }) };
  for (const [options, length] of [
    [{}, 5],
    [{ anchorA: [3, 0, 0] }, 4],
    [{ anchorA: [0, 1, 0], anchorB: [0, 1, 2] }, 2],
    [{ localFrameB: { position: [0, -4, 0] } }, 3],
  ]) {
    const joint = world.createJoint({ ...pair, ...options });
    assertNear([joint.getLength(), joint.getCurrentLength()], [length, length]);
  }
});

test('bevel gears and a rack turn about and slide along their own axes', (t) => {
  const world = createSpace(t);
  const bodyA = world.createBody();
  const [driver, bevel, rack] = [
    [0, 0, 0],
    [2, 0, 2],
    [0, -2, 0],
  ].map((position) => addBody(world, { position }));
  const motor = { enableMotor: true, motorSpeed: 2, maxMotorTorque: 1e6 };
  world.createJoint({ type: 'revolute', bodyA, bodyB: driver, axis: Z, ...motor });
  const axle = world.createJoint({ type: 'revolute', bodyA, bodyB: bevel, axis: X });
  const slide = world.createJoint({ type: 'prismatic', bodyA, bodyB: rack, axis: [-1, 0, 0] });
  world.createJoint({ type: 'gear', bodyA: driver, bodyB: bevel, axisA: Z, axisB: X, ratio: 4 });
  world.createJoint({ type: 'gear', bodyA: driver, bodyB: rack, axisB: [-1, 0, 0], isRack: true, ratio: 0.5 });
  step(world, SECOND);
  assertNear([axle.getSpeed(), slide.getSpeed()], [-0.5, -4], 1e-2);
});

test("a door's motor swings it about the axis as far as its limit", (t) => {
  const limit = { enableLimit: true, lowerAngle: 0, upperAngle: 1.5 };
  const motor = { enableMotor: true, motorSpeed: 2, maxMotorTorque: 100 };
  const { world, body, joint } = hang(t, { type: 'revolute', anchor: [-1, 0, 0], axis: Y, ...limit, ...motor });
  step(world, 2 * SECOND);
  assertNear(joint.getAngle(), 1.5, 5e-3);
  assertNear(body.getPosition(), [Math.cos(1.5) - 1, 0, -Math.sin(1.5)], 1e-2);
});

test('joints report the weight that they bear, and its moment', (t) => {
  const weight = 2 * GRAVITY;
  const lever = { anchor: [-1, 0, 0] };
  const holding = { enableMotor: true, maxMotorTorque: 100 };
  const lift = { enableMotor: true, maxMotorForce: 100, motorSpeed: 1 };
  const drive = { maxForce: 100, targetSpeed: 1 };
  const brake = { enableSpinMotor: true, maxSpinTorque: 100, enableSuspensionLimit: true, axis: Y, spinAxis: Z };
  const steer = { enableSteering: true, steeringHertz: 10, axis: Z };
  const winch = { ...lift, enableSpring: true, anchorA: [0, 1, 0] };
  for (const [options, read, expected] of [
    [{ type: 'weld', ...lever }, (joint) => joint.getConstraintForce([]), [0, weight, 0]],
    [{ type: 'weld', ...lever }, (joint) => joint.getConstraintTorque(), [0, 0, weight]],
    [{ type: 'revolute', ...lever, ...holding }, (joint) => joint.getMotorTorque(), weight],
    [{ type: 'spherical', ...lever, ...holding }, (joint) => joint.getMotorTorque(), [0, 0, weight]],
    [{ type: 'wheel', ...lever, ...brake }, (joint) => joint.getSpinTorque(), weight],
    [{ type: 'wheel', ...lever, ...steer }, (joint) => joint.getSteeringTorque(), weight],
    [{ type: 'distance', ...winch }, (joint) => joint.getMotorForce(), -weight],
    [{ type: 'prismatic', axis: Y, ...lift }, (joint) => [joint.getMotorForce(), joint.getTranslation()], [weight, 3]],
    [
      { type: 'sixDof', axes: { linearY: { mode: 'free', drive } } },
      (joint) => [joint.getDriveForce('linearY'), joint.getPosition('linearY')],
      [weight, 3],
    ],
  ]) {
    const { world, joint } = hang(t, options);
    step(world, 3 * SECOND);
    assertNear(read(joint), expected, 0.05);
  }
});

test('angles and speeds are read about the axes given', (t) => {
  const turned = (options, axis, angle) => {
    const { body, joint } = hang(t, options);
    body.setTransform([0, 0, 0], quatMultiply(quatFromAxisAngle(axis, angle), body.getRotation()));
    body.setAngularVelocity(axis.map((component) => (component * angle) / DT));
    return joint;
  };
  const wheel = { type: 'wheel', axis: Y, spinAxis: X, enableSteering: true };
  assertNear(turned({ type: 'spherical', axis: Y }, X, 0.5).getConeAngle(), 0.5);
  assertNear(turned({ type: 'spherical', axis: Y }, Y, 0.25).getTwistAngle(), 0.25);
  assertNear(turned(wheel, Y, 0.25).getSteeringAngle(), 0.25);
  assertNear(turned(wheel, X, 0.25).getSpinSpeed(), 15, 1e-4);
});

test("a body's local frame and the turn between two directions undo what they are given", (t) => {
  const { bodyA } = addPair(createSpace(t), createRandom(4));
  const rotation = quatBetween([0, 0, 2], [3, 0, 4]);
  assertNear(rotation, quatFromAxisAngle(Y, Math.atan2(3, 4)));
  const local = bodyA.getLocalFrame({ position: [1, 2, 3], rotation });
  assertNear(bodyA.getWorldPoint(local.position), [1, 2, 3]);
  assertNear(bodyA.getWorldVector(rotateVector(local.rotation, Z)), [0.6, 0, 0.8]);
  assert.equal(bodyA.getLocalFrame({ position: [0, 0, 0] }, local), local);
});
