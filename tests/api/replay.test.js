// Recordings that start late, roll back and stream, and the player that seeks in them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getByteCount, init, Player } from 'cairn-physics';
import { addBody, addGround, addLayer, assertRefused, BALL, createRandom, createWorld, DT, step } from './support.js';

await init();

function createPlayer(t, bytes, options) {
  const player = new Player(bytes, options);
  t.after(() => player.dispose());
  return player;
}

/** Records a game from its middle, which rolls back and loads a save. Gives the world's hash at every frame. */
function recordGame(t) {
  const random = createRandom(1);
  const world = createWorld(t);
  addGround(world, { layer: 'floor' });
  addLayer(world, 3, 1);
  const old = world.snapshot();
  step(world, 20);
  const save = world.save();
  const ring = world.createSnapshotRing(5);

  world.startRecording();
  const hashes = [world.hash()];
  const pieces = [];
  for (let tick = 0; tick < 100; tick++) {
    if (tick === 40) world.restore(old);
    else if (tick === 70) world.load(save);
    else if (tick % 10 === 5) ring.restore(tick - 3);
    ring.snapshot(tick);
    if (random() < 0.3) addBody(world, { position: [random(-2, 2), 3, random(-2, 2)] }, BALL);
    if (random() < 0.1) world.getBodies().at(-2).destroy();
    world.castRay([0, 9, 0], [0, -20, 0]);
    world.step(DT);
    hashes.push(world.hash());
    pieces.push(world.drainRecording());
  }
  pieces.push(world.stopRecording());
  return { hashes, pieces, bytes: Buffer.concat(pieces), floorBits: world.getLayerBits('floor') };
}

test('a recording begun in mid-game replays across rollbacks, an old snapshot and a load', (t) => {
  const { bytes, hashes, floorBits } = recordGame(t);
  const player = createPlayer(t, bytes);
  const { frameCount, ending, canCompare, queryCount, snapshotCount, restoreCount, saveCount } = player.getInfo();
  assert.deepEqual([frameCount, ending, canCompare], [100, 'complete', true]);
  assert.deepEqual([queryCount, snapshotCount, restoreCount, saveCount], [100, 100, 10, 3]);

  const world = player.getWorld();
  assert.equal(world.getLayerBits('other', 'floor') & floorBits, floorBits);
  assert.equal(world.getLayerBits('floor'), floorBits);
  const replayed = [world.hash()];
  while (player.stepFrame()) replayed.push(world.hash());
  assert.deepEqual(replayed, hashes);
  assert.deepEqual([player.getFrame(), player.getDivergence()], [100, null]);
});

test('a seek either way shows that frame, with one drawable for each shape, within the budget', (t) => {
  const { bytes, hashes } = recordGame(t);
  const random = createRandom(2);
  const drawables = new Set();
  const player = new Player(bytes, {
    createDebugShape: (shape) => drawables.add(shape) && shape,
    destroyDebugShape: (shape) => assert.ok(drawables.delete(shape)),
  });
  const world = player.getWorld();
  player.seekFrame(100);
  const ample = player.getKeyframeByteCount();
  assert.ok(ample > 0 && ample <= player.getKeyframeBudget());

  for (const budget of [ample, ample / 2, 0]) {
    player.setKeyframeBudget(budget);
    for (let round = 0; round < 12; round++) {
      const frame = round === 0 ? 0 : Math.floor(random(0, 101));
      player.seekFrame(frame);
      assert.deepEqual([player.getFrame(), world.hash()], [frame, hashes[frame]]);
      assert.ok(world.getBodies().every((body) => body.isValid() && world.getBody(body.id) === body));
      world.draw({ drawShape() {} });
      assert.equal(drawables.size, world.getCounters().shapeCount);
      assert.ok(player.getKeyframeByteCount() <= budget);
    }
  }
  assert.equal(player.hasDiverged(), false);
  assertRefused(() => player.seekFrame(101), 'invalid-argument', 'seekFrame: frame must be from 0 to 100, got 101');
  player.dispose();
  assert.equal(drawables.size, 0);
});

test('what was drained before a crash plays to its last whole step, and says so', (t) => {
  const { pieces, hashes } = recordGame(t);
  const player = createPlayer(t, Buffer.concat([...pieces.slice(0, 50), pieces[50].subarray(0, -1)]));
  assert.deepEqual([player.getInfo().ending, player.getInfo().frameCount], ['cutShort', 50]);
  player.seekFrame(50);
  assertRefused(() => player.stepFrame(), 'bad-data', /^stepFrame: the recording was cut short after 50 whole steps/);
  assert.equal(player.getWorld().hash(), hashes[50]);
  player.seekFrame(49);
  assert.equal(player.stepFrame(), true);
});

test('a player says where it first diverged, with both hashes', (t) => {
  const world = createWorld(t);
  const { id } = addBody(world, {});
  world.startRecording();
  step(world, 4);
  const recorded = world.hash();
  step(world, 4);
  const player = createPlayer(t, world.stopRecording());
  player.seekFrame(3);
  player.getWorld().getBody(id).setAngularVelocity([1e-9, 0, 0]);
  player.stepFrame();
  const replayed = player.getWorld().hash();
  player.seekFrame(8);
  const { offset, ...divergence } = player.getDivergence();
  assert.deepEqual(divergence, { kind: 'state', frame: 4, recorded, replayed });
  assert.ok(offset > 0);
});

test('a player stops at its memory limit, and goes on once that is raised', (t) => {
  const world = createWorld(t);
  world.startRecording();
  addLayer(world, 20, 0);
  step(world, 1);
  const player = createPlayer(t, world.stopRecording(), { memoryLimit: 100000, keyframeBudget: 0 });
  assertRefused(() => player.stepFrame(), 'out-of-memory', /^stepFrame: .*memory limit/);
  assert.equal(player.getMemoryLimit(), 100000);
  player.setMemoryLimit(Infinity);
  player.seekFrame(1);
  assert.equal(player.getWorld().hash(), world.hash());
});

test('a refused player leaves nothing behind', (t) => {
  const { bytes } = recordGame(t);
  const before = getByteCount();
  assertRefused(() => new Player(bytes.subarray(0, 100)), 'bad-data', /^new Player: the recording was cut short/);
  assertRefused(() => new Player(new Uint8Array()), 'bad-data', 'new Player: the data is not a Cairn recording');
  assertRefused(() => new Player(bytes, { keyframeBudget: -1 }), 'invalid-argument', /keyframeBudget must be/);
  assertRefused(() => new Player(bytes, { worker: 1 }), 'invalid-argument', /did you mean 'workers'/);
  assert.equal(getByteCount(), before);
});

test("a player's world knows the layers of a save that it has played past", (t) => {
  const world = createWorld(t);
  world.startRecording();
  addBody(world, { type: 'static' }, { type: 'sphere', radius: 1, layer: 'late' });
  world.load(world.save());
  world.step(1 / 60);
  const player = new Player(world.stopRecording());
  t.after(() => player.dispose());
  player.seekFrame(1);
  assert.equal(player.getWorld().overlapPoint([0, 0, 0], { layers: 'late' }).length, 1);
  assert.equal(player.getWorld().getLayerBits('late'), world.getLayerBits('late'));
});
