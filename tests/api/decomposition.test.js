// Convex decomposition, of generated meshes and of real game props.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { createCompound, Hull, init, World } from 'cairn-physics';
import { decompose, Decomposition, loadDecomposition } from 'cairn-physics/geometry';
import { Plane, Vector3 } from 'three';
import { blocks, lathe } from '../../web/scenes/concave.js';
import { bakeGoldenHulls, GOLDEN_HULLS } from '../golden/decomposition.js';
import { ROOT } from '../support/paths.js';
import { loadProp, PROP_NAMES, WITHOUT_PROPS } from '../support/props.js';
import { addBody, addGround, assertNear, assertRefused, createRandom, createWorld } from './support.js';
import { SECOND, step, stepUntilAsleep, testRefusals, trace } from './support.js';

await init();

const ELL = blocks([
  [0, 0, 0, 2, 1, 1],
  [0, 0, 0, 1, 2, 1],
]);
const QUICK = { tolerance: 0.2 };

function planesOf(hull) {
  return hull.getFaces().map((face) => {
    const [first, ...rest] = face.map((index) => hull.getVertex(index, new Vector3()));
    const normal = new Vector3();
    for (let i = 1; i < rest.length; i++) normal.add(rest[i - 1].clone().sub(first).cross(rest[i].clone().sub(first)));
    return new Plane().setFromNormalAndCoplanarPoint(normal.normalize(), first);
  });
}

test('decompose gives an array of hulls, with its error and the mass of the mesh', () => {
  const hulls = decompose(ELL);
  assert.ok(Array.isArray(hulls) && hulls instanceof Decomposition && hulls.every((hull) => hull instanceof Hull));
  assert.equal(hulls.length, 2);
  assert.equal(hulls.map((hull) => hull.getVolume()).constructor, Array);
  assertNear(hulls.error, 0);
  assertNear(hulls.tolerance, 0.02);
  assertNear(hulls.getMassData(2).mass, 6, 1e-4);
  assertNear(decompose(ELL, { maxHulls: 1 }).error, 0.5, 0.003);
  hulls.dispose();
  assertRefused(() => hulls.bake(), 'stale-handle', 'bake: the decomposition has been disposed of');
});

test('baked bytes load as the same hulls, and damaged ones are refused', () => {
  const hulls = decompose(ELL, QUICK);
  const bytes = hulls.bake();
  const hashes = (list) => list.map((hull) => hull.getHash());
  assert.deepEqual(hashes(loadDecomposition(bytes)), hashes(hulls));
  bytes[70] ^= 1;
  assertRefused(() => loadDecomposition(bytes), 'bad-data', /checksum/);
  assertRefused(() => loadDecomposition(new Uint8Array()), 'bad-data', /not a baked decomposition/);
  const fixture = loadDecomposition(readFileSync(join(ROOT, 'tests/fixtures/format-1.hulls')));
  assertNear(fixture.getMassData().mass, 3000, 0.1);
});

test('the golden case gives the bytes that native builds do', () => {
  assert.deepEqual(bakeGoldenHulls(), new Uint8Array(readFileSync(GOLDEN_HULLS)));
});

test('onProgress hears of the work, may decompose too, and cancels with false or by throwing', () => {
  const fractions = [];
  const onProgress = (fraction) => {
    if (fractions.push(fraction) === 2) decompose(ELL, { ...QUICK, onProgress: () => {} });
  };
  assert.deepEqual(decompose(ELL, { ...QUICK, onProgress }).bake(), decompose(ELL, QUICK).bake());
  assert.ok(fractions.every((fraction, i) => fraction >= (fractions[i - 1] ?? 0)));
  assert.deepEqual([fractions[0], fractions.at(-1)], [0, 1]);
  assertRefused(() => decompose(ELL, { onProgress: () => false }), 'cancelled', 'decompose: it was cancelled');
  assert.throws(() => decompose(ELL, { onProgress: () => assert.fail('mine') }), /mine/);
});

test('a concave body takes the options of a body and a shape, and goes on alike after a save', (t) => {
  const world = createWorld(t);
  addGround(world);
  const shape = { density: 10, friction: 0.25, userData: 'shape' };
  const body = world.createConcaveBody(ELL, { position: [0, 1, 0], userData: 'body', shape, decompose: QUICK });
  assert.deepEqual([body.getType(), body.userData], ['dynamic', 'body']);
  assert.deepEqual([body.getShapes()[0].getFriction(), body.getShapes()[0].userData], [0.25, 'shape']);
  assertNear(body.getMass(), 30, 1e-3);
  assert.equal(world.createConcaveBody(decompose(ELL, QUICK), { position: [0.5, 4, 0], mass: 7 }).getMass(), 7);
  step(world, 20);
  const twin = World.load(world.save());
  t.after(() => twin.destroy());
  assert.deepEqual(trace(twin, SECOND), trace(world, SECOND));
});

test('a ball dropped into a cup stays in it', (t) => {
  const world = createWorld(t);
  addGround(world);
  const radii = [0, 0.4, 0.5, 0.45, 0.36, 0];
  const profile = [0, 0, 1, 1, 0.08, 0.08].map((height, i) => [radii[i], height]);
  world.createConcaveBody(lathe(profile, 24));
  const ball = addBody(
    world,
    { position: [0.2, 2, 0.1], linearVelocity: [0.4, 0, 0] },
    { type: 'sphere', radius: 0.1 },
  );
  step(world, 4 * SECOND);
  const { x, y, z } = ball.getPosition();
  assertNear(y, 0.18, 0.01);
  assert.ok(Math.hypot(x, z) < 0.3);
});

testRefusals('bad input to a decomposition is refused, by name', 'invalid-argument', ({ world }) => [
  [() => decompose(null), /mesh must be an object/],
  [() => decompose({ vertices: ELL.vertices, indices: [0, 1, 99] }), /indices\[2\]/],
  [() => decompose(ELL, { maxHulls: 0 }), /^decompose: maxHulls must be from 1 to 256/],
  [() => decompose(ELL, { maxVertices: 3 }), /maxVertices must be from 16 to 128/],
  [() => decompose(ELL, { tolerance: -1 }), /tolerance/],
  [() => decompose(ELL, { doubleSided: 1 }), /doubleSided/],
  [() => decompose(ELL, { maxHull: 3 }), /did you mean 'maxHulls'/],
  [() => decompose(ELL, { onProgress: 1 }), /onProgress/],
  [() => loadDecomposition('hulls'), /bytes must be a Uint8Array/],
  [() => world.createConcaveBody(ELL, { decompose: QUICK, shape: { density: -1 } }), /^createConcaveBody: density/],
  [() => world.createConcaveBody(ELL, { decompose: QUICK, type: 'static' }), /unknown option 'type'/],
  [() => world.createConcaveBody(decompose(ELL, QUICK), { decompose: QUICK }), /already decomposed/],
]);

describe('real props', { skip: WITHOUT_PROPS }, () => {
  const made = new Map();
  async function hullsOf(name) {
    if (!made.has(name)) made.set(name, decompose(await loadProp(name)));
    return made.get(name);
  }

  for (const name of PROP_NAMES) {
    test(`at most 32 hulls cover ${name}, within twice the tolerance`, async () => {
      const { vertices, indices } = await loadProp(name);
      const hulls = await hullsOf(name);
      assert.ok(hulls.length <= 32 && hulls.error < 2 * hulls.tolerance, `${hulls.length} hulls, ${hulls.error} m`);
      const planes = hulls.map(planesOf);
      const random = createRandom(1);
      const corner = (i) => new Vector3().fromArray(vertices, 3 * indices[i]);
      for (let i = 0; i < indices.length; i++) {
        const first = i - (i % 3);
        const onFace = corner(first)
          .lerp(corner(first + 1), random())
          .lerp(corner(first + 2), random());
        for (const point of [corner(i), onFace]) {
          assert.ok(planes.some((hull) => hull.every((plane) => plane.distanceToPoint(point) < 5e-4)));
        }
      }
    });
  }

  for (const [name, radius, from] of [
    ['table_long', 0.35, [-2, 0]],
    ['chair', 0.07, [0, -1]],
  ]) {
    test(`${name} stands level, and a ball rolls between its legs`, async (t) => {
      const world = createWorld(t);
      addGround(world);
      const prop = world.createConcaveBody(await hullsOf(name));
      stepUntilAsleep(world);
      assertNear(prop.getRotation(), { x: 0, y: 0, z: 0, w: 1 }, 1e-3);
      const [x, z] = from;
      const options = { position: [x, radius, z], linearVelocity: [-x, 0, -z] };
      const ball = addBody(world, options, { type: 'sphere', radius });
      step(world, 3 * SECOND);
      // Sliding turns to rolling at 5/7 of the speed, and nothing else has slowed or turned it.
      assertNear(ball.getLinearVelocity(), { x: (-5 / 7) * x, y: 0, z: (-5 / 7) * z }, 0.03);
    });
  }

  test("the table's top is at its true height, and each stair is where it was", async (t) => {
    const world = createWorld(t);
    for (const [name, x] of [
      ['table_long', 0],
      ['stairs', 10],
    ]) {
      const compound = createCompound((await hullsOf(name)).map((hull) => ({ type: 'hull', hull })));
      world.createBody({ position: [x, 0, 0] }).addShape({ type: 'compound', compound });
    }
    const heightAt = (x, z) => world.castRay([x, 9, z], [0, -10, 0]).point.y;
    for (let i = 0; i < 35; i++) assertNear(heightAt(0.4 * (i % 5) - 0.8, 0.6 * (i % 7) - 1.8), 1, 1e-3);
    for (let stair = 1; stair <= 8; stair++) assertNear(heightAt(10, 4.25 - stair / 2), stair / 2, 1e-3);
  });
});

test('setMass scales the inertia of a concave body', (t) => {
  const body = createWorld(t).createConcaveBody(ELL, { mass: 2 });
  const { center, inertia } = body.getMassData();
  body.setMass(6);
  assertNear(body.getLocalCenter(), center);
  assertNear(
    body.getLocalRotationalInertia(),
    inertia.map((entry) => 3 * entry),
  );
});
