import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fitRagdollShape, getReferenceRagdollRig, getReferenceRagdollShape, Player, Ragdoll } from 'cairn-physics';
import { init, quatFromAxisAngle, tightenRagdollLimits, World } from 'cairn-physics';
import { addGround, assertNear, assertRefused, assertSameObjects, createSpace, createWorld } from './support.js';
import { DT, GRAVITY, record, SECOND, step, stepUntilAsleep, testRefusals, trace } from './support.js';

await init();

const aboutX = (angle) => quatFromAxisAngle([1, 0, 0], angle);
const massOf = (ragdoll) => ragdoll.getBones().reduce((sum, bone) => sum + bone.getMass(), 0);
const entry = (pose, bone) => Array.from(pose.slice(7 * bone, 7 * bone + 7));
const [PELVIS, LEFT_THIGH, LEFT_CALF] = [0, 4, 5];

test('a ragdoll is twelve bones and 75 kg, placed as asked', (t) => {
  const world = createWorld(t);
  const rotation = quatFromAxisAngle([0, 1, 0], Math.PI / 2);
  const ragdoll = world.createRagdoll({ position: [1, 2, 3], rotation, linearVelocity: [4, 0, 0], userData: 'Ann' });
  assert.ok(ragdoll instanceof Ragdoll);
  assert.deepEqual([ragdoll.getBoneCount(), ragdoll.userData, ragdoll.getWorld()], [12, 'Ann', world]);
  assertNear(massOf(ragdoll), 75, 1e-3);
  assertNear(ragdoll.getBone('leftCalf').getPosition(), [1, 2.5, 3 - 0.09]);
  assertNear(ragdoll.getBone('head').getLinearVelocity(), [4, 0, 0]);
  assert.deepEqual(ragdoll.getPose(), world.readPoses(ragdoll.getBones()));

  const knee = ragdoll.getJoint('leftCalf');
  assert.deepEqual(
    [knee.type, ragdoll.getJoint('head').type, ragdoll.getJoint('pelvis')],
    ['revolute', 'spherical', null],
  );
  assertSameObjects([knee.getBodyA(), knee.getBodyB()], [ragdoll.getBone(LEFT_THIGH), ragdoll.getBone(LEFT_CALF)]);
  assertSameObjects([ragdoll.getBone('head').getRagdoll(), world.getRagdoll(ragdoll.id)], [ragdoll, ragdoll]);
  assert.equal(world.createBody().getRagdoll(), null);
});

test('the options reach every bone, capsule and joint', (t) => {
  const ragdoll = createWorld(t).createRagdoll({
    ankles: true,
    mass: 50,
    userId: 9,
    groupIndex: 3,
    frictionTorque: 4,
    hertz: 2,
    dampingRatio: 0.5,
    capsules: { friction: 0.25, layer: 'people' },
  });
  assertNear(massOf(ragdoll), 50, 1e-3);
  const foot = ragdoll.getBone('rightFoot');
  assert.deepEqual([foot.getUserId(), foot.getShapes()[0].getFriction()], [9, 0.25]);
  assert.equal(ragdoll.getBone('leftThigh').getShapes()[0].getFilter().groupIndex, -3);
  const settings = () => [
    ragdoll.getJointFrictionTorque(),
    ragdoll.getJointSpringHertz(),
    ragdoll.getJointDampingRatio(),
  ];
  assert.deepEqual(settings(), [4, 2, 0.5]);
  ragdoll.setJointFrictionTorque(1);
  ragdoll.setJointSpringHertz(8);
  ragdoll.setJointDampingRatio(2);
  assert.deepEqual(settings(), [1, 8, 2]);
  assert.equal(ragdoll.getJoint('rightFoot').getSpringHertz(), 8);
});

test('a dropped ragdoll is heard landing, sleeps, and leaves nothing when destroyed', (t) => {
  const world = createWorld(t);
  const ground = addGround(world);
  const ragdoll = world.createRagdoll({ position: [0, 1, 0], rotation: aboutX(1.2) });
  const head = ragdoll.getBone('head');
  const [begins, ends] = [record(head, 'contactBegin'), record(head, 'contactEnd')];
  stepUntilAsleep(world);
  assert.ok(begins.some(({ otherBody }) => otherBody === ground));

  ragdoll.createMotorAnchors();
  ragdoll.alignSpring({ hertz: 1 });
  ragdoll.destroy();
  world.step(DT);
  assert.equal(ends.length, begins.length);
  assertSameObjects(world.getBodies(), [ground]);
  assert.deepEqual([world.getJoints(), world.getRagdolls(), ragdoll.isValid()], [[], [], false]);
  assertRefused(() => ragdoll.destroy(), 'stale-handle', /^destroy: the ragdoll has been destroyed/);
});

test('a pose is computed, set, moved toward and blended', (t) => {
  const ragdoll = createSpace(t).createRagdoll();
  const standing = ragdoll.getPose();
  const kicking = ragdoll.computePose([0, 0.96, 0], { leftThigh: aboutX(-Math.PI / 2) });
  assertNear(entry(kicking, LEFT_CALF).slice(0, 3), [0.09, 0.92, 0.42]);
  ragdoll.setPose(kicking);
  assertNear(Array.from(ragdoll.getPose(new Float32Array(84))), Array.from(kicking));

  const halfway = [0.09, 0.92 - 0.42 * Math.SQRT1_2, 0.42 * Math.SQRT1_2];
  for (const weights of [0.5, { leftThigh: 0.5 }, new Float32Array(12).fill(0.5)]) {
    assertNear(entry(ragdoll.blendPose(standing, weights), LEFT_CALF).slice(0, 3), halfway);
  }
  assertNear(Array.from(ragdoll.blendPose(standing, { head: 1 })), Array.from(standing));

  const raised = ragdoll.getBones().map((bone) => bone.getTransform());
  for (const { position } of raised) position.y += 1;
  ragdoll.moveToward(raised, 0.5);
  assertNear(ragdoll.getBone('head').getLinearVelocity(), [0, 2, 0], 1e-4);
});

test('the springs take a ragdoll to its targets', (t) => {
  const world = createSpace(t);
  const ragdoll = world.createRagdoll({ hertz: 10, frictionTorque: 0 });
  ragdoll.setJointTargets(ragdoll.computePose([5, 5, 5], { pelvis: aboutX(2), leftCalf: aboutX(1) }));
  ragdoll.setJointTarget('rightCalf', aboutX(0.5));
  assertNear(ragdoll.getJointTarget('leftCalf'), aboutX(1));
  step(world, 2 * SECOND);
  assertNear([ragdoll.getJoint('leftCalf').getAngle(), ragdoll.getJoint('rightCalf').getAngle()], [1, 0.5], 0.01);
});

test('motor anchors carry a ragdoll, and parallel ones let it fall', (t) => {
  const world = createWorld(t);
  const ragdoll = world.createRagdoll();
  assert.deepEqual([ragdoll.getAnchorType(), ragdoll.getAnchor('head')], [null, null]);
  ragdoll.createMotorAnchors({ hertz: 4, maxForce: 1000 });
  assert.deepEqual([ragdoll.getAnchorType(), ragdoll.getAnchorJoint('head').getMaxSpringForce()], ['motor', 1000]);
  for (let i = 1; i <= 2 * SECOND; i++) {
    ragdoll.setAnchorTargets(ragdoll.computePose([i * DT, 0.96, 0], {}), DT);
    world.step(DT);
  }
  const sag = GRAVITY / (2 * Math.PI * 4) ** 2;
  assertNear(entry(ragdoll.getPose(), PELVIS).slice(0, 3), [2, 0.96 - sag, 0], 2e-3);
  ragdoll.setAnchorTarget('head', { position: [2, 2.48, 0], rotation: [0, 0, 0, 1] }, 0.5);
  assertNear(ragdoll.getAnchor('head').getLinearVelocity(), [0, 2, 0], 1e-3);

  ragdoll.createParallelAnchors();
  step(world, SECOND);
  assert.equal(ragdoll.getAnchorType(), 'parallel');
  assertNear(ragdoll.getBone('pelvis').getLinearVelocity().y, -GRAVITY, 0.05);
  ragdoll.destroyAnchors();
  assert.equal(world.getBodies().length, 13);
});

test('a ragdoll and its parts are the same objects after a restore, whatever was done in between', (t) => {
  const world = createWorld(t);
  addGround(world);
  const ragdoll = world.createRagdoll({ position: [0, 0.5, 0] });
  const plain = world.snapshot();
  ragdoll.createMotorAnchors();
  ragdoll.alignSpring({ hertz: 5, maxTorque: 50 });
  const held = world.snapshot();
  const parts = () => [
    ragdoll.getBone('head'),
    ragdoll.getJoint('head'),
    ragdoll.getAnchor('head'),
    ragdoll.getAlignJoint(),
  ];
  const [before, expected] = [parts(), trace(world, 20)];

  ragdoll.destroy();
  const later = world.createRagdoll();
  world.restore(plain);
  assert.deepEqual([later.isValid(), ragdoll.getAnchorType(), ragdoll.getAlignJoint()], [false, null, null]);
  ragdoll.createParallelAnchors();
  world.restore(held);
  assertSameObjects([...parts(), ...world.getRagdolls()], [...before, ragdoll]);
  assert.deepEqual(trace(world, 20), expected);
});

test('a ragdoll is found and driven in a loaded world, and replays', (t) => {
  const world = createWorld(t);
  world.startRecording();
  const ragdoll = world.createRagdoll({ ankles: true });
  ragdoll.createMotorAnchors();
  step(world, 5);
  const loaded = World.load(world.save());
  t.after(() => loaded.destroy());
  for (const figure of [ragdoll, loaded.getRagdoll(ragdoll.id)]) {
    figure.setAnchorTargets(figure.computePose([0, 1, 0], { head: aboutX(0.1) }), 1);
  }
  assert.deepEqual(trace(loaded, 10), trace(world, 10));

  const player = new Player(world.stopRecording());
  while (player.stepFrame());
  assert.deepEqual(player.getWorld().getRagdolls()[0].getPose(), ragdoll.getPose());
  player.dispose();
});

test('a ragdoll that has lost a bone says which, and can still be destroyed', (t) => {
  const world = createWorld(t);
  const ragdoll = world.createRagdoll();
  ragdoll.createMotorAnchors();
  ragdoll.getBone('leftUpperArm').destroy();
  assert.equal(ragdoll.getBone('leftUpperArm'), null);
  assertRefused(() => ragdoll.getPose(), 'stale-handle', "getPose: the ragdoll's leftUpperArm has been destroyed");
  ragdoll.destroy();
  assert.deepEqual(world.getBodies(), []);
});

test('a shape is data that can be edited, sent as JSON, tightened and fitted', (t) => {
  const world = createWorld(t);
  const shape = JSON.parse(JSON.stringify(getReferenceRagdollShape()));
  assert.deepEqual([shape.bones[LEFT_CALF].name, shape.bones[LEFT_CALF].parent], ['leftCalf', LEFT_THIGH]);
  shape.bones[PELVIS].mass += 5;
  assertNear(massOf(world.createRagdoll({ shape })), 80, 1e-3);

  const rig = getReferenceRagdollRig();
  for (const [name, { x, y, z }] of Object.entries(rig)) rig[name] = [2 * x, 2 * y, 2 * z];
  const giant = world.createRagdoll({ shape: tightenRagdollLimits(fitRagdollShape(shape, rig)) });
  assertNear(massOf(giant), 8 * 80, 0.01);
  assertNear(giant.getBone('head').getPosition(), rig.head);
  assertNear(giant.getJoint('leftCalf').getUpperLimit(), Math.PI / 3);
});

testRefusals('bad ragdoll options and shapes are refused', 'invalid-argument', ({ world }) => {
  const edited = (changes) => ({
    bones: getReferenceRagdollShape().bones.map((bone, i) => (i === 3 ? { ...bone, ...changes } : bone)),
  });
  const create = (options) => () => world.createRagdoll(options);
  const fit = (changes) => () => fitRagdollShape(edited({}), { ...getReferenceRagdollRig(), ...changes });
  return [
    [create({ ankle: true }), "createRagdoll: unknown option 'ankle'; did you mean 'ankles'?"],
    [create({ position: [0, NaN, 0] }), /^createRagdoll: position.y must be finite/],
    [create({ frictionTorque: -1 }), /^createRagdoll: frictionTorque must be/],
    [create({ groupIndex: -1 }), /groupIndex must be/],
    [create({ capsules: { friction: -1 } }), /^createRagdoll: friction must be/],
    [create({ capsules: { density: 1 } }), /unknown option 'density'/],
    [create({ shape: { bones: [] } }), /shape.bones must be an array of 14 bones/],
    [create({ shape: edited({ mass: 0 }) }), 'createRagdoll: bones[3]: mass must be greater than 0, got 0'],
    [create({ shape: edited({ parent: 0 }) }), 'createRagdoll: bones[3]: parent must be 2, got 0'],
    [create({ shape: edited({ upperAngle: -2 }) }), /bones\[3\]: upperAngle must be at least lowerAngle/],
    [fit({ headTop: undefined }), /^fitRagdollShape: rig.headTop must be 3 numbers/],
    [fit({ leftCalf: [0.09, 0.92, 0] }), /the rig's leftThigh must be at least 0.001 m long/],
  ];
});

test('bad arguments to a ragdoll are refused, and change nothing', (t) => {
  const world = createWorld(t);
  const ragdoll = world.createRagdoll();
  const pose = ragdoll.getPose();
  const saved = world.save();
  for (const [call, message] of [
    [() => ragdoll.getBone('tail'), /^getBone: bone must be one of 'pelvis', /],
    [() => ragdoll.getBone(-1), /^getBone: bone must be from 0 to 11/],
    [() => ragdoll.getBone('leftFoot'), /leftFoot only if it was made with ankles/],
    [() => ragdoll.getPose(new Float32Array(3)), /at least 84 numbers/],
    [() => ragdoll.setPose(pose.slice(7)), /^setPose: pose must be 84 numbers, or 12 of/],
    [() => ragdoll.setPose(pose.map((x, i) => (i === 78 ? NaN : x + 1))), /pose\[11\]: position.y must be finite/],
    [() => ragdoll.moveToward(pose, 0), /^moveToward: dt must be/],
    [() => ragdoll.blendPose(pose, { head: 2 }), /weights\[3\]: weight must be from 0 to 1, got 2/],
    [() => ragdoll.blendPose(pose, { haed: 1 }), /did you mean 'head'/],
    [() => ragdoll.computePose([0, 0, 0], { head: [0, 0, 0, 0] }), /rotations\[3\]/],
    [() => ragdoll.setJointTarget('pelvis', aboutX(1)), /the pelvis has no joint/],
    [() => ragdoll.setJointSpringHertz('5'), /hertz must be a number/],
    [() => ragdoll.setAnchorTargets(pose, DT), /has no anchors/],
    [() => ragdoll.createMotorAnchors({ hertz: 0 }), 'createMotorAnchors: hertz must be greater than 0, got 0'],
    [() => ragdoll.alignSpring({}), 'alignSpring: hertz must be a number, got undefined'],
  ]) {
    assertRefused(call, 'invalid-argument', message);
  }
  assert.deepEqual(world.save(), saved);
});

test('a callback may read a ragdoll, and is refused any change to it', (t) => {
  const world = createWorld(t);
  addGround(world);
  const ragdoll = world.createRagdoll({ capsules: { enablePreSolveEvents: true } });
  const counts = [];
  world.setPreSolveCallback(() => {
    counts.push(ragdoll.getPose().length);
    for (const change of [() => ragdoll.destroy(), () => ragdoll.createMotorAnchors(), () => world.createRagdoll()]) {
      assertRefused(change, 'world-locked', /a callback cannot change its world/);
    }
    return true;
  });
  world.step(DT);
  assert.deepEqual([counts[0], world.getBodies().length], [84, 14]);
});
