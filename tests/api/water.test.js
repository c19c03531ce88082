import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, World } from 'cairn-physics';

await init();

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

function createWorld(t) {
  const world = new World();
  t.after(() => world.destroy());
  return world;
}

function addCube(world, position, options) {
  const body = world.createBody({ type: 'dynamic', position });
  body.addShape({ type: 'box', halfExtents: [0.5, 0.5, 0.5], density: 500, ...options });
  return body;
}

function run(world, seconds) {
  for (let i = 0; i < 60 * seconds; i++) world.step(1 / 60);
}

test("a box of half water's density floats half under, and sleeps", (t) => {
  const world = createWorld(t);
  world.setWater({ position: [0, 3, 0] });
  const cube = addCube(world, [0, 6, 0]);
  assert.deepEqual(cube.getSubmersion(), { volume: 0, fraction: 0, center: { x: 0, y: 6, z: 0 } });
  run(world, 15);
  assert.equal(cube.isAwake(), false);
  near(cube.getPosition().y, 3, 0.001);
  near(cube.getSubmersion().fraction, 0.5, 0.001);
  near(cube.getSubmersion().center.y, 2.75, 0.001);
});

test('water and wind read back as they were set, survive a save and a rollback, and can be removed', (t) => {
  const world = createWorld(t);
  assert.deepEqual([world.getWater(), world.getWind()], [null, null]);
  const at = (x, y, z) => ({ x, y, z });
  const fluid = { density: 900, drag: 2, lift: 0.5, maskBits: 5n };
  const wind = { ...fluid, velocity: at(1, 2, 3) };
  const water = {
    ...fluid,
    ...{ position: at(0, 0.1, 0), normal: at(0, 2, 0), current: at(1, 0, 0) },
    ...{ bounds: { lower: at(-1, -2, -3), upper: at(1, 2, 3) } },
    ...{ linearDamping: 3, angularDamping: 4, surfaceDamping: 0.25 },
  };
  world.setWater(water);
  world.setWind(wind);
  const snapshot = world.snapshot();
  const loaded = World.load(world.save());
  t.after(() => loaded.destroy());
  world.setWater(null);
  world.setWind(null);
  assert.deepEqual([world.getWater(), world.getWind()], [null, null]);
  world.restore(snapshot);
  for (const copy of [world, loaded]) assert.deepEqual([copy.getWater(), copy.getWind()], [water, wind]);
});

test('wind carries only the layers that it names, and wakes them only if asked', (t) => {
  const world = createWorld(t);
  world.setGravity([0, 0, 0]);
  const leaf = addCube(world, [0, 0, 0], { density: 0.01, layer: 'leaves' });
  const crate = addCube(world, [0, 5, 0], { density: 0.01, layer: 'crates' });
  run(world, 1);
  world.setWind({ velocity: [1, 0, 0], layers: ['leaves'] }, false);
  assert.equal(leaf.isAwake(), false);
  world.setWind({ velocity: [5, 0, 0], layers: ['leaves'] });
  run(world, 3);
  near(leaf.getLinearVelocity().x, 5, 0.01);
  assert.equal(crate.isAwake(), false);
});

test('bad settings are refused by name', (t) => {
  const world = createWorld(t);
  for (const [call, message] of [
    [() => world.setWater({ density: -1 }), /^setWater: density/],
    [() => world.setWater({ normal: [0, 0, 0] }), /normal must not be zero/],
    [() => world.setWater({ bounds: { lower: [1, 1, 1], upper: [0, 0, 0] } }), /bounds/],
    [() => world.setWater({ surfaceDamping: NaN }), /surfaceDamping/],
    [() => world.setWater({ curent: [1, 0, 0] }), /did you mean 'current'/],
    [() => world.setWind({ velocity: [Infinity, 0, 0] }), /^setWind: velocity/],
  ]) {
    assert.throws(call, { code: 'invalid-argument', message });
  }
  assert.equal(world.getWater(), null);
});
