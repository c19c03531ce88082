// Each kind of bad input, given to the systems that are built on bodies: the refusal has a name, and changes nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createMesh, decompose, init, World } from 'cairn-physics';
import { World as World2D } from 'cairn-physics/2d';
import { splitMesh } from 'cairn-physics/geometry';
import { addBody, addGround, assertRefused, createWorld, CUBE, DT, JOINT_TYPES, step, trace } from '../api/support.js';

await init();

function addCast(world) {
  const [crate, otherCrate] = [5, 7].map((x) => addBody(world, { position: [x, 0.5, 0] }));
  return {
    world,
    crate,
    otherCrate,
    joint: world.createJoint({ type: 'weld', bodyA: crate, bodyB: otherCrate, anchor: [6, 0.5, 0] }),
    walker: world.createCharacter({ position: [-5, 0, 0] }),
    car: world.createVehicle({ preset: 'car', position: [0, 1, 0] }),
    ragdoll: world.createRagdoll({ position: [0, 0, 6] }),
    sheet: world.createCloth({ countX: 3, countZ: 3, origin: [0, 1, -6] }),
  };
}

/** Runs `abuse` on one of two equal worlds, with a check that a call is refused and leaves them equal. */
function testOnCast(title, abuse) {
  test(title, (t) => {
    const [cast, twin] = [0, 1].map(() => addCast(addGround(createWorld(t)).getWorld()));
    for (const { world } of [cast, twin]) step(world, 2);
    abuse(cast, twin, (code, cases) => {
      for (const [call, message] of cases) {
        assertRefused(call, code, message);
        assert.deepEqual(cast.world.save(), twin.world.save(), String(call));
      }
    });
    assert.deepEqual(trace(cast.world, 3), trace(twin.world, 3));
  });
}

testOnCast('a position, an impulse or a time step that is not finite, and a negative time step', (cast, _, check) => {
  const { world, crate, joint, walker, car, ragdoll, sheet } = cast;
  const timeSteps = (bad) => [
    [() => world.advance(bad), /elapsed/],
    [() => ragdoll.moveToward(ragdoll.getPose(), bad), /dt/],
  ];
  for (const bad of [NaN, Infinity, -Infinity]) {
    const vector = [0, bad, 0];
    check('invalid-argument', [
      ...timeSteps(bad),
      [() => world.createCharacter({ position: vector }), /position/],
      [() => world.createVehicle({ position: vector }), /position/],
      [() => world.createRagdoll({ position: vector }), /position/],
      [() => world.createCloth({ origin: vector }), /origin/],
      [() => world.setWater({ position: vector }), /position/],
      [() => world.setWind({ velocity: vector }), /velocity/],
      [() => world.explode({ position: vector }), /position/],
      [() => walker.setPosition(vector), /position/],
      [() => walker.move(vector), /velocity/],
      [() => car.setInput({ steer: bad }), /steer/],
      [() => sheet.pin(0, vector), /finite/],
      [() => sheet.applyImpulse(vector, 0), /impulse/],
      [() => joint.setLocalFrameA({ position: vector }), /finite/],
      [() => crate.fracture({ point: vector }), /point/],
    ]);
  }
  check('invalid-argument', timeSteps(-1));
});

testOnCast('a negative radius, a box of no size, a zero quaternion and a flat solid', ({ world }, _, check) => {
  const rotation = [0, 0, 0, 0];
  check('invalid-argument', [
    [() => world.createCharacter({ radius: -1 }), /radius/],
    [() => world.createVehicle({ wheels: [{}, { radius: -1 }] }), /wheels\[1\].*radius/],
    [() => world.createVehicle({ halfExtents: [1, 0, 1] }), /halfExtents/],
    [() => world.createVehicle({ rotation }), /rotation .*zero/],
    [() => world.createRagdoll({ rotation }), /rotation .*zero/],
    [() => world.createCloth({ rotation }), /rotation .*zero/],
    [() => world.createCloth({ spacing: 0 }), /spacing/],
    [() => world.createSoftBody({ vertices: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 1, 2, 0, 2, 1] }), /volume/],
  ]);
});

testOnCast('an index out of range, in everything that takes a mesh', ({ world }, _, check) => {
  const takers = [
    createMesh,
    decompose,
    (mesh) => splitMesh(mesh, { normal: [0, 1, 0], offset: 0 }),
    (mesh) => world.createConcaveBody(mesh),
    (mesh) => world.createCloth(mesh),
    (mesh) => world.createSoftBody(mesh),
  ];
  for (const bad of [3, -1, 2 ** 32 - 1, 2 ** 32]) {
    const mesh = { vertices: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 1, bad] };
    check(
      'invalid-argument',
      takers.map((take) => [() => take(mesh), /indices\[2\]/]),
    );
  }
});

/** Calls that change or destroy one object of each kind. */
function changesOf({ crate, joint, walker, car, ragdoll, sheet }) {
  return [
    ...[joint, walker, car, ragdoll, sheet].map((object) => [() => object.destroy(), /^destroy: /]),
    [() => joint.setBreakable(true), /^setBreakable: /],
    [() => walker.jump(5), /^jump: /],
    [() => car.setGear(2), /^setGear: /],
    [() => ragdoll.createMotorAnchors(), /^createMotorAnchors: /],
    [() => sheet.applyImpulse([1, 0, 0], 0), /^applyImpulse: /],
    [() => crate.fracture({}), /^fracture: /],
  ];
}

function creationsIn(world) {
  const names = ['createCharacter', 'createVehicle', 'createRagdoll', 'createCloth', 'setWater'];
  return names.map((name) => [() => world[name]({}), new RegExp(`^${name}: `)]);
}

testOnCast("a destroyed object, a second destroy, a destroyed world and another world's body", (cast, twin, check) => {
  const [fresh] = [cast, twin].map(({ world, crate, otherCrate, walker, car, ragdoll, sheet }) => {
    for (const object of [crate, otherCrate, walker, car, ragdoll, sheet]) object.destroy();
    return addCast(world); // which takes the same places
  });
  const lost = addCast(new World());
  lost.world.destroy();
  check('stale-handle', [...changesOf(cast), ...changesOf(lost), ...creationsIn(lost.world)]);

  for (const stranger of [cast.crate, lost.crate, twin.world.getBody(fresh.crate.id)]) {
    check('stale-handle', [
      [() => cast.world.createJoint({ type: 'weld', bodyA: fresh.crate, bodyB: stranger }), /^createJoint: /],
      [() => cast.world.createVehicle({ chassis: stranger }), /^createVehicle: /],
      [() => fresh.sheet.pinToBody(0, stranger), /^pinToBody: /],
    ]);
  }
});

testOnCast('a joint of any kind from a body to itself', ({ world, crate }, _, check) => {
  const join = (type) => [() => world.createJoint({ type, bodyA: crate, bodyB: crate }), /itself/];
  check('invalid-argument', JOINT_TYPES.map(join));
});

// A query has no callback in JavaScript.
testOnCast('a change inside a filter or a pre-solve callback', (cast, twin, check) => {
  let meddlingCount = 0;
  function meddle() {
    meddlingCount++;
    for (const [call, message] of [...changesOf(cast), ...creationsIn(cast.world)]) {
      assertRefused(call, 'world-locked', message);
    }
    return true;
  }
  for (const { world } of [cast, twin]) {
    const callback = world === cast.world ? meddle : () => true;
    world.setCustomFilterCallback(callback);
    world.setPreSolveCallback(callback);
    addBody(world, { position: [20, 0.5, 0] }, { ...CUBE, enableCustomFiltering: true, enablePreSolveEvents: true });
    world.step(DT);
  }
  assert.equal(meddlingCount, 2);
  check('invalid-argument', [[() => cast.world.step(-1), /dt/]]);
});

testOnCast('a save of them all with a byte changed or missing', ({ world }, _, check) => {
  const bytes = world.save();
  for (let place = 0; place < bytes.length; place += bytes.length >> 4) {
    check('bad-data', [
      [() => world.load(bytes.with(place, bytes[place] ^ 1)), /save/],
      [() => world.load(bytes.subarray(0, place)), /save/],
    ]);
  }
});

test('the same kinds in 2D, and 2,000 squares at one point', (t) => {
  const [world, other] = [0, 1].map(() => new World2D({ unitsPerMeter: 50 }));
  t.after(() => [world, other].forEach((each) => each.destroy()));
  const addSquare = (to, x) => addBody(to, { position: [x, 0] }, { type: 'box', halfExtents: [25, 25] });
  const [body, stranger, gone] = [addSquare(world, 0), addSquare(other, 0), addSquare(world, 100)];
  gone.destroy();
  const crowd = Array.from({ length: 2000 }, () => addSquare(world, 500));
  const hash = world.hash();
  const cases = [
    [() => body.setTransform([NaN, 0], 0), 'invalid-argument', /position/],
    [() => body.applyLinearImpulseToCenter([0, Infinity]), 'invalid-argument', /impulse/],
    [() => world.step(-1), 'invalid-argument', /dt/],
    [() => body.addShape({ type: 'circle', radius: -1 }), 'invalid-argument', /radius/],
    [() => body.addShape({ type: 'box', halfExtents: [0, 1] }), 'invalid-argument', /halfExtents/],
    [() => body.addShape({ type: 'polygon', points: [0, 0, 10, 10, 20, 20] }), 'invalid-argument', /line/],
    [() => world.createJoint({ type: 'revolute', bodyA: body, bodyB: body }), 'invalid-argument', /itself/],
    [() => world.createJoint({ type: 'revolute', bodyA: body, bodyB: stranger }), 'stale-handle', /another world/],
    [() => gone.destroy(), 'stale-handle', /destroyed/],
    [() => world.step(DT), 'limit-exceeded', /pairs/],
  ];
  for (const [call, code, message] of cases) {
    assertRefused(call, code, message);
    assert.equal(world.hash(), hash);
  }
  for (const square of crowd) square.destroy();
  assert.deepEqual(trace(world, 3), trace(other, 3));
});
