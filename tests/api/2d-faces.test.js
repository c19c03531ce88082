// A 2D object says what the main entry point says of the same world, in the plane and in its own units.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as solid from 'cairn-physics';
import { Player, World } from 'cairn-physics/2d';
import { add, addFloor, createPlane, DISC, SQUARE } from './2d-support.js';
import { assertNear, DT, step } from './support.js';

const UNITS = 100;
const SPRING = { hertz: 2, dampingRatio: 0.3, enableSpring: true, enableLimit: true, enableMotor: true, motorSpeed: 3 };
const SOFTNESS = { linearHertz: 2, linearDampingRatio: 0.3, angularHertz: 4, angularDampingRatio: 0.5 };
const CAPS = { maxVelocityForce: 5, maxVelocityTorque: 6, maxSpringForce: 7, maxSpringTorque: 8 };
const JOINTS = {
  distance: { ...SPRING, maxMotorForce: 5, minLength: 10, maxLength: 900, lowerSpringForce: -6, upperSpringForce: 7 },
  prismatic: { ...SPRING, maxMotorForce: 5, targetTranslation: 6, lowerTranslation: -7, upperTranslation: 8 },
  revolute: { ...SPRING, maxMotorTorque: 5, targetAngle: 0.1, lowerAngle: -0.2, upperAngle: 0.3 },
  motor: { ...SOFTNESS, ...CAPS, linearVelocity: [1, 2], angularVelocity: 3 },
  weld: SOFTNESS,
  wheel: { enableSpinMotor: true, spinSpeed: 2, maxSpinTorque: 5, lowerSuspensionLimit: -6, upperSuspensionLimit: 7 },
};

/** The power of length in a number, by the getter that gave it and the fields on the way. The first match counts. */
const POWERS = [
  [
    /^revolute\.get(Lower|Upper|Speed|MotorSpeed)|Spin(Motor)?Speed|AngularVelocity|AngularSeparation|\.normal\b|\.mass$/,
    0,
  ],
  [/Torque|[iI]nertia|\.torque/, 2],
  [
    /Force|Length|Translation|Limit$|Speed|speed|Velocity|Separation|separation|Threshold|[cC]enter|[pP]osition|Aabb|Gravity\b|CellSize|\.point\b|\.anchor|Impulse|\.force/,
    1,
  ],
];

/** They take arguments, change something, or give what only 2D has. */
const NOT_COMPARED =
  /^get(Body|Shape|Joint|Material|Geometry|UnitsPerMeter|Angle|Profile|MemoryStats|LayerBits|RecordingDigest|(World|Local)(Point|Vector|Frame|PointVelocity))$/;

function methodsOf(object, pattern) {
  const names = [];
  for (let owner = object; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    names.push(...Object.getOwnPropertyNames(owner).filter((name) => pattern.test(name)));
  }
  return names;
}

function assertFlattened(flat, whole, path) {
  if (typeof flat === 'number' && !/\.id$/.test(path)) {
    const isTurn = /\.angle$/.test(path);
    const value = isTurn ? 2 * Math.atan2(whole.z, whole.w) : (whole.z ?? whole[8] ?? whole);
    const expected = value * UNITS ** (isTurn ? 0 : (POWERS.find(([pattern]) => pattern.test(path))?.[1] ?? 0));
    assert.ok(
      flat === expected || Math.abs(flat - expected) <= 1e-5 * Math.abs(expected) + 1e-6,
      `${path}: ${flat}, not ${expected}`,
    );
  } else if (flat?.isValid) {
    assert.equal(flat.id, whole.id, path);
  } else if (typeof flat === 'object' && flat !== null) {
    if (Array.isArray(flat)) assert.equal(flat.length, whole.length, path);
    const names = { angle: 'rotation', angular: 'angularZ', linkIndex: 'triangleIndex' };
    for (const key of Object.keys(flat)) assertFlattened(flat[key], whole[names[key] ?? key], `${path}.${key}`);
  } else {
    assert.equal(flat, whole, path);
  }
}

/** A world of the main entry point that holds a busy 2D scene, and its 2D face. */
function createFaces(t) {
  const source = createPlane(t, { unitsPerMeter: UNITS, name: 'plane', userId: 3 });
  const big = { type: 'box', halfExtents: [50, 50], name: 'crate', userId: 4, friction: 0.3, restitution: 0.2 };
  addFloor(source);
  add(source, big, [0, 50], { name: 'crate', userId: 5, linearVelocity: [10, -300], linearDamping: 0.1, angle: 0.01 });
  add(source, { type: 'circle', radius: 60, isSensor: true }, [0, 100], { type: 'static' });
  Object.entries(JOINTS).forEach(([type, options], index) => {
    const [bodyA, bodyB] = [0, 200].map((x) => add(source, big, [x, 500 + 300 * index], { angularVelocity: x / 100 }));
    source.createJoint({
      type,
      bodyA,
      bodyB,
      ...options,
      forceThreshold: 1,
      torqueThreshold: 2,
      name: type,
      userId: 6,
    });
  });
  const whole = new solid.World();
  t.after(() => whole.destroy());
  whole.load(source.save());
  const flat = World.from(whole);
  flat.setForcedEvents({ contact: true, persist: true, hit: true, sensor: true });
  const partsOf = (world) => {
    const [, crate, sensor] = world.getBodies();
    return {
      world,
      body: crate,
      shape: crate.getShapes()[0],
      sensor: sensor.getShapes()[0],
      ...Object.fromEntries(world.getJoints().map((joint) => [joint.type, joint])),
    };
  };
  return { flat: partsOf(flat), whole: partsOf(whole) };
}

test('every getter gives what its 3D namesake does, flattened and in the units of the world', (t) => {
  const { flat, whole } = createFaces(t);
  for (let frame = 0; frame < 3; frame++) {
    flat.world.advance(1.5 * DT);
    for (const [role, object] of Object.entries(flat)) {
      for (const name of methodsOf(object, /^(get|is|are|compute)[A-Z]/)) {
        const differs = NOT_COMPARED.test(name) || (name === 'getType' && /shape|sensor/.test(role));
        if (!differs) assertFlattened(object[name](), whole[role][name](), `${role}.${name}`);
      }
    }
  }
});

test('every switch is seen by its getter, on both faces', (t) => {
  const { flat, whole } = createFaces(t);
  for (const [role, object] of Object.entries(flat)) {
    for (const name of methodsOf(object, /^(enable|allow)[A-Z]/)) {
      const [, verb, subject] = /^(enable|allow)(.*)/.exec(name);
      const [getter] = methodsOf(object, new RegExp(`^(is|are)${subject}${verb === 'allow' ? 'Allowed' : 'Enabled'}$`));
      for (const value of [false, true]) {
        object[name](value);
        assert.deepEqual([object[getter](), whole[role][getter]()], [value, value], `${role}.${name}`);
      }
    }
  }
  flat.body.disable();
  assert.equal(whole.body.isEnabled(), false);
  flat.body.enable();
  assert.equal(whole.body.isEnabled(), true);
});

test('points and frames pass between a body and the world', (t) => {
  const world = createPlane(t, { unitsPerMeter: UNITS });
  const body = add(world, DISC, [100, 200], { angle: Math.PI / 2, angularVelocity: 2 });
  assertNear(body.getLocalPoint([70, 200]), [0, 30], 1e-3);
  assertNear(body.getWorldPointVelocity([100, 150]), [2 * 50, 0], 1e-3);
  const { position, angle } = body.getLocalFrame({ position: [70, 200], angle: Math.PI });
  assertNear([position.x, position.y, angle], [0, 30, Math.PI / 2], 1e-3);
});

test('a world finds its shapes, materials and layers, and a joint wakes its bodies and goes', (t) => {
  const world = createPlane(t, { unitsPerMeter: UNITS });
  const [bodyA, bodyB] = [0, 5].map((x) => add(world, SQUARE, [x, 0]));
  const [shape] = bodyA.getShapes();
  assert.ok(world.getShape(shape.id) === shape);
  world.registerMaterial('belt', { tangentVelocity: [200, 0] });
  assertNear([world.getMaterial('belt').tangentVelocity.x, world.getMaterial('belt').density], [200, 1]);
  assert.equal(world.getLayerBits('default', 'next'), 3n);

  const joint = world.createJoint({ type: 'weld', bodyA, bodyB });
  bodyA.setAwake(false);
  joint.wakeBodies();
  assert.ok(bodyB.isAwake());
  joint.destroy();
  assert.deepEqual(world.getJoints(), []);
});

test('a world reports on itself', (t) => {
  const world = createPlane(t);
  add(world, DISC, [0, 0]);
  world.step(DT);
  const lines = [];
  solid.setLogCallback((line) => lines.push(line));
  world.dumpMemoryStats();
  solid.setLogCallback(null);
  assert.ok(lines.length > 1 && world.getMemoryStats().bodies > 0 && world.getProfile().step >= 0);
});

test('a 2D player seeks within its limits, and reaches the digest of the recording', (t) => {
  const world = createPlane(t);
  addFloor(world);
  add(world, DISC, [0, 0.6]);
  world.startRecording();
  step(world, 10);
  const first = world.drainRecording();
  step(world, 10);
  const digest = world.getRecordingDigest();
  const player = new Player(new Uint8Array([...first, ...world.stopRecording()]));
  t.after(() => player.dispose());
  player.setKeyframeBudget(0);
  player.setMemoryLimit(1e7);
  player.seekFrame(player.getInfo().frameCount);
  assert.deepEqual([player.getKeyframeBudget(), player.getKeyframeByteCount(), player.getMemoryLimit()], [0, 0, 1e7]);
  assert.deepEqual([player.getFrame(), player.getDigest(), player.getDivergence()], [20, digest, null]);
});
