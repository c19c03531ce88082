// The queries that call a function for each answer, in 3D and in 2D.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createCompound, createGridMesh, makeCubeHull, World } from 'cairn-physics';
import { createPlane, fix } from './2d-support.js';
import { addBody, assertNear, BALL, createWorld, CUBE, DT } from './support.js';

const START = [0, 0, 0];
const ALONG = [100, 0, 0];
const AROUND = { lower: [0, -1, -1], upper: [100, 1, 1] };

/** Cubes at x = 10, 20 and so on, the farthest made first. */
function createRow(t, count = 5) {
  const world = createWorld(t);
  for (let i = count; i > 0; i--)
    addBody(world, { type: 'static', position: [10 * i, 0, 0] }, { ...CUBE, userMaterialId: i });
  return world;
}

/** What a query tells a visitor that answers as `answer` does. */
function listen(query, answer = () => {}) {
  const heard = [];
  query((found) => (heard.push(found), answer(found)));
  return heard;
}

const byFraction = (a, b) => a.fraction - b.fraction;
const idsOf = (shapes) => shapes.map(({ id }) => id).sort();
const comparable = (hit) => ({ ...hit, body: hit.body.id, shape: hit.shape.id });

test('a visitor that goes on hears of all that the list has', (t) => {
  const world = createRow(t);
  const compound = createCompound([{ ...BALL, position: [0, 9, 0] }, BALL]);
  world.createBody({ position: [70, 0, 0] }).addShape({ type: 'compound', compound, userMaterialId: 2n ** 64n - 1n });
  const upright = { position: [80, 0.1, 0.2], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2] };
  world.createBody(upright).addShape({ type: 'mesh', mesh: createGridMesh(2, 2, 4), userMaterialId: 2n ** 64n - 1n });
  for (const [name, values] of [
    ['castRay', [START, ALONG]],
    ['castShape', [BALL, { position: START }, ALONG]],
  ]) {
    const heard = listen((visitor) => world[`${name}Each`](...values, visitor)).sort(byFraction);
    assert.equal(heard.length, 7);
    assert.deepEqual(heard.map(comparable), world[`${name}All`](...values).map(comparable));
  }
  const bar = { type: 'box', halfExtents: [12, 1, 1] };
  for (const [name, count, ...values] of [
    ['overlapPoint', 1, [20, 0, 0]],
    ['overlapAabb', 7, AROUND],
    ['overlapShape', 3, bar, { position: [20, 0, 0] }],
  ]) {
    const heard = listen((visitor) => world[`${name}Each`](...values, visitor));
    assert.equal(heard.length, count);
    assert.deepEqual(idsOf(heard), idsOf(world[name](...values)));
    assert.deepEqual(
      listen((visitor) => world[`${name}Each`](...values, visitor, { maskBits: 2 })),
      [],
    );
  }
});

test('a visitor can clip a cast, ignore a hit, or stop', (t) => {
  const world = createRow(t, 9);
  for (const cast of [
    (visitor) => world.castRayEach(START, ALONG, visitor),
    (visitor) => world.castShapeEach(BALL, { position: START }, ALONG, visitor),
  ]) {
    const closing = listen(cast, ({ fraction }) => fraction);
    assert.equal(closing.at(-1).userMaterialId, 1);
    assert.ok(closing.every((hit, i) => i === 0 || hit.fraction < closing[i - 1].fraction));
    const beyond = listen(cast, ({ fraction, userMaterialId }) => (userMaterialId < 3 ? -1 : fraction));
    assert.equal(beyond.findLast(({ userMaterialId }) => userMaterialId >= 3).userMaterialId, 3);
    assert.ok(
      listen(cast, () => 0.25)
        .slice(1)
        .every(({ fraction }) => fraction <= 0.25),
    );
    assert.deepEqual(
      [1, -1, 0].map((answer) => listen(cast, () => answer).length),
      [9, 9, 1],
    );
  }
  const overlap = (visitor) => world.overlapAabbEach(AROUND, visitor);
  assert.deepEqual(
    [true, false].map((answer) => listen(overlap, () => answer).length),
    [9, 1],
  );
});

test('an exception or a wrong answer ends the search, comes out of the call, and leaves the world unlocked', (t) => {
  const world = createRow(t);
  const mishap = new Error('mishap');
  let count = 0;
  const fail = () => {
    count++;
    throw mishap;
  };
  assert.throws(
    () => world.castRayEach(START, ALONG, fail),
    (error) => error === mishap,
  );
  assert.throws(
    () => world.overlapAabbEach(AROUND, fail),
    (error) => error === mishap,
  );
  assert.equal(count, 2);
  for (const answer of [true, NaN, null]) {
    assert.throws(() => world.castRayEach(START, ALONG, () => answer), {
      code: 'invalid-argument',
      message: `castRayEach: the answer of visitor must be a fraction or nothing, got ${answer}`,
    });
  }
  assert.throws(() => world.overlapAabbEach(AROUND, () => 0), /visitor must be true, false or nothing, got 0/);
  assert.throws(() => world.overlapPointEach(START, { maskBits: 1 }), /overlapPointEach: visitor must be a function/);
  world.getBodies()[0].destroy();
  assert.equal(world.castRayAll(START, ALONG).length, 4);
});

test('a visitor may read its world and change another, but not change its own', (t) => {
  const world = createRow(t);
  const other = createWorld(t);
  const [snapshot, save, before] = [world.snapshot(), world.save(), world.hash()];
  world.castRayEach(START, ALONG, ({ body, shape }) => {
    for (const change of [
      () => body.destroy(),
      () => shape.destroy(),
      () => body.setTransform([0, 9, 0]),
      () => world.createBody(),
      () => world.step(DT),
      () => world.advance(1),
      () => world.restore(snapshot),
      () => world.load(save),
      () => world.destroy(),
    ]) {
      assert.throws(change, { code: 'world-locked' });
    }
    assert.ok(listen((visitor) => world.overlapPointEach(body.getPosition(), visitor))[0] === shape);
    other.createBody();
  });
  assert.throws(() => world.overlapAabbEach(AROUND, (shape) => shape.destroy()), { code: 'world-locked' });
  assert.deepEqual([other.getBodies().length, world.getBodies().length, world.hash()], [5, 5, before]);
});

test('a query outlasts whatever its visitor does to memory', (t) => {
  const world = createRow(t);
  const hull = makeCubeHull(0.5);
  const points = [0, 0, 0, 0.5, 0, 0];
  for (const geometry of [
    { type: 'hull', hull },
    { type: 'proxy', points },
  ]) {
    const heard = listen(
      (visitor) => world.castShapeEach(geometry, { position: START }, ALONG, visitor),
      ({ body }) => {
        hull.dispose();
        makeCubeHull(30).dispose();
        for (let i = 0; i < 1000; i++) body.getTransform();
        new World().destroy();
      },
    );
    assertNear(
      heard.sort(byFraction).map(({ fraction }) => 100 * fraction),
      [9, 19, 29, 39, 49],
      1e-3,
    );
  }
});

test('visitors nest 16 deep, and no deeper', (t) => {
  const world = createRow(t, 1);
  let depth = 0;
  const descend = () => world.castShapeEach(BALL, { position: START }, ALONG, () => void (depth++, descend()));
  assert.throws(descend, { code: 'limit-exceeded' });
  assert.equal(depth, 16);
  assert.equal(listen((visitor) => world.castRayEach(START, ALONG, visitor)).length, 1);
});

test("in 2D a visitor hears of 2D objects, in the world's units", (t) => {
  const world = createPlane(t, { unitsPerMeter: 100 });
  const posts = [110, 210].map((x) => fix(world, { type: 'box', halfExtents: [10, 50] }, [x, 0]));
  fix(world, { type: 'chain', points: [300, 90, 300, 50, 300, -50] });
  const arrow = { type: 'polygon', points: [10, 0, -10, 10, -10, -10] };
  for (const cast of [
    (visitor) => world.castRayEach([0, 0], [1000, 0], visitor),
    (visitor) => world.castShapeEach(arrow, { position: [0, 0] }, [1000, 0], visitor),
  ]) {
    const heard = listen(cast).sort(byFraction);
    assertNear(
      heard.map(({ point }) => point.x),
      [100, 200, 300],
      0.02,
    );
    assert.ok(heard[0].body === posts[0] && heard[2].linkIndex === 1 && !('z' in heard[0].normal));
    assert.equal(listen(cast, () => 0).length, 1);
    assert.throws(() => cast(({ body }) => body.destroy()), { code: 'world-locked' });
  }
  for (const overlap of [
    (visitor) => world.overlapPointEach([215, 0], visitor),
    (visitor) => world.overlapAabbEach({ lower: [150, 0], upper: [250, 1] }, visitor),
    (visitor) => world.overlapShapeEach(arrow, { position: [195, 0] }, visitor),
  ]) {
    const [shape, ...others] = listen(overlap);
    assert.ok(shape === posts[1].getShapes()[0] && others.length === 0);
  }
});
