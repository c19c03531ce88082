// Joints as objects: how they are made and found, their settings, and what they refuse.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as cairn from 'cairn-physics';
import * as engine from '../../dist/engine.js';
import { addBody, assertNear, assertRefused, assertSameObjects, createSpace, createWorld } from './support.js';
import { JOINT_TYPES, QUARTER_TURN_Z, step, testRefusals } from './support.js';

await cairn.init();

function join(t, options) {
  const world = createSpace(t);
  return world.createJoint({ bodyA: addBody(world), bodyB: addBody(world, { position: [2, 0, 0] }), ...options });
}

const SPRING = [
  ['enableSpring', 'isSpringEnabled', { enableSpring: true }],
  ['setSpringHertz', 'getSpringHertz', { hertz: 3 }],
  ['setSpringDampingRatio', 'getSpringDampingRatio', { dampingRatio: 0.25 }],
];
const LIMIT = ['enableLimit', 'isLimitEnabled', { enableLimit: true }];
const MOTOR = ['enableMotor', 'isMotorEnabled', { enableMotor: true }];
const MOTOR_SPEED = ['setMotorSpeed', 'getMotorSpeed', { motorSpeed: -2 }];
const MOTOR_FORCE = ['setMaxMotorForce', 'getMaxMotorForce', { maxMotorForce: 40 }];
const MOTOR_TORQUE = ['setMaxMotorTorque', 'getMaxMotorTorque', { maxMotorTorque: 50 }];
const TWO_SPRINGS = [
  ['setLinearHertz', 'getLinearHertz', { linearHertz: 2 }],
  ['setLinearDampingRatio', 'getLinearDampingRatio', { linearDampingRatio: 0.5 }],
  ['setAngularHertz', 'getAngularHertz', { angularHertz: 3 }],
  ['setAngularDampingRatio', 'getAngularDampingRatio', { angularDampingRatio: 0.75 }],
];
const SHARED = [
  ['setForceThreshold', 'getForceThreshold', { forceThreshold: 700 }],
  ['setTorqueThreshold', 'getTorqueThreshold', { torqueThreshold: 800 }],
  ['setBreakable', 'isBreakable', { isBreakable: true }],
  ['setCollideConnected', 'getCollideConnected', { collideConnected: true }],
  ['setUserId', 'getUserId', { userId: 2n ** 63n }],
  ['setName', 'getName', { name: 'Gelenk <ü>' }],
  ['setUserData', 'getUserData', { userData: { door: 1 } }],
];
const vector = (x, y, z) => ({ x, y, z });

/** A setter, the getter of each of its arguments, and the same values as options. None is a default. */
const SETTINGS = {
  distance: [
    ...[...SPRING, LIMIT, MOTOR, MOTOR_SPEED, MOTOR_FORCE],
    ['setLength', 'getLength', { length: 1.5 }],
    ['setSpringForceRange', 'getLowerSpringForce getUpperSpringForce', { lowerSpringForce: -5, upperSpringForce: 6 }],
    ['setLengthRange', 'getMinLength getMaxLength', { minLength: 0.5, maxLength: 4 }],
  ],
  motor: [
    ...TWO_SPRINGS,
    ['setLinearVelocity', 'getLinearVelocity', { linearVelocity: vector(1, 2, 3) }],
    ['setAngularVelocity', 'getAngularVelocity', { angularVelocity: vector(4, 5, 6) }],
    ['setMaxVelocityForce', 'getMaxVelocityForce', { maxVelocityForce: 7 }],
    ['setMaxVelocityTorque', 'getMaxVelocityTorque', { maxVelocityTorque: 8 }],
    ['setMaxSpringForce', 'getMaxSpringForce', { maxSpringForce: 9 }],
    ['setMaxSpringTorque', 'getMaxSpringTorque', { maxSpringTorque: 10 }],
  ],
  filter: [],
  parallel: [...SPRING.slice(1), ['setMaxTorque', 'getMaxTorque', { maxTorque: 9 }]],
  prismatic: [
    ...[...SPRING, LIMIT, MOTOR, MOTOR_SPEED, MOTOR_FORCE],
    ['setTargetTranslation', 'getTargetTranslation', { targetTranslation: 0.5 }],
    ['setLimits', 'getLowerLimit getUpperLimit', { lowerTranslation: -Infinity, upperTranslation: 2 }],
  ],
  revolute: [
    ...[...SPRING, LIMIT, MOTOR, MOTOR_SPEED, MOTOR_TORQUE],
    ['setTargetAngle', 'getTargetAngle', { targetAngle: 0.5 }],
    ['setLimits', 'getLowerLimit getUpperLimit', { lowerAngle: -1, upperAngle: 8 }],
  ],
  spherical: [
    ...[...SPRING, MOTOR, MOTOR_TORQUE],
    ['setTargetRotation', 'getTargetRotation', { targetRotation: { x: 0.5, y: -0.5, z: 0.5, w: 0.5 } }],
    ['enableConeLimit', 'isConeLimitEnabled', { enableConeLimit: true }],
    ['setConeLimit', 'getConeLimit', { coneAngle: 0.5 }],
    ['setConeEllipse', 'getConeLimit getConeLimitY', { coneAngle: 0.75, coneAngleY: 1.25 }],
    ['setConeAxis', 'getConeAxis', { coneAxis: vector(0, 1, 0) }],
    ['enableTwistLimit', 'isTwistLimitEnabled', { enableTwistLimit: true }],
    ['setTwistLimits', 'getLowerTwistLimit getUpperTwistLimit', { lowerTwistAngle: -1, upperTwistAngle: 2 }],
    ['setMotorVelocity', 'getMotorVelocity', { motorVelocity: vector(1, 2, 3) }],
  ],
  weld: TWO_SPRINGS,
  wheel: [
    ['enableSuspension', 'isSuspensionEnabled', { enableSuspensionSpring: false }],
    ['setSuspensionHertz', 'getSuspensionHertz', { suspensionHertz: 4 }],
    ['setSuspensionDampingRatio', 'getSuspensionDampingRatio', { suspensionDampingRatio: 0.5 }],
    ['enableSuspensionLimit', 'isSuspensionLimitEnabled', { enableSuspensionLimit: true }],
    [
      'setSuspensionLimits',
      'getLowerSuspensionLimit getUpperSuspensionLimit',
      { lowerSuspensionLimit: -0.25, upperSuspensionLimit: 0.75 },
    ],
    ['enableSpinMotor', 'isSpinMotorEnabled', { enableSpinMotor: true }],
    ['setSpinMotorSpeed', 'getSpinMotorSpeed', { spinSpeed: 11 }],
    ['setMaxSpinTorque', 'getMaxSpinTorque', { maxSpinTorque: 12 }],
    ['enableSteering', 'isSteeringEnabled', { enableSteering: true }],
    ['setSteeringHertz', 'getSteeringHertz', { steeringHertz: 5 }],
    ['setSteeringDampingRatio', 'getSteeringDampingRatio', { steeringDampingRatio: 1.5 }],
    ['setTargetSteeringAngle', 'getTargetSteeringAngle', { targetSteeringAngle: 0.125 }],
    ['setMaxSteeringTorque', 'getMaxSteeringTorque', { maxSteeringTorque: 13 }],
    ['enableSteeringLimit', 'isSteeringLimitEnabled', { enableSteeringLimit: true }],
    [
      'setSteeringLimits',
      'getLowerSteeringLimit getUpperSteeringLimit',
      { lowerSteeringLimit: -0.5, upperSteeringLimit: 1 },
    ],
  ],
  sixDof: [],
  gear: [
    ['setRatio', 'getRatio', { ratio: -3 }],
    ['setRack', 'isRack', { isRack: true }],
  ],
};

for (const type of JOINT_TYPES) {
  test(`each option of a ${type} joint has a setter that does the same, and a getter`, (t) => {
    const rows = [...SHARED, ...SETTINGS[type]];
    const readAll = (joint) => rows.map(([, getters]) => getters.split(' ').map((getter) => joint[getter]()));
    const defaults = readAll(join(t, { type }));
    rows.forEach(([setter, , options], index) => {
      const made = join(t, { type, ...options });
      const changed = join(t, { type });
      assert.equal(changed[setter](...Object.values(options)), undefined);
      assert.notDeepEqual(defaults[index], Object.values(options), setter);
      assert.deepEqual(readAll(made)[index], Object.values(options), setter);
      assert.deepEqual(readAll(changed), readAll(made), setter);
    });
  });
}

test("every field of each kind's definition is among the options tested", () => {
  for (const type of JOINT_TYPES.filter((each) => each !== 'sixDof')) {
    const fields = Object.keys(engine[`${type.toUpperCase()}_JOINT_DEF`]);
    const tested = new Set(['sizeof', 'base', ...SETTINGS[type].flatMap((row) => Object.keys(row[2]))]);
    assert.deepEqual(tested, new Set(fields), type);
  }
});

test('a joint knows its kind, its world and its bodies, and they know it', (t) => {
  const world = createSpace(t);
  const [bodyA, bodyB, bystander] = [0, 2, 4].map((x) => addBody(world, { position: [x, 0, 0] }));
  const joints = JOINT_TYPES.map((type) => world.createJoint({ type, bodyA, bodyB }));
  joints.forEach((joint, index) => {
    const type = JOINT_TYPES[index];
    assert.ok(joint instanceof cairn.Joint && joint instanceof cairn[`${type[0].toUpperCase()}${type.slice(1)}Joint`]);
    assert.deepEqual([joint.type, joint.getType()], [type, type]);
    assertSameObjects([joint.getWorld(), joint.getBodyA(), joint.getBodyB()], [world, bodyA, bodyB]);
    assert.equal(world.getJoint(joint.id), joint);
  });
  assertSameObjects(world.getJoints(), joints);
  assertSameObjects(bodyB.getJoints(), joints.toReversed());
  assert.deepEqual(bystander.getJoints(), []);
  assert.equal(world.getCounters().jointCount, JOINT_TYPES.length);
  assert.equal(world.getJoint(12345), null);
});

test('frames and tuning read back, and getters fill what they are given', (t) => {
  const localFrameA = { position: vector(1, 2, 3), rotation: { x: 0.5, y: 0.5, z: -0.5, w: 0.5 } };
  const joint = join(t, { type: 'spherical', localFrameA, constraintHertz: 20, constraintDampingRatio: 3 });
  assert.deepEqual(joint.getLocalFrameA(), localFrameA);
  assertNear(joint.getLocalFrameB().position, [0, 0, 0]);
  assert.deepEqual(joint.getConstraintTuning(), { hertz: 20, dampingRatio: 3 });
  joint.setConstraintTuning(10, 1);
  assert.deepEqual(joint.getConstraintTuning(), { hertz: 10, dampingRatio: 1 });

  joint.setLocalFrameA({ position: [4, 5, 6] });
  joint.setLocalFrameB({ rotation: QUARTER_TURN_Z });
  const out = { position: [], rotation: new Float32Array(4) };
  assert.equal(joint.getLocalFrameA(out), out);
  assertNear([...out.position, ...out.rotation], [4, 5, 6, 0, 0, 0, 1]);
  assertNear(joint.getLocalFrameB().rotation, QUARTER_TURN_Z);
  assert.equal(joint.getConeAxis(out.position), out.position);
  assert.equal(joint.getTargetRotation(out.rotation), out.rotation);
  assertNear(out.position, [0, 0, 1]);
});

test("a six-degree-of-freedom joint's settings read back, and a setter changes only what it is given", (t) => {
  const limit = { lower: -1, upper: 2, stiffness: 3, damping: 4 };
  const drive = { maxForce: 5, targetPosition: 6, targetSpeed: 7, stiffness: 8, damping: 9, isAcceleration: true };
  const angularY = { mode: 'limited', limit, hertz: 10, dampingRatio: 11, restPosition: 0.5, drive };
  const distanceLimit = { limit: { ...limit, lower: 1 }, x: true, y: false, z: true };
  const joint = join(t, { type: 'sixDof', axes: { angularY }, distanceLimit, coneLimit: { x: true, y: true } });
  assert.deepEqual(joint.getAxis('angularY'), angularY);
  assert.equal(joint.getAxis('linearY').mode, 'locked');
  assert.deepEqual(joint.getDistanceLimit(), distanceLimit);

  joint.setAxis('angularY', { drive: { targetSpeed: -1 } });
  assert.deepEqual(joint.getAxis('angularY'), { ...angularY, drive: { ...drive, targetSpeed: -1 } });
  joint.setDistanceLimit({ y: true });
  assert.deepEqual(joint.getDistanceLimit(), { ...distanceLimit, y: true });
  joint.setConeLimit({ limit: { upper: 1 } });
  const cone = { limit: { lower: 0, upper: 1, stiffness: 0, damping: 0 }, x: true, y: true, z: false };
  assert.deepEqual(joint.getConeLimit(), cone);
});

test('destroying a joint wakes its bodies unless told not to', (t) => {
  for (const [wake, call] of [
    [true, (joint) => joint.wakeBodies()],
    [true, (joint) => joint.destroy()],
    [false, (joint) => joint.destroy(false)],
  ]) {
    const joint = join(t, { type: 'weld' });
    const body = joint.getBodyB();
    body.setAwake(false);
    call(joint);
    assert.equal(body.isAwake(), wake);
  }
});

test('every method of a joint that is gone refuses under its own name', (t) => {
  const quiet = ['constructor', 'type', 'id', 'isValid', 'getUserData', 'setUserData'];
  const values = [undefined, 1, true, [0, 0, 1], [0, 0, 0, 1], {}, null, 'linearX'];
  for (const type of JOINT_TYPES) {
    const joint = join(t, { type });
    joint.destroy();
    for (let level = Object.getPrototypeOf(joint); level !== Object.prototype; level = Object.getPrototypeOf(level)) {
      for (const name of Object.getOwnPropertyNames(level).filter((each) => !quiet.includes(each))) {
        const errors = values.map((value) => {
          let thrown;
          assert.throws(
            () => joint[name](value, value),
            (error) => (thrown = error).message.startsWith(`${name}: `),
          );
          return thrown.code;
        });
        assert.ok(errors.includes('stale-handle'), `${type}.${name}`);
      }
    }
  }
});

test('heavy-load refinement is an option and a setting', (t) => {
  assert.equal(createWorld(t).getHeavyLoadRefinement(), 8);
  const world = createWorld(t, { heavyLoadRefinement: 1 });
  const link = addBody(world, { position: [0, -1, 0], mass: 1, enableSleep: false });
  const load = addBody(world, { position: [0, -3, 0], mass: 300 });
  world.createJoint({ type: 'spherical', bodyA: world.createBody(), bodyB: link, anchor: [0, 0, 0] });
  world.createJoint({ type: 'spherical', bodyA: link, bodyB: load, anchor: [0, -2, 0] });
  const sagAfterSettling = () => {
    step(world, 120);
    return -3 - load.getPosition().y;
  };
  const coarse = sagAfterSettling();
  assert.equal(world.getCounters().refinedBodyCount, 0);
  world.setHeavyLoadRefinement(8);
  assert.ok(sagAfterSettling() < coarse / 4);
  assert.equal(world.getCounters().refinedBodyCount, 2);
});

testRefusals('bad joints and bad settings are refused in their JavaScript names', 'invalid-argument', (scene) => {
  const { world, ground, cube, twin } = scene;
  const make = (options) => () => world.createJoint({ type: 'revolute', bodyA: ground, bodyB: cube, ...options });
  const [slider, free] = ['prismatic', 'sixDof'].map((type) => {
    twin.world.createJoint({ type, bodyA: twin.ground, bodyB: twin.cube });
    return make({ type })();
  });
  return [
    [() => world.createJoint(), 'createJoint: options must be an object, got undefined'],
    [make({ type: 'hinge' }), /^createJoint: type must be one of 'distance', .*'gear', got 'hinge'$/],
    [make({ bodyA: undefined }), /^createJoint: bodyA must be a body \(a static one.*, got undefined$/],
    [make({ bodyB: scene.shape }), /^createJoint: bodyB must be a body .*, got a Shape$/],
    [make({ bodyA: cube }), /^createJoint: bodyA and bodyB must differ/],
    [make({ motorSpead: 1 }), "createJoint: unknown option 'motorSpead'; did you mean 'motorSpeed'?"],
    [make({ type: 'weld', lowerAngle: 1 }), /^createJoint: unknown option 'lowerAngle'/],
    [make({ anchorA: [0, 0, 0] }), "createJoint: unknown option 'anchorA'; did you mean 'anchor'?"],
    [make({ motorSpeed: NaN }), /^createJoint: motorSpeed must .*, got NaN$/],
    [make({ enableLimit: 1 }), 'createJoint: enableLimit must be true or false, got 1'],
    [make({ lowerAngle: 1 }), 'createJoint: upperAngle must be at least lowerAngle, which is 1, got 0'],
    [make({ localFrameA: { position: [0, NaN, 0] } }), /^createJoint: localFrameA\.position.* must .*NaN/],
    [make({ type: 'distance', localFrameB: { position: [0, NaN, 0] } }), /^createJoint: localFrameB\.position must/],
    [make({ localFrameB: { rotation: [0, 0, 0, 0] } }), /^createJoint: localFrameB\.rotation must/],
    [make({ localFrameA: { pos: [0, 0, 0] } }), /unknown option 'pos' in localFrameA; did you mean 'position'/],
    [make({ localFrameA: [0, 0, 0] }), /^createJoint: localFrameA must be an object/],
    [make({ anchor: [0, NaN, 0] }), 'createJoint: anchor must be finite, got (0, NaN, 0)'],
    [make({ anchor: [0, 1e300, 0] }), /^createJoint: anchor/],
    [make({ axis: [0, 0, 0] }), 'createJoint: axis must not be zero'],
    [make({ axis: [0, 1] }), /^createJoint: axis must be 3 numbers/],
    [make({ axis: [0, 1, 0], localFrameB: {} }), /^createJoint: localFrameB and axis cannot both be given/],
    [make({ type: 'distance', anchor: [0, 0, 0], anchorB: [0, 1, 0] }), /anchor and anchorB cannot both be given/],
    [make({ type: 'gear', anchor: [0, 0, 0] }), /^createJoint: a gear joint takes no anchor/],
    [make({ type: 'wheel', spinAxis: [0, 0, 1] }), /^createJoint: spinAxis needs an axis/],
    [make({ type: 'wheel', axis: [0, 1, 0], spinAxis: [0, 1, 1] }), /spinAxis must be at right angles to axis$/],
    [make({ type: 'sixDof', axes: { linearx: {} } }), /'linearx' in axes; did you mean 'linearX'/],
    [make({ type: 'sixDof', axes: { angularY: { hertz: -1 } } }), /^createJoint: axes\.angularY\.hertz must/],
    [make({ type: 'sixDof', coneLimit: { x: true } }), /^createJoint: coneLimit must have two axes or none/],
    [() => slider.setMotorSpeed('2'), "setMotorSpeed: speed must be a number, got '2'"],
    [() => slider.setMotorSpeed(NaN), /^setMotorSpeed: motorSpeed must .*, got NaN$/],
    [() => slider.setLimits(1), 'setLimits: upper must be a number, got undefined'],
    [() => slider.enableMotor(), 'enableMotor: enabled must be true or false, got undefined'],
    [() => slider.on('sleep', () => {}), "on: name must be 'jointThreshold', got 'sleep'"],
    [() => free.getPosition(0), /^getPosition: axis must be one of 'linearX', /],
    [() => free.setAxis('linearX', { mode: 'open' }), /^setAxis: mode must be one of 'locked', /],
    [() => free.setAxis('linearZ', { drive: { maxForce: -1 } }), /^setAxis: axes\.linearZ\.drive\.maxForce must/],
    [() => world.setHeavyLoadRefinement(0), /^setHeavyLoadRefinement: .*, got 0$/],
  ];
});

test('a body that is gone, or of another world, cannot be joined', (t) => {
  const world = createWorld(t);
  const [body, gone, foreign] = [addBody(world), addBody(world), addBody(createWorld(t))];
  gone.destroy();
  for (const frames of [{}, { anchor: [1, 2, 3] }, { localFrameA: {} }]) {
    const make = (bodyA, bodyB) => () => world.createJoint({ type: 'distance', bodyA, bodyB, ...frames });
    assertRefused(make(gone, body), 'stale-handle', /^createJoint: bodyA has been destroyed/);
    assertRefused(make(body, foreign), 'stale-handle', 'createJoint: bodyB belongs to another world');
  }
  assert.deepEqual(world.getJoints(), []);
});
