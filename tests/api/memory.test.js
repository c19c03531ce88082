// Memory: growth, garbage, and what is released when.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createHull, getByteCount, init, makeCubeHull } from 'cairn-physics';
import { addBody, addLayer, addRestingCube, assertNear, createWorld, DT, step } from './support.js';

await init();

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

async function collectUntil(isDone) {
  for (let attempt = 0; attempt < 50; attempt++) {
    await setImmediate();
    collectGarbage();
    await setImmediate();
    if (isDone()) return true;
  }
  return false;
}

/** The fewest bytes that one call allocates, once the compiler has had time to optimise it. */
function garbagePerCall(call, callCount) {
  const used = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size;
  let least = Infinity;
  for (let round = 0; round < 300 && least >= 1; round++) {
    for (let i = 0; i < callCount; i++) call();
    collectGarbage({ type: 'minor' });
    const before = used();
    for (let i = 0; i < callCount; i++) call();
    const growth = used() - before;
    if (growth >= 0) least = Math.min(least, growth / callCount);
  }
  return least;
}

test('getters with `out`, readPoses and drawing make no garbage', (t) => {
  const world = createWorld(t, { createDebugShape: () => 'drawable' });
  const bodies = addLayer(world, 2, 0.1);
  const [body] = bodies;
  body.setAngularVelocity([0.1, 0.2, 0.3]);
  step(world, 2);
  const transform = body.getTransform();
  const list = new Float32Array(16 * bodies.length);
  const calls = {
    getPosition: () => body.getPosition(transform.position),
    getRotation: () => body.getRotation(list),
    getTransform: () => body.getTransform(transform),
    getLinearVelocity: () => body.getLinearVelocity(transform.position),
    getWorldPoint: () => body.getWorldPoint(transform.position, list),
    readPoses: () => world.readPoses(bodies, list),
    readMatrices: () => world.readMatrices(bodies, list),
  };
  for (const [name, call] of Object.entries(calls)) {
    const bytes = garbagePerCall(call, 20000);
    assert.ok(bytes < 1, `${name} allocates ${bytes} bytes a call`);
  }

  for (const each of addLayer(world, 70, 5.1)) each.setTransform(each.getPosition(), [1, 2, 3, 4]);
  const { shapeCount } = world.getCounters();
  const renderer = { drawShape() {} };
  const bytes = garbagePerCall(() => world.draw(renderer), 4) / shapeCount;
  assert.ok(bytes < 1, `drawing allocates ${bytes} bytes a shape`);
});

test('warm snapshots and restores, alone or in a ring, make no garbage and take no memory', (t) => {
  const world = createWorld(t);
  const bodies = addLayer(world, 2, 0.1);
  step(world, 2);
  bodies[0].destroy();
  const snapshot = world.snapshot();
  const ring = world.createSnapshotRing(4);
  let frame = 0;
  while (frame < 4) ring.snapshot(frame++);
  const calls = {
    snapshot: () => world.snapshot(snapshot),
    restore: () => world.restore(snapshot),
    'ring.snapshot': () => ring.snapshot(frame++),
    'ring.restore': () => ring.restore(frame - 3),
  };
  const before = getByteCount();
  for (const [name, call] of Object.entries(calls)) {
    const bytes = garbagePerCall(call, 5000);
    assert.ok(bytes < 1, `${name} allocates ${bytes} bytes a call`);
  }
  assert.equal(getByteCount(), before);
  for (const resource of [snapshot, ring]) resource.dispose();
});

test('hulls and snapshots are released by dispose(), or else when collected', async (t) => {
  const { world } = addRestingCube(t);
  world.snapshot().dispose();
  const before = getByteCount();
  const create = () => [makeCubeHull(1), world.snapshot()];

  for (const resource of create()) {
    const held = getByteCount();
    resource.dispose();
    assert.ok(getByteCount() < held);
  }
  assert.equal(getByteCount(), before);
  create();
  assert.ok(getByteCount() > before);
  assert.ok(await collectUntil(() => getByteCount() === before));
});

test('a destroyed body is let go, except while a snapshot holds it', async (t) => {
  const world = createWorld(t);
  const reference = new WeakRef(addBody(world, {}));
  reference.deref().on('hit', () => {});
  const snapshot = world.snapshot();
  reference.deref().destroy();
  step(world, 2);
  await collectUntil(() => true);
  assert.ok(reference.deref());
  snapshot.dispose();
  assert.ok(await collectUntil(() => reference.deref() === undefined));
});

test('memory may grow inside a call, or inside its callback, without harm', (t) => {
  const { world, cube } = addRestingCube(t);
  const vertices = makeCubeHull(1).getVertices();
  const cloud = new Float32Array(3 * 2 ** 21).map((_, i) => vertices[i % vertices.length]);
  world.setFrictionCallback(() => createHull(cloud).getVolume() / 16);
  const points = [];
  world.on('contactBegin', ({ point }) => points.push(point));
  world.step(DT);
  assertNear(points[0], [0, 0, 0], 0.01);
  assert.equal(vertices.length, 24);

  for (let level = 1; level <= 4; level++) addLayer(world, 100, 10 * level);
  assertNear(cube.getPosition(), [0, 0.5, 0], 0.01);
  assert.equal(world.getBodies().length, 40002);
});
