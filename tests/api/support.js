// Small scenes and assertions for the wrapper's tests.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CairnError, createHeightField, World } from 'cairn-physics';
import { ROOT } from '../support/paths.js';
import { run } from '../support/programs.js';

export const DT = 1 / 60;
export const SECOND = 60; // steps
export const GRAVITY = 10;
export const CUBE = { type: 'box', halfExtents: [0.5, 0.5, 0.5] };
export const BALL = { type: 'sphere', radius: 0.5 };
export const QUARTER_TURN_Z = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
export const JOINT_TYPES = [
  ...['distance', 'motor', 'filter', 'parallel', 'prismatic', 'revolute'],
  ...['spherical', 'weld', 'wheel', 'sixDof', 'gear'],
];

/** A world that is validated and destroyed when the test ends. */
export function createWorld(t, options) {
  const world = new World(options);
  t.after(() => {
    if (!world.isValid()) return;
    world.validate();
    world.destroy();
  });
  return world;
}

/** A world with no gravity. */
export function createSpace(t, options) {
  return createWorld(t, { gravity: [0, 0, 0], ...options });
}

export function addBody(world, options, shape = CUBE) {
  const body = world.createBody({ type: 'dynamic', ...options });
  body.addShape(shape);
  return body;
}

/** A static floor whose top is at y = 0. */
export function addGround(world, shape = {}, x = 0) {
  return addBody(
    world,
    { type: 'static', position: [x, -0.5, 0] },
    { ...CUBE, halfExtents: [100, 0.5, 100], ...shape },
  );
}

/** One shape on a static body of its own. */
export function addStatic(world, shape, position = [0, 0, 0]) {
  return world.createBody({ position }).addShape(shape);
}

/** A height field with a sample at each whole x and z. */
export function createTerrain(countX, countZ, heightAt = () => 0, options = {}) {
  const heights = Array.from({ length: countX * countZ }, (_, i) => heightAt(i % countX, Math.floor(i / countX)));
  return createHeightField({ heights, countX, countZ, ...options });
}

/** The nearest hit from 10 m above a place. */
export function castDown(world, x, z, options) {
  return world.castRay([x, 10, z], [0, -20, 0], options);
}

/** A list that gathers the events of one name. */
export function record(target, name) {
  const events = [];
  target.on(name, (event) => events.push(event));
  return events;
}

/** A cube that stands on the ground. */
export function addRestingCube(t, options) {
  const world = createWorld(t, options);
  const ground = addGround(world);
  return { world, ground, cube: addBody(world, { position: [0, 0.5, 0] }) };
}

/** A square layer of cubes, 1.05 m apart. */
export function addLayer(world, side, y) {
  return Array.from({ length: side * side }, (_, i) =>
    addBody(world, { position: [1.05 * (i % side), y, 1.05 * Math.floor(i / side)] }),
  );
}

export function step(world, count) {
  for (let i = 0; i < count; i++) world.step(DT);
}

/** The hash after each of `count` steps. */
export function trace(world, count) {
  return Array.from({ length: count }, () => {
    world.step(DT);
    return world.hash();
  });
}

/** How many steps it took, or Infinity if more than `limit`. */
export function stepUntilAsleep(world, limit = 10 * SECOND) {
  for (let count = 1; count <= limit; count++) {
    world.step(DT);
    if (world.getCounters().awakeBodyCount === 0) return count;
  }
  return Infinity;
}

/** Seeded numbers from `low` to `high`. */
export function createRandom(seed) {
  let state = seed;
  return (low = 0, high = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 2 ** 32;
  };
}

/** Compares numbers, or the components of vectors and arrays in order. */
export function assertNear(actual, expected, tolerance = 1e-5) {
  const [got, wanted] = [actual, expected].map((value) => (typeof value === 'number' ? [value] : Object.values(value)));
  const isNear = got.length === wanted.length && got.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(isNear, `expected ${wanted} within ${tolerance}, got ${got}`);
}

export function assertSameObjects(actual, expected) {
  assert.equal(actual.length, expected.length);
  assert.ok(actual.every((object, i) => object === expected[i] && object.isValid()));
}

/** `message` is the whole message, or a pattern. */
export function assertRefused(call, code, message) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof CairnError, `expected a CairnError, got ${error?.stack}`);
    assert.equal(error.code, code, error.message);
    if (typeof message === 'string') assert.equal(error.message, message);
    else assert.match(error.message, message);
    return true;
  });
}

/** Makes each call on a world in motion, which must then go on exactly as an untouched twin does. */
export function testRefusals(title, code, casesOf) {
  test(title, (t) => {
    const [scene, twin] = [addRestingCube(t), addRestingCube(t)];
    for (const { world, cube } of [scene, twin]) {
      cube.setAngularVelocity([1, 2, 3]);
      step(world, 3);
    }
    const cases = casesOf({ ...scene, shape: scene.cube.getShapes()[0], twin });
    const { bodyCount, shapeCount } = scene.world.getCounters();
    for (const [call, message] of cases) {
      assertRefused(call, code, message);
      assert.equal(scene.world.hash(), twin.world.hash());
    }
    const counters = scene.world.getCounters();
    assert.deepEqual([counters.bodyCount, counters.shapeCount], [bodyCount, shapeCount]);
    assert.deepEqual(trace(scene.world, 10), trace(twin.world, 10));
  });
}

/** Runs a module's text in a fresh Node, as `node -e` users do, and gives what it printed. */
export async function runModule(source, { cwd = ROOT, flags = [] } = {}) {
  const command = [process.execPath, ...flags, '--input-type=module', '-e', source];
  const { stdout } = await run(command, { cwd, timeout: 120000 });
  return stdout.trim();
}
