// The setters of 2D objects, in a world of pixels. 2d-faces.test.js holds their getters to the 3D ones.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { add, addFloor, createPlane, NO_GRAVITY } from './2d-support.js';
import { assertNear, DT, SECOND, step } from './support.js';

const PIXELS = { unitsPerMeter: 100 };
const CRATE = { type: 'box', halfExtents: [50, 50] };

const NAMED = { setName: 'crâte', setUserId: 7, setUserData: new Map() };
const SPRING = { setSpringHertz: 3, setSpringDampingRatio: 0.25 };
const SOFTNESS = { setLinearHertz: 2, setLinearDampingRatio: 0.25, setAngularHertz: 3, setAngularDampingRatio: 0.75 };
const JOINT = {
  ...NAMED,
  setBreakable: true,
  setCollideConnected: true,
  setForceThreshold: 50,
  setTorqueThreshold: 625,
  setLocalFrameA: { position: { x: 25, y: 50 }, angle: 0.5 },
  setLocalFrameB: { position: { x: -50, y: 75 }, angle: -1 },
};

/** What each setter is given, and its getter must give back. No two numbers of one object are the same. */
const VALUES = {
  world: { ...NAMED, setHeavyLoadRefinement: 2, setSimd: 'wasm128' },
  body: {
    ...NAMED,
    setLinearDamping: 0.5,
    setAngularDamping: 0.25,
    setAngularVelocity: 3,
    setGravityScale: -2,
    setSleepThreshold: 25,
    setBullet: true,
    setMassData: { mass: 4, center: { x: 50, y: 0 }, inertia: 5000 },
  },
  shape: { ...NAMED, setDensity: 3, setFriction: 0.25, setRestitution: 0.75 },
  distance: { ...JOINT, ...SPRING, setLength: 150, setMotorSpeed: 25, setMaxMotorForce: 75 },
  prismatic: { ...JOINT, ...SPRING, setTargetTranslation: 150, setMotorSpeed: 25, setMaxMotorForce: 75 },
  revolute: { ...JOINT, ...SPRING, setTargetAngle: 0.5, setMotorSpeed: 2, setMaxMotorTorque: 2500 },
  weld: { ...JOINT, ...SOFTNESS },
  wheel: {
    ...JOINT,
    setSuspensionHertz: 3,
    setSuspensionDampingRatio: 0.25,
    setSpinMotorSpeed: 2,
    setMaxSpinTorque: 2500,
  },
  motor: {
    ...JOINT,
    ...SOFTNESS,
    setLinearVelocity: { x: 25, y: -75 },
    setAngularVelocity: 4,
    setMaxVelocityForce: 100,
    setMaxVelocityTorque: 1250,
    setMaxSpringForce: 200,
    setMaxSpringTorque: 2500,
  },
};

function createObject(t, role) {
  const world = createPlane(t, PIXELS);
  const [bodyA, bodyB] = [0, 200].map((x) => add(world, CRATE, [x, 0]));
  const plain = { world, body: bodyA, shape: bodyA.getShapes()[0] };
  return plain[role] ?? world.createJoint({ type: role, bodyA, bodyB });
}

const numbersOf = (value) => (typeof value === 'number' ? [value] : Object.values(value).flatMap(numbersOf));

for (const [role, values] of Object.entries(VALUES)) {
  test(`${role}: each setter reaches its own getter`, (t) => {
    const object = createObject(t, role);
    for (const [setter, value] of Object.entries(values)) object[setter](value);
    for (const [setter, value] of Object.entries(values)) {
      const read = (object[setter.replace('set', 'get')] ?? object[setter.replace('set', 'is')]).call(object);
      if (value.constructor === Object) assertNear(numbersOf(read), numbersOf(value), 1e-3);
      else assert.equal(read, value, setter);
    }
  });
}

test('each setter of several numbers reaches their getters', (t) => {
  for (const [role, setter, getters, values] of [
    ['distance', 'setSpringForceRange', ['getLowerSpringForce', 'getUpperSpringForce'], [-25, 50]],
    ['prismatic', 'setLimits', ['getLowerLimit', 'getUpperLimit'], [-25, 50]],
    ['revolute', 'setLimits', ['getLowerLimit', 'getUpperLimit'], [-0.25, 0.5]],
    ['weld', 'setConstraintTuning', ['getConstraintTuning'], [20, 3]],
    ['world', 'setContactTuning', ['getContactTuning'], [20, 3, 50]],
  ]) {
    const object = createObject(t, role);
    object[setter](...values);
    assert.deepEqual(numbersOf(getters.map((getter) => object[getter]())), values, `${role}.${setter}`);
  }
});

test('a body takes its mass from its shapes again, and as a kinematic one reaches its target', (t) => {
  const body = add(createPlane(t, PIXELS), CRATE, [0, 0]);
  body.setMass(9);
  body.applyMassFromShapes();
  assertNear(body.getMass(), 1);
  body.setType('kinematic');
  body.setTargetTransform({ position: [30, 40], angle: 0.05 }, DT);
  body.getWorld().step(DT);
  assert.equal(body.getType(), 'kinematic');
  assertNear([...numbersOf(body.getPosition()), body.getAngle()], [30, 40, 0.05], 1e-3);
});

test('a belt carries a crate at its speed, whether it is set as a surface or applied by name', (t) => {
  const world = createPlane(t, PIXELS);
  const [belt] = addFloor(world, { halfExtents: [1000, 1] }).getShapes();
  const crate = add(world, CRATE, [0, 50]);
  belt.setSurfaceMaterial({ tangentVelocity: [120, 0] });
  step(world, SECOND / 2);
  assertNear(crate.getLinearVelocity(), [120, 0], 0.5);
  world.registerMaterial('back', { tangentVelocity: [-60, 0] });
  belt.applyMaterial('back');
  step(world, SECOND / 2);
  assertNear(crate.getLinearVelocity(), [-60, 0], 0.5);
});

test('callbacks that are set later decide the friction, the bounce, and whether a contact acts', (t) => {
  const throwAtFloor = (prepare) => {
    const world = createPlane(t, { ...PIXELS, ...NO_GRAVITY });
    addFloor(world, { halfExtents: [1000, 1], enablePreSolveEvents: true });
    const crate = add(world, CRATE, [0, 60], { linearVelocity: [300, -400], motionLocks: { angular: true } });
    prepare(world);
    step(world, 10);
    return crate.getLinearVelocity();
  };
  const slippery = throwAtFloor((world) => world.setFrictionCallback(() => 0.25));
  assertNear(slippery, [300 - 0.25 * 400, 0], 2);
  assertNear(throwAtFloor((world) => world.setRestitutionCallback(() => 0.5)).y, 0.5 * 400, 2);

  const heights = [];
  const unhindered = throwAtFloor((world) =>
    world.setPreSolveCallback((a, b, point) => {
      heights.push(point.y);
      return false;
    }),
  );
  assertNear(unhindered, [300, -400], 1e-3);
  assertNear(heights[0], 0, 5);
});
