// Joints through time: events, breaking, destruction, rollback, saves and replays.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, Player, RevoluteJoint, World } from 'cairn-physics';
import { addBody, assertNear, assertRefused, assertSameObjects, createWorld, GRAVITY } from './support.js';
import { JOINT_TYPES, record, step, trace } from './support.js';

await init();

const MASS = 3;
const WEIGHT = MASS * GRAVITY;

function hang(world, options) {
  const hook = world.createBody();
  const load = addBody(world, { position: [0, -1, 0], mass: MASS });
  const joint = world.createJoint({ type: 'revolute', bodyA: hook, bodyB: load, anchor: [0, 0, 0], ...options });
  return { hook, load, joint };
}

/** A swinging chain with a link of each kind. */
function addChain(world) {
  let bodyA = world.createBody();
  return JOINT_TYPES.map((type, i) => {
    const bodyB = addBody(world, { position: [1.5 * (i + 1), 0, 0], angularVelocity: [1, 0, 2] });
    const joint = world.createJoint({ type, bodyA, bodyB, name: `${type} link`, userId: i, userData: i });
    bodyA = bodyB;
    return joint;
  });
}

test('a threshold is reported to the world, the joint and both bodies, in each step that passes it', (t) => {
  const world = createWorld(t);
  const { hook, load, joint } = hang(world, { forceThreshold: 1.5 * WEIGHT, userId: 7 });
  const heard = [world, joint, hook, load].map((target) => record(target, 'jointThreshold'));
  const overheard = record(addBody(world, { position: [9, 0, 0] }), 'jointThreshold');
  step(world, 10);
  assert.deepEqual(heard.flat(), []);

  joint.setForceThreshold(0.5 * WEIGHT);
  step(world, 2);
  assert.deepEqual(
    [...heard, overheard].map((events) => events.length),
    [2, 2, 2, 2, 0],
  );
  for (const event of [...heard.flat(), ...world.getJointEvents()]) {
    assertSameObjects([event.joint, event.bodyA, event.bodyB], [joint, hook, load]);
    assertNear([...Object.values(event.force), ...Object.values(event.torque)], [0, WEIGHT, 0, 0, 0, 0], 0.1);
    assert.deepEqual([event.userId, event.hasBroken], [7, false]);
  }
  assert.equal(world.getJointEvents().length, 1);
  assert.notEqual(heard[0][0].force, heard[1][0].force);
});

test('a broken joint is the same object in its event, even once a listener has reused its place', (t) => {
  const world = createWorld(t);
  const { hook, load, joint } = hang(world, { forceThreshold: 1, isBreakable: true, userData: 'rivet' });
  const heard = record(joint, 'jointThreshold');
  let mended;
  world.on('jointThreshold', () => (mended = world.createJoint({ type: 'weld', bodyA: hook, bodyB: load })));
  step(world, 1);
  for (const event of [heard[0], world.getJointEvents()[0]]) assert.ok(event.joint === joint && event.hasBroken);
  assert.deepEqual([joint.isValid(), joint.type, joint.userData], [false, 'revolute', 'rivet']);
  assertRefused(() => joint.getAngle(), 'stale-handle', /^getAngle: /);
  assert.equal(world.getJoint(joint.id), null);
  step(world, 3);
  assertSameObjects(world.getJoints(), [mended]);
  assert.equal(heard.length, 1);
});

test('a joint goes with either body, and with its world', (t) => {
  for (const name of ['hook', 'load', 'world']) {
    const world = createWorld(t);
    const parts = { world, ...hang(world, { forceThreshold: 1 }) };
    step(world, 1);
    parts[name].destroy();
    assert.equal(parts.joint.isValid(), false);
    if (name === 'world') continue;
    assert.deepEqual(world.getJoints(), []);
    hang(world);
    assert.equal(world.getJointEvents()[0].joint, parts.joint);
  }
});

test('a restore brings back the same joint, with its settings and listeners, however it went', (t) => {
  const endings = [
    ({ joint }) => joint.destroy(),
    ({ load }) => load.destroy(),
    ({ joint, world }) => {
      joint.setBreakable(true);
      step(world, 3);
    },
  ];
  for (const end of endings) {
    const world = createWorld(t);
    const { load, joint } = hang(world, { forceThreshold: 1, userData: 'rivet' });
    const heard = record(joint, 'jointThreshold');
    const snapshot = world.snapshot();
    end({ world, load, joint });
    assert.equal(joint.isValid(), false);
    const later = hang(world).joint;

    world.restore(snapshot);
    assertSameObjects([...world.getJoints(), ...load.getJoints()], [joint, joint]);
    assert.deepEqual([joint.isBreakable(), joint.userData, later.isValid()], [false, 'rivet', false]);
    heard.length = 0;
    step(world, 1);
    assert.equal(heard.length, 1);
  }
});

test('a joint that a restore discarded stays stale when another gets its id', (t) => {
  const world = createWorld(t);
  const snapshot = world.snapshot();
  const discarded = hang(world).joint;
  world.restore(snapshot);
  const { joint } = hang(world);
  assert.equal(joint.id, discarded.id);
  assertRefused(() => discarded.setMotorSpeed(1), 'stale-handle', /^setMotorSpeed: /);
  assert.equal(joint.getMotorSpeed(), 0);
});

test('a chain of every kind goes on bit for bit after a restore, and after a load', (t) => {
  const world = createWorld(t);
  const joints = addChain(world);
  step(world, 20);
  const snapshot = world.snapshot();
  const bytes = world.save();
  const expected = trace(world, 30);
  world.restore(snapshot);
  assert.deepEqual(trace(world, 30), expected);

  const copy = World.load(bytes);
  t.after(() => copy.destroy());
  world.load(bytes);
  for (const loaded of [copy, world]) {
    joints.forEach((old, i) => {
      const joint = loaded.getJoint(old.id);
      assert.equal(joint.constructor, old.constructor);
      assert.equal(joint, loaded.getJoints()[i]);
      assert.deepEqual([joint.getName(), joint.getUserId(), joint.userData], [`${old.type} link`, i, undefined]);
      assert.equal(old.isValid(), false);
    });
    assert.deepEqual(trace(loaded, 30), expected);
  }
});

test('a loaded joint that breaks before anything has asked for it is reported as its own kind', (t) => {
  const world = createWorld(t);
  const { id } = hang(world, { forceThreshold: 1, isBreakable: true, userId: 5 }).joint;
  world.load(world.save());
  const heard = record(world, 'jointThreshold');
  step(world, 1);
  const [{ joint, userId, hasBroken }] = heard;
  assert.deepEqual([joint.id, joint.type, joint.isValid(), userId, hasBroken], [id, 'revolute', false, 5, true]);
});

test("a player's world has the recorded joints, until they break", (t) => {
  const world = createWorld(t);
  world.startRecording();
  const { joint } = hang(world, { enableMotor: true, motorSpeed: 1, maxMotorTorque: 1000, isBreakable: true });
  step(world, 10);
  const angle = joint.getAngle();
  joint.setForceThreshold(1);
  step(world, 1);

  const player = new Player(world.stopRecording());
  t.after(() => player.dispose());
  for (let i = 0; i < 10; i++) player.stepFrame();
  const [replayed] = player.getWorld().getJoints();
  assert.ok(replayed instanceof RevoluteJoint);
  assert.equal(replayed.getAngle(), angle);
  player.stepFrame();
  assert.equal(player.getWorld().getJointEvents()[0].joint, replayed);
  assert.equal(replayed.isValid(), false);
  assert.equal(player.getWorld().hash(), world.hash());
});
