// What each of a body's options and methods does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init } from 'cairn-physics';
import { addBody, addRestingCube, assertNear, BALL, createSpace, createWorld, CUBE, DT } from './support.js';
import { GRAVITY, SECOND, step, stepUntilAsleep } from './support.js';

await init();

const QUARTER_TURN_Z = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
const CUBE_MASS = 1000;
const CUBE_INERTIA = CUBE_MASS / 6;
const diagonal = (x, y, z) => [x, 0, 0, 0, y, 0, 0, 0, z];

/** By option: its default, another value, its setter and its getter. */
const PROPERTIES = {
  type: ['static', 'kinematic', 'setType', 'getType'],
  linearDamping: [0, 0.25, 'setLinearDamping', 'getLinearDamping'],
  angularDamping: [0, 0.5, 'setAngularDamping', 'getAngularDamping'],
  gravityScale: [1, -2, 'setGravityScale', 'getGravityScale'],
  sleepThreshold: [Math.fround(0.05), 0.75, 'setSleepThreshold', 'getSleepThreshold'],
  enableSleep: [true, false, 'enableSleep', 'isSleepEnabled'],
  isBullet: [false, true, 'setBullet', 'isBullet'],
  allowFastRotation: [false, true, 'allowFastRotation', 'isFastRotationAllowed'],
  name: ['', '\ufeff<b>crâte</b> 📦 %s', 'setName', 'getName'],
  userId: [0, 2n ** 64n - 1n, 'setUserId', 'getUserId'],
  userData: [undefined, { kind: 'crate' }, 'setUserData', 'getUserData'],
};

for (const [option, [initial, value, setter, getter]] of Object.entries(PROPERTIES)) {
  test(`${option} is set by its option and by ${setter}(), and changes nothing else`, (t) => {
    const world = createWorld(t);
    const changed = world.createBody();
    assert.equal(changed[getter](), initial);
    changed[setter](value);
    for (const body of [changed, world.createBody({ [option]: value })]) {
      for (const [other, [otherInitial, , , otherGetter]] of Object.entries(PROPERTIES)) {
        assert.equal(body[otherGetter](), other === option ? value : otherInitial);
      }
    }
  });
}

test('a body is found by its id until it is destroyed, and its slot gets a new id', (t) => {
  const world = createWorld(t);
  const body = addBody(world, { userData: 'mine' });
  const [shape] = body.getShapes();
  assert.ok(Number.isSafeInteger(body.id) && body.id > 0);
  assert.equal(world.getBody(body.id), body);
  assert.equal(world.getShape(shape.id), shape);
  assert.equal(body.getWorld(), world);

  body.destroy();
  const next = world.createBody();
  assert.deepEqual([body.isValid(), shape.isValid(), next.isValid()], [false, false, true]);
  assert.notEqual(next.id, body.id);
  assert.equal(world.getBody(body.id), null);
  assert.equal(world.getShape(shape.id), null);
  assert.equal(body.userData, 'mine');
});

test('vectors go in as arrays, typed arrays or objects, and positions keep double precision', (t) => {
  const world = createWorld(t);
  const far = { x: 1e7 + 0.001, y: 2, z: 3 };
  for (const position of [far, Object.values(far), Float64Array.from(Object.values(far))]) {
    assert.deepEqual(world.createBody({ position }).getPosition(), far);
  }
});

test('a getter fills and returns `out`, be it an object or an array', (t) => {
  const body = addBody(createWorld(t), { position: [1, 2, 3], rotation: QUARTER_TURN_Z });
  for (const out of [{ x: 0, y: 0, z: 0 }, [], new Float32Array(3)]) {
    assert.equal(body.getPosition(out), out);
    assertNear(out, [1, 2, 3]);
  }
  const out = Object.freeze({ position: { x: 0, y: 0, z: 0 }, rotation: new Float64Array(4) });
  assert.equal(body.getTransform(out), out);
  assertNear(out.position, [1, 2, 3]);
  assertNear(out.rotation, QUARTER_TURN_Z);
  assert.notEqual(body.getPosition(), body.getPosition());
});

test('a vector whose components call the engine does not disturb the call that reads it', (t) => {
  const world = createSpace(t);
  const [leader, follower] = [addBody(world, { linearVelocity: [1, 2, 3] }), addBody(world, {})];
  follower.setLinearVelocity(new Proxy({}, { get: (_, axis) => 2 * leader.getLinearVelocity()[axis] }));
  assertNear(follower.getLinearVelocity(), [2, 4, 6]);
  assertNear(leader.getLinearVelocity(), [1, 2, 3]);
});

test('points and vectors convert between a body and the world', (t) => {
  const body = addBody(createSpace(t), {}, { type: 'box', halfExtents: [1, 2, 3], position: [1, 0, 0] });
  body.setTransform([10, 0, 0], QUARTER_TURN_Z);
  assertNear(body.getRotation(), QUARTER_TURN_Z);
  assertNear(body.getWorldPoint([2, 0, 0]), [10, 2, 0]);
  assertNear(body.getLocalPoint([10, 2, 0]), [2, 0, 0]);
  assertNear(body.getWorldVector([2, 0, 0]), [0, 2, 0]);
  assertNear(body.getLocalVector([0, 2, 0]), [2, 0, 0]);
  assertNear(body.getLocalCenter(), [1, 0, 0]);
  assertNear(body.getWorldCenter(), [10, 1, 0]);
  assertNear(body.computeAabb().lower, [8, 0, -3]);
  assertNear(body.computeAabb().upper, [12, 2, 3]);

  body.setLinearVelocity([0, 0, 5]);
  body.setAngularVelocity([0, 0, 2]);
  assertNear(body.getWorldPointVelocity([11, 1, 0]), [0, 2, 5]);

  body.setTransform([0, 1, 0]);
  assertNear(body.getTransform().position, [0, 1, 0]);
  assertNear(body.getTransform().rotation, QUARTER_TURN_Z);
});

/** By method: its arguments, and the momentum and angular momentum that they give. */
// prettier-ignore
const PUSHES = {
  applyForce: [[[0, 0, 600], [1, 0, 0]], [0, 0, 600 * DT], [0, -600 * DT, 0]],
  applyForceToCenter: [[[600, 0, 0]], [600 * DT, 0, 0], [0, 0, 0]],
  applyTorque: [[[0, 600, 0]], [0, 0, 0], [0, 600 * DT, 0]],
  applyLinearImpulse: [[[0, 0, 10], [1, 0, 0]], [0, 0, 10], [0, -10, 0]],
  applyLinearImpulseToCenter: [[[10, 0, 0]], [10, 0, 0], [0, 0, 0]],
  applyAngularImpulse: [[[0, 10, 0]], [0, 0, 0], [0, 10, 0]],
};

for (const [method, [args, momentum, angularMomentum]] of Object.entries(PUSHES)) {
  test(`${method} gives a cube its momentum once, and wakes it unless told not to`, (t) => {
    const world = createSpace(t);
    const cube = addBody(world, { isAwake: false });
    cube[method](...args, false);
    assert.equal(cube.isAwake(), false);
    cube[method](...args);
    step(world, 2);
    assertNear(
      cube.getLinearVelocity(),
      momentum.map((value) => value / CUBE_MASS),
    );
    assertNear(
      cube.getAngularVelocity(),
      angularMomentum.map((value) => value / CUBE_INERTIA),
    );
  });
}

test('a kinematic body reaches its target transform in the time given', (t) => {
  const world = createWorld(t);
  const body = addBody(world, { type: 'kinematic' });
  body.setTargetTransform({ position: [1, 2, 3], rotation: QUARTER_TURN_Z }, 0.5);
  step(world, SECOND / 2);
  assertNear(body.getPosition(), [1, 2, 3], 1e-4);
  assertNear(body.getRotation(), QUARTER_TURN_Z, 1e-3);
});

test('mass and inertia can be set apart or together, and taken from the shapes again', (t) => {
  const cube = addBody(createSpace(t), {});
  cube.setMass(6);
  assertNear(cube.getLocalRotationalInertia(), diagonal(1, 1, 1));
  cube.setLocalRotationalInertia(diagonal(2, 3, 4));
  assertNear(cube.getMass(), 6);
  assertNear(cube.getLocalRotationalInertia(), diagonal(2, 3, 4));

  const data = { mass: 2, center: { x: 0, y: 0.25, z: 0 }, inertia: diagonal(5, 6, 7) };
  cube.setMassData(data);
  assert.deepEqual(cube.getMassData(), data);
  cube.applyMassFromShapes();
  assertNear(cube.getMass(), CUBE_MASS, 1e-3);
  assertNear(cube.getLocalCenter(), [0, 0, 0]);
});

test('damping and the gravity scale act on the motion', (t) => {
  const world = createWorld(t);
  const damped = addBody(world, { gravityScale: 0, linearVelocity: [1, 0, 0], angularVelocity: [0, 1, 0] }, BALL);
  damped.setLinearDamping(1);
  damped.setAngularDamping(2);
  const balloon = addBody(world, { position: [5, 0, 0], gravityScale: -0.5 });
  step(world, SECOND);
  assertNear(damped.getLinearVelocity(), [Math.exp(-1), 0, 0], 0.002);
  assertNear(damped.getAngularVelocity(), [0, Math.exp(-2), 0], 0.002);
  assertNear(balloon.getLinearVelocity(), [0, GRAVITY / 2, 0], 1e-3);
});

test('each motion lock stops its own axis, and setting locks frees the others', (t) => {
  const world = createSpace(t);
  const locks = ['linearX', 'linearY', 'linearZ', 'angularX', 'angularY', 'angularZ'];
  const body = addBody(world, { motionLocks: { angularZ: true } }, BALL);
  assert.equal(body.getMotionLocks().angularZ, true);
  for (const lock of locks) {
    body.setMotionLocks({ [lock]: true });
    assert.deepEqual(body.getMotionLocks(), Object.fromEntries(locks.map((each) => [each, each === lock])));
    body.setLinearVelocity([1, 1, 1]);
    body.setAngularVelocity([1, 1, 1]);
    step(world, 1);
    const velocities = [...body.getLinearVelocity([]), ...body.getAngularVelocity([])];
    assertNear(
      velocities,
      locks.map((each) => (each === lock ? 0 : 1)),
      1e-4,
    );
  }
});

test('a disabled or static body stays put, and falls once enabled or made dynamic', (t) => {
  const world = createWorld(t);
  const hidden = addBody(world, { isEnabled: false });
  const fixed = addBody(world, { type: 'static', position: [5, 0, 0] });
  step(world, 10);
  assert.deepEqual([hidden.isEnabled(), hidden.getPosition().y, fixed.getPosition().y], [false, 0, 0]);
  assert.equal(world.castRay([0, 5, 0], [0, -10, 0]), null);

  hidden.enable();
  fixed.setType('dynamic');
  step(world, SECOND);
  assert.equal(hidden.isEnabled(), true);
  for (const body of [hidden, fixed]) assertNear(body.getLinearVelocity().y, -GRAVITY, 1e-3);
});

test('a body sleeps on request, and never by itself with sleep turned off', (t) => {
  const { world, cube } = addRestingCube(t);
  cube.setAwake(false);
  assert.equal(cube.isAwake(), false);
  cube.enableSleep(false);
  assert.equal(stepUntilAsleep(world, 2 * SECOND), Infinity);
  cube.enableSleep(true);
  assert.ok(stepUntilAsleep(world) <= SECOND);
});

test('a bullet stops at a thin moving plate', (t) => {
  const world = createSpace(t);
  addBody(world, { position: [10, 0, 0] }, { ...CUBE, halfExtents: [0.02, 2, 2] });
  const bullet = addBody(world, { isBullet: true, linearVelocity: [350, 0, 0] }, { ...BALL, radius: 0.05 });
  step(world, 6);
  assert.ok(bullet.getPosition().x < 11);
});

test('rotation is capped at 45 degrees a step unless fast rotation is allowed', (t) => {
  const world = createSpace(t);
  const spin = [0, 100, 0];
  const capped = addBody(world, { angularVelocity: spin }, BALL);
  const wheel = addBody(world, { angularVelocity: spin, position: [5, 0, 0], allowFastRotation: true }, BALL);
  step(world, 1);
  assertNear(capped.getAngularVelocity().y, Math.PI / 4 / DT, 0.01);
  assertNear(wheel.getAngularVelocity(), spin, 0.01);
});

test("a resting cube's contact carries its weight on four corners", (t) => {
  const { world, ground, cube } = addRestingCube(t, { enableSleep: false });
  assert.deepEqual(cube.getContactData(), []);
  step(world, SECOND);
  const [{ shapeA, shapeB, normal, points }, ...others] = cube.getContactData();
  assert.equal(others.length, 0);
  assert.ok([shapeA, shapeB].includes(ground.getShapes()[0]) && [shapeA, shapeB].includes(cube.getShapes()[0]));
  assertNear(normal, [0, shapeA.getBody() === ground ? 1 : -1, 0], 1e-3);
  assert.equal(points.length, 4);
  for (const { point, separation, normalImpulse } of points) {
    assertNear(Object.values(point).map(Math.abs), [0.5, 0, 0.5], 0.01);
    assertNear(separation, 0, 0.005);
    assertNear(normalImpulse, (CUBE_MASS * GRAVITY * DT) / 4, 1);
  }
});
