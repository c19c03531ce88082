// The threaded build: worker counts, callbacks, and memory that grows while workers run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { getByteCount, init, Player } from 'cairn-physics';
import { World as World2D } from 'cairn-physics/2d';
import { addBody, addGround, addLayer, assertNear, assertRefused, createWorld, step, trace } from './support.js';

const WORKERS = 3;
const started = await init({ workers: WORKERS });

function createPile(t, options) {
  const world = createWorld(t, options);
  addGround(world);
  for (let level = 0; level < 3; level++) addLayer(world, 16, 0.6 + 1.1 * level);
  return world;
}

test('init() gives the same result again, and refuses another count', async () => {
  assert.deepEqual(started, { workers: WORKERS });
  assert.equal(await init(), started);
  assert.equal(await init({ workers: WORKERS }), started);
  await assert.rejects(init({ workers: 2 }), { code: 'invalid-argument', message: /already started with workers: 3/ });
  assert.equal(globalThis.Worker, undefined);
});

test('a world has all the workers unless it asks for fewer', (t) => {
  assert.equal(createWorld(t).getWorkerCount(), WORKERS);
  const world = createWorld(t, { workers: 1 });
  assert.equal(world.getWorkerCount(), 1);
  world.setWorkerCount(2);
  assert.equal(world.getWorkerCount(), 2);
  assertRefused(() => world.setWorkerCount(4), 'invalid-argument', /from 1 to 3/);
  assertRefused(() => createWorld(t, { workers: 0 }), 'invalid-argument', /^new World: workers must/);
});

test('so has a 2D world', (t) => {
  const world = new World2D();
  t.after(() => world.destroy());
  assert.equal(world.getWorkerCount(), WORKERS);
  world.setWorkerCount(2);
  assert.equal(world.getWorkerCount(), 2);
});

test('helper threads take work from the stepping thread, and a world of one worker has no help', (t) => {
  const world = createPile(t, { enableSleep: false });
  function isStepHelped() {
    step(world, 1);
    return world.getCounters().helpedBatchCount > 0;
  }

  // No one step is sure to be helped, since the stepping thread does not wait for a helper that is late.
  let helpedSteps = 0;
  for (let i = 0; i < 20_000 && helpedSteps < 10; i++) helpedSteps += isStepHelped();
  assert.equal(helpedSteps, 10);

  world.setWorkerCount(1);
  assert.equal(isStepHelped(), false);
});

test('the worker count changes no hash and no callback, even between steps', (t) => {
  const [alone, shared] = [1, WORKERS].map((workers) => {
    const calls = [];
    const world = createPile(t, { workers, frictionCallback: () => (calls.push('mix') % 7) / 10 });
    world.on('contactBegin', ({ bodyA, bodyB }) => calls.push([bodyA.id, bodyB.id]));
    const hashes = trace(world, 20);
    const { taskCount } = world.getCounters();
    world.setWorkerCount(Math.min(workers, 2));
    return { taskCount, results: [hashes, trace(world, 20), calls] };
  });
  assert.ok(shared.taskCount > 0);
  assert.deepEqual(shared.results, alone.results);
});

test('filter and pre-solve callbacks are asked the same questions, in order, on any number of workers', (t) => {
  const [alone, shared] = [1, WORKERS].map((workers) => {
    const calls = [];
    const world = createPile(t, {
      workers,
      customFilterCallback: (a, b) => calls.push([a.id, b.id]) && (a.id + b.id) % 5 !== 0,
      preSolveCallback: (a, b, point) => calls.push([a.id, b.id, point]) % 7 !== 0,
    });
    const [floor] = world.getBodies()[0].getShapes();
    floor.enableCustomFiltering(true);
    floor.enablePreSolveEvents(true);
    return [trace(world, 15), calls];
  });
  assert.ok(alone[1].length > 256);
  assert.deepEqual(shared, alone);
});

test('memory that grows in and between threaded steps changes no result and leaves no dead view', (t) => {
  function grow(workers) {
    const world = createWorld(t, { workers });
    addGround(world);
    const probe = addBody(world, { position: [-10, 0.5, -10] });
    let beginCount = 0;
    world.on('contactBegin', () => beginCount++);
    const hashes = [];
    for (let level = 0; level < 8; level++) {
      const layer = addLayer(world, 50, 0.5 + level);
      step(world, 2);
      assertNear(probe.getPosition(), [-10, 0.5, -10], 0.01);
      assertNear(world.readPoses(layer).slice(-7, -4), layer.at(-1).getPosition(), 0);
      hashes.push(world.hash());
    }
    return { hashes, beginCount };
  }
  const INITIAL_MEMORY = 18 * 2 ** 20;
  assert.ok(getByteCount() < INITIAL_MEMORY);
  const threaded = grow(WORKERS);
  assert.ok(getByteCount() > 1.5 * INITIAL_MEMORY, `the engine holds only ${getByteCount()} bytes`);
  assert.equal(threaded.beginCount, 1 + 8 * 50 * 50);
  assert.deepEqual(grow(1), threaded);
});

test('a recording made on all the workers replays and seeks on any number', (t) => {
  const world = createPile(t);
  world.startRecording();
  const hashes = trace(world, 20);
  const bytes = world.stopRecording();
  for (const workers of [1, 2]) {
    const player = new Player(bytes, { workers });
    player.seekFrame(20);
    player.seekFrame(18);
    const replay = player.getWorld();
    assert.deepEqual([replay.getWorkerCount(), replay.hash(), player.hasDiverged()], [workers, hashes[17], false]);
    assert.equal(replay.getCounters().taskCount > 0, workers > 1);
    player.dispose();
  }
});
