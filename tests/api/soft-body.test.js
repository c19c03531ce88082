// Cloth, ropes and closed soft bodies, through the wrapper. The physics is tested in C.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCompound, createHeightField, init, Player, SoftBody, World } from 'cairn-physics';
import { assertNear } from './support.js';

await init();

/** Four triangles of their own, which the engine must weld. */
const TETRAHEDRON = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3].map((corner) => [1, 2, 3].map((axis) => +(axis === corner)));

function createWorld(t) {
  const world = new World();
  t.after(() => world.destroy());
  return world;
}

function run(world, count) {
  for (let i = 0; i < count; i++) world.step(1 / 60);
}

test('a grid is flat in XZ from its origin, faces up, and hangs from its pins', (t) => {
  const world = createWorld(t);
  const cloth = world.createCloth({ countX: 5, countZ: 4, spacing: 0.25, mass: 2, origin: [1, 3, -1], userData: 'a' });
  assert.ok(cloth instanceof SoftBody);
  assert.deepEqual([cloth.userData, cloth.getWorld(), cloth.getIndices().length], ['a', world, 6 * 4 * 3]);
  const { type, countX, countZ, vertexCount } = cloth.getInfo();
  assert.deepEqual([type, countX, countZ, vertexCount], ['cloth', 5, 4, 20]);
  const positions = new Float32Array(60);
  assert.equal(cloth.getPositions(positions), positions);
  assertNear([...positions.subarray(3 * 13, 3 * 14)], [1.75, 3, -0.5], 1e-6);
  assertNear([...cloth.getNormals().subarray(0, 3)], [0, 1, 0], 1e-6);

  cloth.setSettings({ linearDamping: 5 });
  for (let x = 0; x < 5; x++) cloth.pin(x, [1 + 0.25 * x, 3, -1]);
  run(world, 400);
  assert.equal(cloth.isAwake(), false);
  assertNear(cloth.getPositions([]).slice(-3), [2, 2.25, -1], 0.02);
  assertNear(
    [0, 1, 2, 3, 4].reduce((sum, x) => sum + cloth.getPin(x).force.y, 0),
    20,
    0.2,
  );

  cloth.setWind([0, 0, 10]);
  assert.deepEqual(cloth.getWind(), { x: 0, y: 0, z: 10 });
  run(world, 60);
  assert.ok(cloth.getPositions().at(-1) > -0.7);
  cloth.unpin();
  assert.equal(cloth.getPin(0), null);
});

test("the world's wind wakes a cloth and blows it", (t) => {
  const world = createWorld(t);
  const cloth = world.createCloth({ gravityScale: 0 });
  cloth.setAwake(false);
  world.setWind({ velocity: [0, 5, 0] });
  run(world, 30);
  assert.ok(cloth.getVelocities()[1] > 1);
});

test('positions are exact far from the origin, in doubles or from a near point', (t) => {
  const rope = createWorld(t).createRope({ start: [1e7, 0, 0], end: [1e7 + 0.3, 0, 0], count: 4 });
  assertNear(rope.getPositions(new Float64Array(12))[3], 1e7 + 0.1, 1e-6);
  assertNear(rope.getPositions(undefined, [1e7, 0, 0])[3], 0.1, 1e-6);
});

test('welded vertices keep their numbers, and rays find the soft body', (t) => {
  const world = createWorld(t);
  const jelly = world.createSoftBody({ vertices: TETRAHEDRON, layer: 'soft', userId: 7 });
  const { vertexCount, particleCount, restVolume } = jelly.getInfo();
  assert.deepEqual([vertexCount, particleCount, jelly.getSettings().userId], [12, 4, 7]);
  assertNear([restVolume, jelly.getVolume()], [1 / 6, 1 / 6], 1e-6);
  assertNear([...jelly.getPositions()], TETRAHEDRON.flat(), 1e-6);

  const hit = world.castRay([0.8, -1, 0.1], [0, 2, 0], { layers: 'soft' });
  assert.deepEqual([hit.softBody, hit.body, hit.triangleIndex, hit.vertexIndex], [jelly, null, 1, 4]);
  assert.equal(world.castRays([0.8, -1, 0.1], [0, 2, 0]).softBodies[0], jelly);
  jelly.applyImpulse([2, 0, 0]);
  assertNear([...jelly.getVelocities().subarray(0, 3)], [2, 0, 0], 1e-6);
});

test('cloth lies on a height field and on a compound, with no particle inside', (t) => {
  const heights = Array.from({ length: 25 }, (_, i) => 0.3 * (i % 2));
  const children = [
    { type: 'box', halfExtents: [0.3, 0.3, 0.6], position: [1.6, 0, 2] },
    { type: 'sphere', radius: 0.3, position: [2.4, 0, 2] },
  ];
  const [heightField, compound] = [createHeightField({ heights, countX: 5, countZ: 5 }), createCompound(children)];
  for (const shape of [
    { type: 'heightField', heightField },
    { type: 'compound', compound },
  ]) {
    const world = createWorld(t);
    world.createBody({ type: 'static' }).addShape(shape);
    const cloth = world.createCloth({ countX: 15, countZ: 15, origin: [1.3, 0.6, 1.3] });
    run(world, 90);
    const positions = cloth.getPositions();
    const gaps = Array.from(
      { length: 225 },
      (_, i) => world.closestPoint(positions.subarray(3 * i, 3 * i + 3), 1)?.distance ?? 1,
    );
    assertNear(Math.min(...gaps), 0.01, 0.005);
    assert.ok(cloth.getInfo().bounds.upper.y > 0.2);
  }
});

test('a cape follows a character, and a pin on a body that breaks lets go', (t) => {
  const world = createWorld(t);
  world.createBody({ type: 'static', position: [0, -1, 0] }).addShape({ type: 'box', halfExtents: [50, 1, 50] });
  const hero = world.createCharacter({ position: [0, 0, 0] });
  const cape = world.createCloth({ countX: 6, countZ: 10, origin: [-0.25, 1.5, 0.35] });
  for (let x = 0; x < 6; x++) cape.pinToBody(x, hero.getBody());
  const crate = world.createBody({ type: 'dynamic', position: [5, 0.5, 0] });
  crate.addShape({ type: 'box', halfExtents: [0.5, 0.5, 0.5] });
  const cover = world.createCloth({ origin: [4.55, 1.02, -0.45] });
  cover.pinToBody(0, crate);
  hero.move([0, 0, -5]);
  run(world, 30);
  crate.fracture({ pieces: 4 });
  assert.equal(cover.getPin(0), null);
  run(world, 30);
  assert.equal(cover.getInfo().pinCount, 0);
  assertNear([hero.getPosition().z, cape.getPositions()[2]], [-5, -4.65], 0.01);
  assert.ok(cape.getInfo().bounds.upper.z < -4.65 + 0.95);
});

test('soft bodies roll back, save and replay', (t) => {
  const world = createWorld(t);
  world.startRecording();
  const weight = world.createBody({ type: 'dynamic', position: [1.2, 0, 0] });
  weight.addShape({ type: 'sphere', radius: 0.1 });
  const rope = world.createRope({ points: [0, 0, 0, 0.5, 0, 0, 1, 0, 0] });
  rope.pin(0, [0, 0, 0]);
  rope.pinToBody(2, weight);
  assert.equal(rope.getPin(2).body, weight);
  assertNear(rope.getPin(2).point.x, -0.2, 1e-6);
  const cloth = world.createCloth({ vertices: TETRAHEDRON.slice(0, 9), origin: [5, 0, 0] });
  run(world, 10);
  assert.ok(world.castRay([0.2, 5, 0], [0, -10, 0]));
  const [snapshot, bytes] = [world.snapshot(), world.save()];
  run(world, 20);
  const hash = world.hash();

  rope.destroy();
  assert.deepEqual([rope.isValid(), world.getSoftBodies()], [false, [cloth]]);
  world.restore(snapshot);
  assert.equal(world.getSoftBody(rope.id), rope);
  const loaded = World.load(bytes);
  t.after(() => loaded.destroy());
  for (const copy of [world, loaded]) {
    run(copy, 20);
    assert.equal(copy.hash(), hash);
  }
  const player = new Player(world.stopRecording());
  player.seekFrame(50);
  assert.equal(player.getWorld().hash(), hash);
  assert.equal(player.hasDiverged(), false);
  player.dispose();
});

test('bad input is refused by name', (t) => {
  const world = createWorld(t);
  const cloth = world.createCloth();
  const cases = [
    [() => world.createCloth({ countX: 1 }), /createCloth: countX must be/],
    [() => world.createCloth({ spacng: 1 }), /did you mean 'spacing'/],
    [() => world.createCloth({ vertices: TETRAHEDRON, countX: 3 }), /countX must be left out/],
    [() => world.createCloth({ vertices: TETRAHEDRON, indices: [0, 1, 12] }), /indices\[2\]/],
    [() => world.createSoftBody({ vertices: TETRAHEDRON.slice(3), pressure: 5 }), /must be closed/],
    [() => world.createRope({ start: [0, 0, 0] }), /end must be/],
    [() => cloth.pin(100, [0, 0, 0]), /pin: vertex must be/],
    [() => cloth.unpin(-1), /vertex must be/],
    [() => cloth.pinToBody(0, {}), /body must be a Body/],
    [() => cloth.setSettings({ bendStiffness: -1 }), /bendStiffness must be/],
    [() => cloth.getPositions(new Float32Array(299)), /at least 300 numbers/],
  ];
  for (const [call, message] of cases) assert.throws(call, { code: 'invalid-argument', message });
  assert.equal(world.getSoftBodies().length, 1);
});
