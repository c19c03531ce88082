// Snapshots: the same hashes again, and the same JavaScript objects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCompound, createHull, createWaveMesh, init, Player } from 'cairn-physics';
import { addBody, addGround, addLayer, addRestingCube, assertRefused, BALL, createRandom } from './support.js';
import { addStatic, assertSameObjects, createTerrain, createWorld, CUBE, DT, record, SECOND, step } from './support.js';

await init();

/** Plays a seeded game of creations and destructions, and gives the hash and the new id of each step. */
function play(world, seed, stepCount) {
  const random = createRandom(seed);
  return Array.from({ length: stepCount }, (_, i) => {
    const rock = { type: 'hull', hull: createHull(Array.from({ length: 36 }, () => random(-0.5, 0.5))) };
    const body = addBody(world, { position: [random(-2, 2), random(1, 4), random(-2, 2)] }, [CUBE, BALL, rock][i % 3]);
    rock.hull.dispose();
    const bodies = world.getBodies();
    if (random() < 0.4) bodies[Math.floor(random(1, bodies.length))].destroy();
    world.step(DT);
    return [world.hash(), body.id];
  });
}

test('a restore repeats the same hashes and ids, across creations and destructions', (t) => {
  const world = createWorld(t);
  addGround(world);
  play(world, 1, 40);
  const snapshot = world.snapshot();
  const first = play(world, 2, 60);
  world.restore(snapshot);
  play(world, 3, 25);
  world.restore(snapshot);
  assert.deepEqual(play(world, 2, 60), first);
});

test('a destroyed body comes back as the same object, with its shapes, listeners and user data', (t) => {
  const { world, cube } = addRestingCube(t);
  const shapes = cube.getShapes();
  cube.userData = { score: 1 };
  let sleepCount = 0;
  cube.on('sleep', () => sleepCount++);
  const snapshot = world.snapshot();
  cube.destroy();
  step(world, 3);

  world.restore(snapshot);
  assertSameObjects([world.getBody(cube.id), world.castRay([0, 5, 0], [0, -9, 0]).body], [cube, cube]);
  assertSameObjects(cube.getShapes(), shapes);
  assert.deepEqual(cube.userData, { score: 1 });
  step(world, 2 * SECOND);
  assert.equal(sleepCount, 1);
});

test('a body from discarded steps is refused, even when a newer one has its id', (t) => {
  const world = createWorld(t);
  const snapshot = world.snapshot();
  const discarded = addBody(world, {});
  const [discardedShape] = discarded.getShapes();
  world.restore(snapshot);
  const newer = addBody(world, {});
  assert.equal(newer.id, discarded.id);
  assert.deepEqual([discarded.isValid(), discardedShape.isValid()], [false, false]);
  assertRefused(() => discarded.setLinearVelocity([1, 0, 0]), 'stale-handle', /^setLinearVelocity: /);
  assertRefused(() => discarded.destroy(), 'stale-handle', /^destroy: /);
  assertSameObjects(world.getBodies(), [newer]);
});

test('any snapshot on any branch can be restored or reused, each with its own objects', (t) => {
  const random = createRandom(7);
  const world = createWorld(t);
  addGround(world);
  for (let i = 0; i < 600; i++) addBody(world, { type: 'static', position: [i, -5, 0] });
  const objectsOf = () => world.getBodies().flatMap((body) => [body, ...body.getShapes()]);
  const saves = [];
  for (let round = 0; round < 60; round++) {
    play(world, round, 3);
    const slot = Math.floor(random(0, Math.min(saves.length + 1, 6)));
    saves[slot] = { snapshot: world.snapshot(saves[slot]?.snapshot), hash: world.hash(), objects: objectsOf() };
    if (random() < 0.5) play(world, -round, 2);

    const { snapshot, hash, objects } = saves[Math.floor(random(0, saves.length))];
    world.restore(snapshot);
    assert.equal(world.hash(), hash);
    assertSameObjects(objectsOf(), objects);
  }
});

test('an end that was waiting when the snapshot was taken names the same destroyed body after a restore', (t) => {
  const { world, ground, cube } = addRestingCube(t);
  const heard = [];
  ground.on('contactEnd', ({ otherBody }) => heard.push(otherBody === cube));
  step(world, 2);
  cube.destroy();
  const snapshot = world.snapshot();
  step(world, 3);
  world.restore(snapshot);
  assert.deepEqual(heard, [true]);
  step(world, 3);
  assert.deepEqual(heard, [true, true]);
});

test('a reused snapshot copies what moves, not the static bodies beside it', (t) => {
  const world = createWorld(t);
  for (let i = 0; i < 20000; i++) addBody(world, { type: 'static', position: [2 * i, -100, 0] });
  addLayer(world, 3, 0);
  step(world, 2);
  const snapshot = world.snapshot();
  const whole = world.getCopiedByteCount();
  assert.ok(whole > 20000 * 28 && snapshot.getByteCount() >= whole);
  step(world, 1);
  assert.equal(world.snapshot(snapshot), snapshot);
  assert.ok(world.getCopiedByteCount() < whole / 20);
});

test("another world's snapshot and a disposed one are refused", (t) => {
  const { world, cube } = addRestingCube(t);
  const snapshot = createWorld(t).snapshot();
  assert.throws(() => world.restore(snapshot), { name: 'CairnError', message: /^restore: .*world/ });
  snapshot.dispose();
  assertRefused(() => world.restore(snapshot), 'stale-handle', 'restore: snapshot has been disposed of');
  assertRefused(() => world.snapshot(snapshot), 'stale-handle', 'snapshot: reuse has been disposed of');
  assertSameObjects([world.getBody(cube.id)], [cube]);
});

test('a ring holds the last frames, each with its own objects, and forgets an abandoned timeline', (t) => {
  const world = createWorld(t);
  addGround(world);
  const ring = world.createSnapshotRing(4);
  const span = () => [ring.getOldestFrame(), ring.getNewestFrame()];
  assert.deepEqual(span(), [-1, -1]);
  const frames = Array.from({ length: 10 }, (_, frame) => {
    play(world, frame, 2);
    ring.snapshot(frame);
    return { hash: world.hash(), bodies: world.getBodies() };
  });
  assert.deepEqual([...span(), ring.has(5), ring.has(6)], [6, 9, false, true]);
  for (const frame of [6, 9, 7]) {
    ring.restore(frame);
    assert.equal(world.hash(), frames[frame].hash);
    assertSameObjects(world.getBodies(), frames[frame].bodies);
  }
  ring.snapshot(8);
  assert.deepEqual(span(), [6, 8]);
  const message = 'restore: frame 9 is not in the ring, whose oldest is 6 and newest 8';
  assertRefused(() => ring.restore(9), 'invalid-argument', message);
  assertRefused(() => ring.snapshot(1.5), 'invalid-argument', /^snapshot: frame must be a 32-bit integer/);
  assertRefused(() => world.createSnapshotRing(0), 'invalid-argument', /^createSnapshotRing: capacity must be from 1/);

  const byteCount = ring.getByteCount();
  ring.clear();
  assert.deepEqual([...span(), ring.getByteCount()], [-1, -1, byteCount]);
  ring.dispose();
  assertRefused(() => ring.has(0), 'stale-handle', 'has: the ring has been disposed of');
});

test('a restore leaves no events, and the step that follows sends the same ones again', (t) => {
  const { world, cube } = addRestingCube(t);
  const begins = record(world, 'contactBegin');
  const before = world.snapshot();
  step(world, 1);
  const after = world.snapshot();
  world.restore(after);
  assert.deepEqual([begins.length, world.getContactBeginEvents().length, world.getMovedBodies().length], [1, 0, 0]);
  step(world, 1);
  assert.equal(begins.length, 1);

  world.restore(before);
  step(world, 1);
  assert.deepEqual(begins[1].point, begins[0].point);
  assertSameObjects(world.getMovedBodies(), [cube]);
});

function buildLevel(world) {
  const mesh = createWaveMesh(12, 12, 1, 0.3, 0.1, 0.1);
  const floor = addStatic(world, { type: 'mesh', mesh, layer: 'floor' });
  mesh.dispose();
  const sensor = addStatic(world, { ...CUBE, scale: [8, 1, 8], isSensor: true }, [0, 1, 0]);
  const compound = createCompound([CUBE, { ...BALL, position: [0.7, 0, 0] }]);
  const round = { radius: 0.3, halfHeight: 0.3 };
  const kinds = [{ type: 'compound', compound }, { type: 'cylinder', ...round }, { type: 'cone', ...round }, BALL];
  const shapes = kinds.map((kind, i) => addBody(world, { position: [2 * i - 3, 2 + i, 0] }, kind).getShapes()[0]);
  return { floor, sensor, shapes };
}

/** Changes geometry and materials as it steps, and gives what each step showed. */
function playLevel(world, { floor, sensor, shapes }) {
  const changes = {
    10: () => shapes[3].setGeometry({ type: 'capsule', radius: 0.2, halfHeight: 0.4 }),
    20: () => world.registerMaterial('clay', { ...world.getMaterial('rubber'), restitution: 0 }),
    21: () => shapes[1].applyMaterial('clay'),
    30: () => floor.setGeometry({ type: 'heightField', heightField: createTerrain(13, 13), position: [-6, -0.5, -6] }),
    40: () => world.explode({ radius: 10, impulsePerArea: 1000 }),
    50: () => shapes[0].getBody().destroy(),
  };
  return Array.from({ length: 70 }, (_, i) => {
    changes[i]?.();
    world.step(DT);
    const visits = [world.getSensorBeginEvents(), world.getSensorEndEvents()];
    return {
      hash: world.hash(),
      overlaps: sensor.getSensorOverlaps().map(({ id }) => id),
      visits: visits.map((events) => events.map(({ visitor }) => visitor.id)),
      depths: world.castRayAll([-3, 10, 0], [0, -20, 0]).map(({ fraction }) => fraction),
    };
  });
}

test('a restore brings back meshes, sensor overlaps, geometry and named materials', (t) => {
  const world = createWorld(t);
  const level = buildLevel(world);
  const begins = record(world, 'sensorBegin');
  step(world, 30);
  const [overlaps, meshHash] = [level.sensor.getSensorOverlaps(), level.floor.getGeometry().mesh.getHash()];
  const snapshot = world.snapshot();
  const first = playLevel(world, level);
  assert.ok(overlaps.length > 0 && begins.length > overlaps.length);

  world.restore(snapshot);
  assertSameObjects(level.sensor.getSensorOverlaps(), overlaps);
  assert.deepEqual([level.floor.getGeometry().mesh.getHash(), level.shapes[3].getType()], [meshHash, 'sphere']);
  assertRefused(() => world.getMaterial('clay'), 'invalid-argument', /clay/);
  assert.equal(world.getLayerBits('floor'), level.floor.getFilter().categoryBits);
  assert.deepEqual(playLevel(world, level), first);
});

test('a recording of a level replays with its queries and the answers of its callbacks', (t) => {
  const world = createWorld(t);
  world.startRecording();
  const level = buildLevel(world);
  let askCount = 0;
  level.floor.enablePreSolveEvents(true);
  world.setPreSolveCallback(() => askCount++ % 3 !== 0);
  const hashes = playLevel(world, level).map(({ hash }) => hash);
  const player = new Player(world.stopRecording());
  assert.ok(askCount > 3);
  assert.deepEqual(
    hashes.map(() => player.stepFrame() && player.getWorld().hash()),
    hashes,
  );
  assert.deepEqual([player.stepFrame(), player.hasDiverged()], [false, false]);
  player.dispose();
});
